"""The type of whatever each JSON column holds, and the places inside a type."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints
from uuid import UUID

from pydantic import BaseModel, Field, JsonValue, NonNegativeInt
from typing_extensions import is_typeddict

from campaigns.events import kinds_of_event
from campaigns.models import Campaign, Event, RulesVersion
from characters.happenings import LevelGain
from characters.models import Character, Item, Stash
from exchange.archives.tables import Column, Row
from play.models import Advancement, Bar, Clock, Fight, Roll, RollRequest, Target, Trail
from play.rolls.prepare import Circumstances, Ruling
from rules.consequences import Detail
from rules.dice import Die
from rules.results import Result
from rules.sheets import Change

Count = Annotated[int, Field(ge=0, lt=2**31)]
Facts = dict[str, JsonValue]
"""The ruleset declares what is in them. `checks` holds them to that."""


class Plain(BaseModel, extra="forbid"):
    """For JSON that its own app keeps without a type. A key that is not declared here might hold an id."""


class Summary(Plain):
    how: str = ""
    changes: tuple[Change, ...] = ()
    more: int = 0


class Good(Plain):
    name: str
    weight: Count | None


class EarlierClock(Plain):
    turn: Count
    rested_at: Count
    since: Count
    fought: bool
    checks: list[UUID]
    rests: list[UUID] = []


class PlaceInOrder(Plain):
    total: int
    names: list[str]


SHAPES: dict[type, dict[str, Any]] = {
    Campaign: {"house_rules": Facts},
    RulesVersion: {"house_rules": Facts, "summary": Summary},
    Character: {"traits": Facts, "coins": dict[str, Count], "marks": dict[str, Count]},
    Stash: {"coins": dict[str, Count]},
    Item: {"stats": Facts, "paid": list[Count]},
    Advancement: {
        "facts": Facts | None,
        "stored_gain": LevelGain | None,
        "dice": list[Die],
        "stored_result": Result | None,
    },
    Target: {"facts": Facts},
    Roll: {
        "gear_used": list[str],
        "facts": Facts,
        "secrets": Facts | None,
        "goods": list[Good],
        "chosen": list[NonNegativeInt] | None,
        "typed": list[int],
        "stored_trail": Trail,
        "dice": list[Die],
        "stored_result": Result,
    },
    Bar: {"only_when": list[dict[str, Detail]]},
    RollRequest: {"circumstances": Circumstances, "ruling": Ruling, "unable": list[str]},
    Clock: {"before": EarlierClock | None},
    Fight: {"order": list[PlaceInOrder]},
}


def shape_of(column: Column, row: Row) -> Any:
    if column.model is not Event:
        return SHAPES[column.model][column.name]
    if row["kind"] not in kinds_of_event():
        raise ValueError(f"this Tenfoot has no event of the kind “{row['kind']}”")
    return kinds_of_event()[row["kind"]]


class Each(Enum):
    ITEM = auto()
    KEY = auto()
    VALUE = auto()


Path = tuple[str | Each, ...]


def places(shape: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Every way into a type, and the type that is there."""
    origin, inner = get_origin(shape), get_args(shape)
    if origin is Annotated:
        yield from places(inner[0], path)
    elif origin in (Union, UnionType):
        for alternative in inner:
            yield from places(alternative, path)
    elif origin in (list, tuple):
        for item in dict.fromkeys(each for each in inner if each is not ...):
            yield from places(item, (*path, Each.ITEM))
    elif origin in (dict, Mapping):
        yield path, dict
        yield from places(inner[0], (*path, Each.KEY))
        yield from places(inner[1], (*path, Each.VALUE))
    else:
        yield path, shape
        for name, field in fields_of(shape).items():
            yield from places(field, (*path, name))


def fields_of(shape: Any) -> dict[str, Any]:
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        return {name: field.annotation for name, field in shape.model_fields.items()}
    return get_type_hints(shape) if dataclasses.is_dataclass(shape) or is_typeddict(shape) else {}


def changed(value: Any, path: Path, change: Callable[[Any], Any]) -> Any:
    """Puts whatever is at the end of a path through `change`. The value is edited in place, and returned."""
    if value is None:
        return None
    if not path:
        return change(value)
    step, rest = path[0], path[1:]
    if isinstance(value, list) and step is Each.ITEM:
        return [changed(item, rest, change) for item in value]
    if not isinstance(value, dict) or step is Each.ITEM:
        raise ValueError("a list or an object is expected")
    if step is Each.VALUE:
        return {key: changed(item, rest, change) for key, item in value.items()}
    if step is Each.KEY:
        # In order, because the two databases give keys in different orders.
        return {str(change(key)): value[str(key)] for key in sorted(map(int, value))}
    if step in value:
        value[step] = changed(value[step], rest, change)
    return value
