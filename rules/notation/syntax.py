"""Reads an expression, and refuses whatever can be seen to be wrong before a die is thrown."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from lark import Tree

from rules.notation import grammar
from rules.notation.errors import DIVISION_BY_ZERO, BadNotation, Span
from rules.notation.tree import (
    FUDGE,
    Bracketed,
    Keep,
    Node,
    Number,
    Operation,
    Pool,
    Reroll,
    Signed,
    Threshold,
    fixed_value,
    pools_in,
)
from rules.notation.weights import one_die

__all__ = ["MOST_CHARACTERS", "MOST_DICE", "MOST_SIDES", "BadNotation", "Expression", "parse"]

MOST_CHARACTERS = 200
MOST_DICE = 1000
MOST_SIDES = 10_000

_KINDS = {
    "reroll": "reroll",
    "explode": "“!”",
    "keep": "keep or drop",
    "drop": "keep or drop",
    "tally": "count",
}


@dataclass(frozen=True)
class Expression:
    text: str
    """As typed, without its label."""
    label: str
    root: Node
    needs: Threshold | None = None
    """What the total must meet, if the roll succeeds or fails."""


def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        excess = Span(MOST_CHARACTERS, len(text) - MOST_CHARACTERS)
        raise BadNotation(f"This is too long. Use at most {MOST_CHARACTERS} characters.", excess)
    plain = grammar.standardised(text).partition("#")[0]
    typed, label = text[: len(plain)], text[len(plain) + 1 :]
    root, needs = _whole(plain, typed)
    dice = 0
    for pool in pools_in(root):
        dice += pool.count
        if dice > MOST_DICE:
            raise BadNotation(f"Too many dice. Roll at most {MOST_DICE:,} in all.", pool.span)
    return Expression(typed.strip(), label.strip(), root, needs)


def _whole(plain: str, typed: str) -> tuple[Node, Threshold | None]:
    tree = grammar.read(plain, typed)
    if tree.data == "compared":
        return _compared(plain, *tree.children)
    root, tallies = _node(tree, plain), list(tree.find_data("tally"))
    if len(tallies) == 1 and not any(_is_worth_counting(pool) for pool in pools_in(root)):
        sign: Any = tallies[0].children[0]
        before, after = plain[: sign.start_pos], " " * sign.end_pos + plain[sign.end_pos :]
        # Unless the sign parts the whole roll from a number, it stays a count: (d20>=14)×d8 is 0 on a miss.
        with suppress(BadNotation):
            return _compared(plain, grammar.read(before, typed), sign, grammar.read(after, typed))
    return root, None


def _compared(plain: str, *parts: Any) -> tuple[Node, Threshold]:
    roll, sign, target = parts
    root, number = _node(roll, plain), fixed_value(_node(target, plain))
    if number is None:
        raise BadNotation("The target is a number, and comes last, as in 1d20+3>=14.", _span(target))
    return root, _threshold(sign, number)


def _threshold(sign: str, number: int) -> Threshold:
    strictness = {">": 1, "<": -1}.get(sign, 0)
    return Threshold(number + strictness, at_least=sign[0] in ">≥")


def _is_worth_counting(pool: Pool) -> bool:
    """Counting needs several dice, each of which may pass or fail. No d6 shows 9, so 2d6>=9 means the sum."""
    if not pool.tally or (pool.keep.count if pool.keep else pool.count) < 2:
        return False
    die = one_die(pool)
    highest = max(die.top, pool.tally.target + 1) if die.top_weight else max(die.throw)
    return pool.tally.qualifies(min(die.throw)) != pool.tally.qualifies(highest)


def _span(tree: Tree[Any]) -> Span:
    return Span(tree.meta.start_pos, tree.meta.end_pos - tree.meta.start_pos)


def _node(tree: Tree[Any], plain: str) -> Node:
    parts: list[Any] = tree.children
    match tree.data:
        case "number":
            return Number(int(parts[0]))
        case "bracketed":
            return Bracketed(_node(parts[0], plain))
        case "signed":
            return Signed(str(parts[0]), _node(parts[1], plain))
        case "operation":
            left, symbol, right = _node(parts[0], plain), str(parts[1]), _node(parts[2], plain)
            if symbol == "÷" and fixed_value(right) == 0:
                raise BadNotation(DIVISION_BY_ZERO, _span(parts[2]))
            return Operation(left, symbol, right, _span(parts[2]))
        case "chance_in":
            chance, values = int(parts[0]), _values(parts[1])
            text = f"{chance}-in-{len(values)}"
            return Pool(text, _span(tree), 1, values, tally=Threshold(chance, at_least=False))
    return _pool(tree, plain)


def _values(sides: Any) -> range:
    if sides == "f":
        return FUDGE
    number = 100 if sides == "%" else int(sides)
    if not 1 <= number <= MOST_SIDES:
        limit = f"can have at most {MOST_SIDES:,} sides" if number else "needs at least 1 side"
        raise BadNotation(f"A die {limit}.", Span(sides.start_pos, len(sides)))
    return range(1, number + 1)


def _pool(tree: Tree[Any], plain: str) -> Pool:
    parts: list[Any] = tree.children
    count, sides, *modifiers = parts
    text = plain[tree.meta.start_pos : tree.meta.end_pos].replace(" ", "").replace("f", "F")
    pool = Pool(text, _span(tree), int(count or 1), _values(sides))
    used: set[str] = set()
    for modifier in modifiers:
        kind = _KINDS[modifier.data]
        if kind in used:
            raise BadNotation(f"The same dice can have only one {kind}.", _span(modifier))
        used.add(kind)
        pool = _modified(pool, modifier)
        _check_it_can_stop(pool, _span(modifier))
    return pool


def _modified(pool: Pool, modifier: Tree[Any]) -> Pool:
    parts: list[Any] = modifier.children
    written = next((int(part) for part in parts if part and part.type == "NUMBER"), 1)
    number = -written if "−" in parts else written
    match modifier.data:
        case "explode":
            return replace(pool, explodes=True)
        case "tally":
            return replace(pool, tally=_threshold(parts[0], number))
        case "reroll":
            if number not in pool.values:
                raise BadNotation(f"This die has no face {number} to reroll.", _span(modifier))
            return replace(pool, reroll=Reroll(number, once="o" in parts))
    if number > pool.count:
        raise BadNotation(f"You cannot {modifier.data} {number} of only {pool.count}.", _span(modifier))
    if modifier.data == "keep":
        return replace(pool, keep=Keep(number, highest="l" not in parts))
    return replace(pool, keep=Keep(pool.count - number, highest="h" not in parts))


def _check_it_can_stop(pool: Pool, span: Span) -> None:
    goes_on = {pool.values[-1]} if pool.explodes else set()
    if pool.reroll and not pool.reroll.once:
        goes_on.add(pool.reroll.value)
    if len(goes_on) == pool.sides:
        cause = (
            "be rerolled" if not pool.explodes else "explode" if pool.sides == 1 else "explode or be rerolled"
        )
        raise BadNotation(f"Every face would {cause}, so this die would never stop.", span)
