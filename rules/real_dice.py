"""Reading the faces that a player types from their own dice."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.dice import Die
from rules.errors import Refused


def _refuse(message: str) -> Refused:
    return Refused(message, field="faces")


def read_faces(text: str, sides: Sequence[int], *, at_least: int) -> list[Die]:
    """`sides` are the dice that the roll may call for, in order. The first few are needed."""
    text = unicodedata.normalize("NFKC", text)
    if not re.fullmatch(r"[\s,;+&/]*(\d{1,3}([\s,;+&/]+|$))+", text, re.ASCII):
        raise _refuse("Type only the faces, such as “3 4”.")
    throws = [re.findall(r"\d+", part) for part in re.split("[,;]", text) if re.search(r"\d", part)]
    numbers = [number for throw in throws for number in throw]
    if list(sides) == [100]:
        throws = [numbers]
    elif 100 not in sides:
        throws = [[number] for number in numbers]
    elif len(throws) == 1:
        throws = _without_commas(numbers, sides)
    wanted = ", ".join(f"d{each}" for each in sides)
    if len(throws) > len(sides):
        raise _refuse(f"That is too many. This roll takes: {wanted}.")
    if len(throws) < at_least:
        raise _refuse(f"Type each die, and not their total. This roll takes: {wanted}.")
    return [_die(each, throw) for each, throw in zip(sides, throws, strict=False)]


def _without_commas(numbers: list[str], sides: Sequence[int]) -> list[list[str]]:
    """Percentile dice are one number or two. “81 4” can only be two throws, but “40 3” could be 43."""
    readings = list(_readings(numbers, sides))
    # A pair with a nought, such as “00 3”, is how percentile dice lie.
    if len(readings) > 1 and all(map(int, numbers)):
        raise _refuse("That could be one throw or two. Write 47 for one, or put a comma between two.")
    return readings[0] if readings else [[number] for number in numbers]


def _readings(numbers: list[str], sides: Sequence[int]) -> Iterator[list[list[str]]]:
    """Each way that the dice could show these numbers, those with pairs first."""
    if not numbers:
        yield []
    elif sides:
        for length in range(min(2, len(numbers)), 0, -1):
            with suppress(Refused):
                _die(sides[0], numbers[:length])
                yield from ([numbers[:length], *rest] for rest in _readings(numbers[length:], sides[1:]))


def _die(sides: int, throw: list[str]) -> Die:
    if sides == 100 and len(throw) == 2:
        return Die(sides, _percentile_pair(*throw))
    if len(throw) > 1:
        raise _refuse(f"That is too many numbers for a d{sides}.")
    # These dice print their highest face as zeros.
    face = sides if (sides, throw[0]) in ((10, "0"), (100, "00")) else int(throw[0])
    if not 1 <= face <= sides:
        raise _refuse(f"A d{sides} has no face {face}.")
    return Die(sides, face)


def _percentile_pair(first: str, second: str) -> int:
    tens, units = sorted((first, second), key=len, reverse=True)
    if not re.fullmatch(r"\d0?", tens) or len(units) > 1:
        raise _refuse("Type percentile dice as 47, or as 40 and 7.")
    return 10 * int(tens[0]) + int(units) or 100
