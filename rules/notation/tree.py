"""What an expression means, once the many ways of typing it are gone."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from rules.notation.errors import Span

ARITHMETIC: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Reroll:
    value: int
    once: bool


@dataclass(frozen=True, slots=True)
class Keep:
    """Dropping the lowest is keeping the highest, so there is no `Drop`."""

    count: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Threshold:
    """What a die or a total must meet. All are whole numbers, so “under 35” is kept as “at most 34”."""

    target: int
    at_least: bool

    def qualifies(self, value: int) -> bool:
        return value >= self.target if self.at_least else value <= self.target

    def __str__(self) -> str:
        return f"{self.target}{'+' if self.at_least else ' or less'}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Pool:
    """A dice term. Its modifiers apply in the order of these fields, whatever order they were typed in."""

    text: str
    span: Span
    count: int
    values: range
    """What the faces are worth, from face 1 up."""
    reroll: Reroll | None = None
    explodes: bool = False
    keep: Keep | None = None
    tally: Threshold | None = None
    """Counts the dice that meet it, where otherwise they would be added."""

    @property
    def sides(self) -> int:
        return len(self.values)


FUDGE = range(-1, 2)


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Bracketed:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Signed:
    sign: str
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Node"
    symbol: str
    """A key of `ARITHMETIC`."""
    right: "Node"
    right_span: Span


Node = Pool | Number | Bracketed | Signed | Operation


def pools_in(node: Node) -> Iterator[Pool]:
    match node:
        case Pool():
            yield node
        case Bracketed(inner) | Signed(_, inner):
            yield from pools_in(inner)
        case Operation(left, _, right):
            yield from pools_in(left)
            yield from pools_in(right)


def fixed_value(node: Node) -> int | None:
    """The value of a part that throws no dice."""
    match node:
        case Pool():
            return None if node.count else 0
        case Number(value):
            return value
        case Bracketed(inner):
            return fixed_value(inner)
        case Signed(sign, inner):
            size = fixed_value(inner)
            return None if size is None else ARITHMETIC[sign](0, size)
        case Operation(left, symbol, right):
            first, second = fixed_value(left), fixed_value(right)
            return None if first is None or second is None else ARITHMETIC[symbol](first, second)
