"""Estimates the work of `distribution` from the tree alone, by following its steps on sizes and not on dice.

Costs are roughly microseconds on a small server, and err on the high side.
"""

from math import log2
from typing import NamedTuple

from rules.errors import Refused
from rules.notation.tree import ARITHMETIC, Bracketed, Node, Number, Operation, Pool, Signed
from rules.notation.weights import one_die, sum_of_copies

BUDGET = 400_000
BUDGET_IN_PLAY = 20_000
"""For the odds on a roll's card, which the whole table waits for."""
# Python hashes larger numbers modulo a prime, and totals that share a hash make a dict quadratic.
LARGEST_TOTAL = 10**15
# Python will not print a number of more than 4,300 digits.
MOST_BITS = 10_000
# icepool recurses once for each value of a die when it keeps several.
MOST_VALUES_TO_KEEP_FROM = 250

_BITS_IN_A_WORD = 30


class _Size(NamedTuple):
    """Bounds on a distribution."""

    low: int
    high: int
    totals: int
    bits: float
    """The length of its denominator."""

    @property
    def words(self) -> float:
        return self.bits / _BITS_IN_A_WORD


def check_affordable(root: Node, budget: int) -> None:
    estimate = _Estimate(budget)
    size = estimate.size_of(root)
    # Each chance is reduced to its lowest terms.
    estimate.spend(size.totals * (3 + 0.2 * size.words + 0.003 * size.words**2))


def _refuse_unless(affordable: bool) -> None:
    if not affordable:
        raise Refused("The odds of this roll are too much to work out. Try fewer or smaller dice.")


class _Estimate:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.spent = 0.0

    def spend(self, cost: float) -> None:
        self.spent += cost
        _refuse_unless(self.spent <= self.budget)

    def size_of(self, node: Node) -> _Size:
        match node:
            case Pool():
                return self._pool(node)
            case Number(value):
                return self._built(value, value)
            case Bracketed(inner):
                return self.size_of(inner)
            case Signed(sign, inner):
                return self._combined(self._built(0, 0), self.size_of(inner), sign)
            case Operation(left, symbol, right):
                return self._combined(self.size_of(left), self.size_of(right), symbol)

    def _built(self, low: int, high: int, bits: float = 0, *, at_most: int | None = None) -> _Size:
        if max(-low, high) > LARGEST_TOTAL:
            raise Refused("These numbers are too large to work out the odds.")
        _refuse_unless(bits <= MOST_BITS)
        possible = high - low + 1
        size = _Size(low, high, min(possible, at_most or possible), bits)
        self.spend(50 + size.totals * (5 + 0.03 * size.words))
        return size

    def _combined(self, left: _Size, right: _Size, symbol: str = "+") -> _Size:
        pairs = left.totals * right.totals
        self.spend(pairs * (0.3 + _product_cost(left.words, right.words)))
        seconds = {right.low, right.high}
        if symbol == "÷":
            # The divisors nearest to 0 give the largest answers.
            seconds = {each for each in (*seconds, -1, 1) if each and right.low <= each <= right.high} or {1}
        ends = [ARITHMETIC[symbol](first, second) for first in (left.low, left.high) for second in seconds]
        return self._built(min(ends), max(ends), left.bits + right.bits, at_most=pairs)

    def _pool(self, pool: Pool) -> _Size:
        kept = pool.keep.count if pool.keep else pool.count
        if not kept:
            return self._built(0, 0)
        one = one_die(pool)
        die = self._built(pool.values[0], one.top * (one.depth + 1), log2(one.ways))
        if pool.tally:
            tally = sum_of_copies(self._built(0, 1, die.bits), pool.count, self._combined)
            self.spend(5 * die.totals)
            return self._built(0, kept, tally.bits)
        if kept == pool.count:
            return sum_of_copies(die, pool.count, self._combined)
        result = self._built(kept * die.low, kept * die.high, pool.count * die.bits)
        if kept == 1:
            self.spend(die.totals * _product_cost(result.words, result.words))
        else:
            self._keep_several(die, pool.count, kept, result)
        return result

    def _keep_several(self, die: _Size, count: int, kept: int, result: _Size) -> None:
        """icepool tries each value, with each number of dice still wanted and each that may show it."""
        _refuse_unless(die.totals <= MOST_VALUES_TO_KEEP_FROM)
        splits = die.totals * kept * (count + 1)
        weighing = _product_cost(result.words, result.words) / 2
        self.spend(splits * (20 + 0.03 * count + 0.5 * die.totals + weighing))
        merges = die.totals * (kept + 1) * (kept + 2) / 2
        self.spend(merges * result.totals / 5 * (0.8 + weighing / 2))
        # Pascal's triangle, for each weight that a value has.
        self.spend(
            count**2 * (1 if die.bits <= log2(die.totals) else die.totals) * (0.1 + 0.005 * result.words)
        )


def _product_cost(first_words: float, second_words: float) -> float:
    return 0.1 + 0.012 * (first_words + second_words) + 0.001 * first_words * second_words
