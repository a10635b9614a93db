"""The chance of every total of an expression. `effort` mirrors these steps, and must change with them."""

import operator
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from threading import Lock

import icepool  # type: ignore[import-untyped]

from rules.errors import Refused
from rules.notation.effort import BUDGET, BUDGET_IN_PLAY, check_affordable
from rules.notation.errors import BadNotation
from rules.notation.syntax import Expression
from rules.notation.tree import ARITHMETIC, Bracketed, Keep, Node, Number, Operation, Pool, Signed, Threshold
from rules.notation.weights import one_die, sum_of_copies

_POOL_CACHES = Lock()


@dataclass(frozen=True)
class Distribution:
    chances: dict[int, Fraction]
    """By total, from the lowest. With `beyond`, they add up to 1."""
    beyond: Fraction
    """The chance that some die explodes more often than was followed, which is at most one in a million.

    When it is 0 the chances are exact. Otherwise each is a lower bound, too low by at most this.
    """

    def chance_of(self, needs: Threshold) -> Fraction:
        """Among the throws that were followed, so that a target which exploding dice cannot miss gives 1."""
        met = sum((chance for total, chance in self.chances.items() if needs.qualifies(total)), Fraction())
        return met / (1 - self.beyond)


def distribution(expression: Expression, budget: int = BUDGET) -> Distribution:
    """Refuses an expression that would take long, before starting on it, and one that can divide by zero."""
    check_affordable(expression.root, budget)
    builder = _Builder()
    totals = builder.totals_of(expression.root)
    chances = {total: Fraction(weight, builder.ways) for total, weight in totals.items()}
    return Distribution(chances, beyond=1 - Fraction(totals.denominator(), builder.ways))


def chance_of_success(expression: Expression) -> Fraction | None:
    """None if there is no target, or if the odds cannot be had quickly. The roll goes ahead without them."""
    if not expression.needs:
        return None
    try:
        return distribution(expression, BUDGET_IN_PLAY).chance_of(expression.needs)
    except Refused:
        return None


class _Builder:
    """icepool multiplies weights and never reduces them, so each stays a number of ways out of `ways`."""

    def __init__(self) -> None:
        self.ways = 1

    def totals_of(self, node: Node) -> icepool.Die:
        match node:
            case Pool():
                return self._pool(node)
            case Number(value):
                return icepool.Die([value])
            case Bracketed(inner):
                return self.totals_of(inner)
            case Signed(sign, inner):
                return icepool.Die([0]).binary_operator(self.totals_of(inner), ARITHMETIC[sign])
            case Operation(left, symbol, right):
                first, second = self.totals_of(left), self.totals_of(right)
                if symbol == "÷" and second.quantity(0):
                    message = "This can be 0, and division by zero is not possible."
                    raise BadNotation(message, node.right_span)
                return first.binary_operator(second, ARITHMETIC[symbol])

    def _pool(self, pool: Pool) -> icepool.Die:
        keep = pool.keep or Keep(pool.count, highest=True)
        if not keep.count:
            return icepool.Die([0])
        one = one_die(pool)
        self.ways *= one.ways**pool.count
        if pool.tally:
            return _tallied(one.weights(), pool.count, keep, pool.tally)
        die = icepool.Die(one.weights())
        if keep.count == pool.count:
            return sum_of_copies(die, pool.count, operator.add)
        if keep.count == 1:
            return die.highest(pool.count) if keep.highest else die.lowest(pool.count)
        return _sum_of_kept(die.pool(pool.count), keep)


def _tallied(weights: dict[int, int], count: int, keep: Keep, tally: Threshold) -> icepool.Die:
    qualifies: Counter[int] = Counter()
    for value, weight in weights.items():
        qualifies[int(tally.qualifies(value))] += weight
    qualifying = sum_of_copies(icepool.Die(qualifies), count, operator.add)
    # The dice that qualify are all at one end, so they are either the first kept or the first dropped.
    if keep.highest == tally.at_least:
        return qualifying.clip(max_outcome=keep.count)
    return (qualifying - (count - keep.count)).clip(min_outcome=0)


def _sum_of_kept(pool: icepool.Pool, keep: Keep) -> icepool.Die:
    # icepool remembers every pool for ever, in two global caches that threads cannot safely share and in
    # the evaluator that `sum()` would use.
    with _POOL_CACHES:
        try:
            kept = pool.highest(keep.count) if keep.highest else pool.lowest(keep.count)
            return icepool.evaluator.SumEvaluator().evaluate(kept)
        finally:
            icepool.Pool.clear_cache()
            icepool.math.comb_row_cache.clear()
