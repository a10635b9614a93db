"""How a ruleset declares its inputs. Forms and `tenfoot resolve` are both built from these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo

from rules.errors import Refused, explain, problem_in
from rules.results import SITUATION, Modifier


class Source(Enum):
    """Who supplies a fact at the table. Mark a field with one, in `Annotated`."""

    SHEET = auto()
    PLAYER = auto()
    GM = auto()


@dataclass(frozen=True)
class Options:
    """Marks a field as a choice. The labels, by value, may depend on the campaign's tables."""

    labels: Mapping[Any, str] | Callable[[Any], Mapping[Any, str]]

    def under(self, tables: object) -> Mapping[Any, str]:
        return self.labels(tables) if callable(self.labels) else self.labels


@dataclass(frozen=True)
class Carried:
    """Marks a field as the id of an item on the sheet, of one of these kinds."""

    kinds: tuple[str, ...]
    none: str = ""
    """What to call using no item, if that can be done."""


class Declared(BaseModel):
    """Strictly typed, immutable data whose fields say how to ask a person for them."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", serialize_by_alias=True)

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            first = error.errors()[0]
            key = str(first["loc"][0]) if first["loc"] else ""
            if key in cls.declared() and (title := cls.declared()[key].title):
                raise Refused(f"{title}: {problem_in(first)}", field=key) from error
            raise Refused(explain(error)) from error

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, FieldInfo]:
        """The fields, by the keys that they go by outside Python."""
        return {info.alias or name: info for name, info in cls.model_fields.items()}

    @classmethod
    @cache
    def keys_from(cls, *sources: Source) -> tuple[str, ...]:
        return tuple(key for key, info in cls.declared().items() if any(s in info.metadata for s in sources))

    @classmethod
    def options(cls, key: str, tables: object) -> Mapping[Any, str] | None:
        marks = cls.declared()[key].metadata
        return next((mark.under(tables) for mark in marks if isinstance(mark, Options)), None)

    @classmethod
    def bounds(cls, key: str) -> dict[str, int]:
        """Whichever of `ge`, `le` and `max_length` the field has."""
        marks, names = cls.declared()[key].metadata, ("ge", "le", "max_length")
        return {name: getattr(mark, name) for mark in marks for name in names if hasattr(mark, name)}

    @classmethod
    @cache
    def carried(cls, key: str) -> Carried | None:
        return next((mark for mark in cls.declared()[key].metadata if isinstance(mark, Carried)), None)

    @classmethod
    def in_words(cls, key: str, value: object, tables: object) -> str:
        title = cls.declared()[key].title or key
        if isinstance(value, bool):
            return title if value else f"{title}: no"
        if isinstance(value, float):
            return f"{title}: {value:g}"
        return f"{title}: {(cls.options(key, tables) or {}).get(value, value)}"


class Facts(Declared):
    """Everything that an action needs to know, besides the tables and the dice."""

    modifier: Annotated[int, Field(ge=-1000, le=1000)] = 0

    @property
    def situation(self) -> Modifier:
        return Modifier(self.modifier, SITUATION)
