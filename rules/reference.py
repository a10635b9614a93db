"""The parts of the rules reference that are not about one action."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.actions import Words


@dataclass(frozen=True)
class Grid:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class Chapter:
    title: str
    rules: Sequence[str] = ()
    rulings: Sequence[str] = ()
    """Our own readings, where the authors leave a point open."""
    grids: Sequence[Grid] = ()
    roll: Words | None = None
    """One that it explains, and that no sheet lists."""

    @property
    def outcomes(self) -> list[tuple[str, str]]:
        return outcomes_of(self.roll) if self.roll else []


def outcomes_of(words: Words) -> list[tuple[str, str]]:
    """The name and the meaning of each that can happen."""
    return [(words.label_of(key), words.meaning_of(key)) for key in words.outcomes if key not in words.never]
