"""The four ways to strike first."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Action, Words
from rules.bfrpg.facts import HIDDEN
from rules.consequences import FollowUp, SetState
from rules.dice import Dice
from rules.errors import Refused
from rules.facts import Source
from rules.results import Result, band_of
from rules.sheets import Sheet
from rules.throw import words
from rules.throw.tables import ThrowTables
from rules.throw.throwing import (
    GROUP,
    SUCCESS,
    ThrowFacts,
    experience,
    ladder_of,
    make_throw,
    own_skill,
)

REVEALED = "revealed"
BY_SURPRISE = "attack_by_surprise"


class AttackFacts(ThrowFacts):
    defender_dodge: Annotated[int, Source.GM, Field(ge=0, le=1000, title="Defender’s dodge")] = 0
    magic_dodge: Annotated[int, Source.GM, Field(ge=0, le=1000, title="Dodge from magic")] = 0


class MeleeFacts(AttackFacts):
    revealed: Annotated[bool, Source.SHEET] = False


def melee(activity: str, facts: MeleeFacts, tables: ThrowTables, dice: Dice) -> Result:
    if facts.revealed:
        raise Refused("Revealed by the last attack. Hide again first.")
    ladder = ladder_of(activity, tables)
    check = make_throw(facts, tables, dice, ladder)
    outcome = band_of(check.total, ladder)
    rung = [band.outcome for band in ladder].index(outcome)
    head_on = activity == BY_SURPRISE
    if rung:
        lost = min(facts.defender_dodge, tables.throws.dodge_lost[activity][rung - 1])
    else:
        lost = 0 if head_on else facts.defender_dodge
    bonus = 0 if rung else max(0, tables.throws.bonus_below[activity] - check.total)
    to_hit = bonus // tables.throws.per_point_to_hit + lost // tables.throws.per_point_to_hit
    return Result(
        outcome == SUCCESS,
        outcome,
        (check,),
        consequences=(SetState(REVEALED), *experience(activity, outcome)),
        details={
            "throw": check.total,
            "free_attack": rung <= 1 and not head_on,
            "attack_bonus": bonus,
            "dodge": facts.defender_dodge - lost + facts.magic_dodge,
            "to_hit": to_hit,
        },
        ladder=ladder,
        # After the worst failure an ordinary round begins, and the throw has won no attack.
        follow_up=None if rung == len(ladder) - 1 else FollowUp("attack", {"edge": to_hit, "missile": False}),
    )


class SnipeFacts(AttackFacts):
    in_melee: Annotated[bool, Source.PLAYER, Field(title="The target is already in melee")] = False


def snipe(facts: SnipeFacts, tables: ThrowTables, dice: Dice) -> Result:
    ladder = ladder_of("snipe", tables)
    check = make_throw(facts, tables, dice, ladder)
    outcome = band_of(check.total, ladder)
    lost = min(facts.defender_dodge, max(0, -check.total))
    to_hit = lost // tables.throws.per_point_to_hit
    return Result(
        outcome == SUCCESS,
        outcome,
        (check,),
        consequences=(SetState(HIDDEN, on=False), *experience("snipe", outcome)),
        details={
            "throw": check.total,
            "free_attack": outcome == SUCCESS and not facts.in_melee,
            "dodge": facts.defender_dodge - lost + facts.magic_dodge,
            "to_hit": to_hit,
        },
        ladder=ladder,
        follow_up=FollowUp("attack", {"edge": to_hit, "missile": True}),
    )


def _melee_action(activity: str, told: Words) -> Action[MeleeFacts, ThrowTables]:
    def from_sheet(sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return own_skill(activity)(sheet, chosen) | {"revealed": bool(sheet.marks.get(REVEALED))}

    return Action(
        activity,
        MeleeFacts,
        partial(melee, activity),
        told,
        from_sheet=from_sheet,
        group=GROUP,
        candid=True,
        confronts=True,
    )


ATTACKS = (
    _melee_action("attack_from_behind", words.FROM_BEHIND),
    _melee_action("attack_from_side", words.FROM_SIDE),
    _melee_action(BY_SURPRISE, words.BY_SURPRISE),
    Action(
        "snipe",
        SnipeFacts,
        snipe,
        words.SNIPE,
        from_sheet=own_skill("snipe"),
        group=GROUP,
        candid=True,
        confronts=True,
    ),
)
