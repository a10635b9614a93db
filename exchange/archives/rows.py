"""Holding one row of a file to its model's columns, and to the types of its JSON."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal
from uuid import UUID

from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError

from exchange.archives.references import Numbering, renumbered
from exchange.archives.shapes import Path, changed, places, shape_of
from exchange.archives.tables import Column, Row, Table
from rules.dice import Die
from rules.errors import explain
from rules.notation.rolling import Throw

_Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
_SCALARS: dict[str, Any] = {
    "BooleanField": Annotated[bool, Field(strict=True)],
    "DateField": date,
    "DateTimeField": _Moment,
    "UUIDField": UUID,
}


def read_row(table: Table, given: Any, numbering: Numbering) -> Row:
    """Raises ValueError. Whole-number keys stay the file's until the row is stored."""
    if not isinstance(given, dict):
        raise ValueError("it is not an object.")
    if unknown := given.keys() - table.columns.keys() - set(table.dropped.split()):
        raise ValueError(f"this Tenfoot has no column “{min(unknown)}”.")
    row: Row = {}
    for name, column in table.columns.items():
        try:
            row[name] = _value(column, given[name], row, numbering) if name in given else _default(column)
        except ValidationError as error:
            raise ValueError(f"{name}: {explain(error)}") from error
        except (ValueError, KeyError) as error:
            raise ValueError(f"{name}: {error}.") from error
    return row


def _default(column: Column) -> Any:
    """For a column that is newer than the file."""
    if not (column.null or column.has_default() or (column.blank and not column.primary_key)):
        raise ValueError("it is missing")
    return column.get_default()


def _value(column: Column, given: Any, row: Row, numbering: Numbering) -> Any:
    if isinstance(column, models.JSONField):
        shape = shape_of(column, row)
        return renumbered(_as_stored(shape, given), column.name, shape, numbering)
    value = _scalar(column).validate_python(given)
    return numbering.uuid(value) if isinstance(value, UUID) else value


@cache
def _scalar(column: Column) -> TypeAdapter[Any]:
    like = column.target_field if isinstance(column, models.ForeignKey) else column
    kind: Any = _SCALARS.get(like.get_internal_type())
    if like.choices:
        kind = Literal[(*(value for value, _ in like.flatchoices), *[""] * like.blank)]
    elif isinstance(like, models.CharField | models.TextField):
        kind = Annotated[str, Field(strict=True, max_length=like.max_length)]
    elif isinstance(like, models.IntegerField):
        # Postgres's ranges, even on SQLite, so that the campaign can move on again.
        least, most = BaseDatabaseOperations.integer_field_ranges[like.get_internal_type()]
        kind = Annotated[int, Field(strict=True, ge=least, le=most)]
    return TypeAdapter(kind | None if column.null else kind)


def _as_stored(shape: Any, given: Any) -> Any:
    """Read and written again, so that an id cannot hide as "7" or 7.0 and escape being renumbered."""
    adapter, chances, dice = _reader(shape)
    for path in chances:
        changed(given, path, _chance)
    stored = adapter.dump_python(adapter.validate_python(given), mode="json", exclude_unset=True)
    for path, check in dice:
        changed(stored, path, check)
    return stored


@cache
def _reader(shape: Any) -> tuple[TypeAdapter[Any], list[Path], list[tuple[Path, Callable[[Any], Any]]]]:
    inside = list(places(shape))
    dice: dict[type, Callable[[Any], Any]] = {Die: _die, Throw: _throw}
    return (
        TypeAdapter(shape),
        [path for path, kind in inside if kind is Fraction],
        [(path, dice[kind]) for path, kind in inside if kind in (Die, Throw)],
    )


def _chance(given: Any) -> Any:
    # Fraction would work out every digit of "1e999999999".
    if not (isinstance(given, str) and re.fullmatch(r"\d+(/[1-9]\d*)?", given) and Fraction(given) <= 1):
        raise ValueError("a chance is a fraction from 0 to 1")
    return given


def _die(die: list[int]) -> list[int]:
    sides, face = die
    if not 1 <= face <= sides:
        raise ValueError(f"a d{sides} has no face {face}")
    return die


def _throw(throw: dict[str, Any]) -> dict[str, Any]:
    _die([throw["sides"], throw["face"]])
    return throw
