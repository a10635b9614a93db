from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import ValidationError

# By the type of pydantic's error, over its context. Its own messages are written for Python programmers.
_PROBLEMS = {
    "missing": "This is missing",
    "extra_forbidden": "There is no such key",
    "greater_than": "This must be more than {gt}",
    "greater_than_equal": "This must be {ge} or more",
    "less_than": "This must be less than {lt}",
    "less_than_equal": "This must be {le} or less",
    "multiple_of": "This must be a multiple of {multiple_of}",
    "literal_error": "This must be {expected}",
    "enum": "This must be {expected}",
    "too_short": "This has too few entries. The least is {min_length}",
    "too_long": "This has too many entries. The most is {max_length}",
    "string_too_short": "This is too short",
    "string_too_long": "This is too long. The most is {max_length:,} characters",
    "string_pattern_mismatch": "This has the wrong form, or a character that is not allowed",
    "json_invalid": "This is not JSON: {error}",
    "value_error": "{error}",
}
# For the rest, by the first word of the type, as in `int_parsing` and `int_type`.
_KINDS = {
    "int": "a whole number",
    **dict.fromkeys(("float", "decimal", "fraction", "finite"), "a number"),
    "bool": "true or false",
    "string": "text",
    **dict.fromkeys(("list", "tuple"), "a list"),
    **dict.fromkeys(("dict", "model", "dataclass"), "an object, with keys and values"),
    "date": "a date",
    **dict.fromkeys(("datetime", "timezone"), "a date and time, with its zone"),
    "uuid": "a UUID",
}


class Refused(Exception):
    """Something is not allowed. The message is written for the person who tried it."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Untrained(Refused):
    """This character can never do this, so a sheet does not offer it."""


def problem_in(detail: Mapping[str, Any]) -> str:
    """One of pydantic's errors as a sentence, without its place."""
    kind = _KINDS.get(detail["type"].partition("_")[0])
    otherwise = f"This must be {kind}" if kind else "This cannot be read"
    context = {
        key: f"{value:.12g}" if isinstance(value, float) else value  # 100, and not 100.0
        for key, value in detail.get("ctx", {}).items()
    }
    problem = _PROBLEMS.get(detail["type"], otherwise).format_map(context)
    return f"{problem[:1].upper()}{problem[1:].removesuffix('.')}."


def explain(error: "ValidationError") -> str:
    """The first thing wrong with some data, and its key, for whoever wrote the file or the program."""
    first = error.errors()[0]
    place = ".".join(str(step) for step in first["loc"] if step != "[key]")
    if first["type"] == "extra_forbidden":
        return f"Unknown key {place!r}."
    return f"{place}: {problem_in(first)}" if place else problem_in(first)
