"""Rolls an expression from left to right, and keeps the working to show."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.dice import Dice
from rules.notation.errors import DIVISION_BY_ZERO, BadNotation
from rules.notation.syntax import MOST_DICE, Expression
from rules.notation.tree import (
    ARITHMETIC,
    FUDGE,
    Bracketed,
    Node,
    Number,
    Operation,
    Pool,
    Signed,
    Threshold,
    pools_in,
)

THROWS_FOR_EACH_DIE = 10
"""Rerolls and explosions may take a roll to `MOST_DICE` throws, or to this many a die if that is more.

The liveliest die, `d2ro1!`, averages 6 throws, so in practice only loaded dice reach the limit.
"""
_FUDGE_MARKS = {1: "−", 2: "0", 3: "+"}


@dataclass(frozen=True)
class Throw:
    sides: int
    face: int
    counts: bool = True
    """False if it was rerolled or dropped, or did not qualify."""
    shown: str = ""
    """What is on the face, if that is not its number."""


@dataclass(frozen=True)
class Piece:
    text: str
    throws: tuple[Throw, ...] = ()


@dataclass(frozen=True)
class Working:
    total: int
    pieces: tuple[Piece, ...]
    needs: Threshold | None = None

    @property
    def success(self) -> bool | None:
        """None for a roll with no target."""
        return self.needs.qualifies(self.total) if self.needs else None


def roll(expression: Expression, dice: Dice) -> Working:
    asked_for = sum(pool.count for pool in pools_in(expression.root))
    roller = _Roller(dice, most_throws=max(MOST_DICE, THROWS_FOR_EACH_DIE * asked_for))
    total = roller.value_of(expression.root)
    return Working(total, tuple(roller.pieces), expression.needs)


class _Rolled(NamedTuple):
    """One die of a pool, with its rerolls and explosions."""

    value: int
    throws: list[Throw]


class _Roller:
    def __init__(self, dice: Dice, most_throws: int) -> None:
        self.dice = dice
        self.most_throws = most_throws
        self.thrown = 0
        self.pieces: list[Piece] = []

    def value_of(self, node: Node) -> int:
        match node:
            case Pool():
                return self._pool(node)
            case Number(value):
                self.pieces.append(Piece(str(value)))
                return value
            case Bracketed(inner):
                self.pieces.append(Piece("("))
                value = self.value_of(inner)
                self.pieces.append(Piece(")"))
                return value
            case Signed(sign, inner):
                self.pieces.append(Piece(sign))
                return ARITHMETIC[sign](0, self.value_of(inner))
            case Operation(left, symbol, right):
                first = self.value_of(left)
                self.pieces.append(Piece(symbol))
                second = self.value_of(right)
                if symbol == "÷" and second == 0:
                    raise BadNotation(DIVISION_BY_ZERO, node.right_span)
                return ARITHMETIC[symbol](first, second)

    def _pool(self, pool: Pool) -> int:
        rolled = [self._die(pool) for _ in range(pool.count)]
        counted = _counted(pool, [die.value for die in rolled])
        throws = tuple(
            throw if index in counted else replace(throw, counts=False)
            for index, die in enumerate(rolled)
            for throw in die.throws
        )
        self.pieces.append(Piece(pool.text, throws))
        return len(counted) if pool.tally else sum(rolled[index].value for index in counted)

    def _die(self, pool: Pool) -> _Rolled:
        total, throws, just_rerolled = 0, [], False
        while True:
            throw = self._throw(pool)
            value = pool.values[throw.face - 1]
            reroll = pool.reroll
            just_rerolled = bool(reroll and value == reroll.value and not (reroll.once and just_rerolled))
            throws.append(replace(throw, counts=False) if just_rerolled else throw)
            if not just_rerolled:
                total += value
                if not (pool.explodes and throw.face == pool.sides):
                    return _Rolled(total, throws)

    def _throw(self, pool: Pool) -> Throw:
        self.thrown += 1
        if self.thrown > self.most_throws:
            message = f"Too many dice. Rerolls and explosions took this past {self.most_throws:,} throws."
            raise BadNotation(message, pool.span)
        face = self.dice.roll(pool.sides).face
        return Throw(pool.sides, face, shown=_FUDGE_MARKS[face] if pool.values == FUDGE else "")


def _counted(pool: Pool, values: list[int]) -> set[int]:
    """The places of the dice that are kept and that qualify. Of equal dice, the earlier is kept."""
    places = list(range(len(values)))
    if pool.keep:
        places = sorted(places, key=values.__getitem__, reverse=pool.keep.highest)[: pool.keep.count]
    return {place for place in places if not pool.tally or pool.tally.qualifies(values[place])}
