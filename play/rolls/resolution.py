"""Putting a stored roll through the rules, and into words."""

from dataclasses import replace
from typing import Any

from play.models import Roll
from play.rolls.skills import Prospect, prospect
from rules.dice import Dice, KeptDice
from rules.errors import Refused
from rules.real_dice import read_faces
from rules.results import SITUATION, Check, Futile, Modifier
from rules.tables import Visibility

SHOWS_OWN_DICE = (Visibility.OPEN, Visibility.VEILED)


def facts_of(roll: Roll, *, with_secrets: bool) -> dict[str, Any]:
    """A fact that was declared after the roll was stored takes its default."""
    known = {key: info.default for key, info in roll.declared.facts.declared().items()} | roll.facts
    if not with_secrets:
        return {**known, "modifier": roll.modifier}
    return {**known, **(roll.secrets or {}), "modifier": roll.modifier + roll.hidden_modifier}


def prospect_of(roll: Roll, *, with_secrets: bool) -> Prospect:
    facts = facts_of(roll, with_secrets=with_secrets)
    return prospect(roll.declared, roll.rules, facts, Visibility(roll.visibility))


def resolve(roll: Roll, fresh: Dice) -> None:
    action, dice = roll.declared, KeptDice(roll.kept_dice, fresh)
    facts = action.facts.read(facts_of(roll, with_secrets=True))
    try:
        result = action.resolve(facts, roll.rules.tables, dice)
    except Futile as futile:
        result = futile.result
    roll.keep(replace(result, checks=tuple(_with_reasons(check, roll) for check in result.checks)), dice.kept)


def take_real_dice(roll: Roll, faces: str) -> None:
    """Which dice to expect is judged from the player's facts alone, so that no refusal can tell a secret."""
    if not roll.rules.tables.real_dice:
        raise Refused("At this table the server rolls the dice.", field="faces")
    if roll.visibility not in SHOWS_OWN_DICE:
        raise Refused("Only the GM may see these dice, so the server rolls them.", field="faces")
    known = prospect_of(roll, with_secrets=False)
    if not (known.fullest and known.fullest.own_check):
        raise Refused(known.obstacle or "This needs no dice of yours.", field="faces")
    sides = [die.sides for die in known.fullest.own_dice]
    roll.dice = read_faces(faces, sides, at_least=len(known.fullest.own_check.dice))
    roll.typed = sides[: len(roll.dice)]


def open_modifier(roll: Roll) -> Modifier | None:
    return Modifier(roll.modifier, roll.reason or "Modifier") if roll.modifier else None


def hidden_modifier(roll: Roll) -> Modifier | None:
    reason = roll.hidden_reason or "Hidden modifier"
    return Modifier(roll.hidden_modifier, reason, secret=True) if roll.hidden_modifier else None


def _with_reasons(check: Check, roll: Roll) -> Check:
    others = tuple(modifier for modifier in check.modifiers if modifier.reason != SITUATION)
    if others == check.modifiers:
        return replace(check, secret_target=True) if roll.hidden_modifier and check.on_target else check
    # A modifier always helps. Where low is good and it moves the total, it does so by coming off.
    sign = -1 if check.roll_under and not check.on_target else 1
    given = (
        replace(each, value=sign * each.value)
        for each in (open_modifier(roll), hidden_modifier(roll))
        if each
    )
    return replace(check, modifiers=(*others, *given))


def is_amendable(roll: Roll) -> bool:
    """Until the outcome is released. An open roll has no such wait, so it is until the GM gives its facts."""
    if not roll.released:
        return True
    settled = roll.revealed or roll.acted_on or not roll.assumed_keys
    return roll.visibility == Visibility.OPEN and not settled


def can_list_goods(roll: Roll) -> bool:
    """Until the outcome is told, or afterwards if that left the thief with nothing."""
    if not (roll.declared.goods and roll.takes_goods and roll.chosen is None):
        return False
    return not (roll.released and roll.haul)
