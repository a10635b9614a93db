"""Sneaking, hiding, listening, and the blow that follows."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.actions import Action
from rules.bx import words
from rules.bx.facts import Adventurer, ArmourClass
from rules.bx.rolls import (
    any_met,
    is_double_one,
    is_thief,
    ladder_roll,
    passes,
    require_thief,
    skill_roll,
)
from rules.bx.tables import BXTables
from rules.classic import attack
from rules.classic.facts import dexterity
from rules.classic.gear import stats_in_use
from rules.dice import Dice
from rules.errors import Untrained
from rules.facts import Options, Source
from rules.results import Check, Modifier, Result
from rules.sheets import Sheet
from rules.tables import Visibility


class SneakFacts(Adventurer):
    metal_armour: Annotated[bool, Source.SHEET] = False
    noisy_surface: Annotated[bool, Source.PLAYER, Field(title="Noisy surface")] = False
    listener_in_6: Annotated[int, Source.GM, Field(ge=0, le=5, title="Listener’s hearing, in 6")] = 1
    extra_steps: Annotated[int, Source.GM, Field(ge=-20, le=20, title="Steps easier to hear")] = 0


def move_silently(facts: SneakFacts, tables: BXTables, dice: Dice) -> Result:
    own: tuple[Check, ...] = ()
    if is_thief(facts, tables):
        check = skill_roll("move_silently", facts, tables, dice)
        own = (check,)
        if passes(check):
            return Result(True, "silent", own)
        if is_double_one(check):
            return Result(False, "heard", own)
    step = facts.listener_in_6 + facts.metal_armour + facts.noisy_surface + facts.extra_steps
    listener = ladder_roll(step, dice, label="The listener", secret=True)
    return Result(False, "heard" if any_met(listener) else "quiet", own + listener)


def _armour_worn(sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, bool]:
    return {"metal_armour": any(armour.metal for armour in stats_in_use(sheet, "armour"))}


class HideFacts(Adventurer):
    light: Annotated[
        Literal["shadow", "darkness"],
        Source.PLAYER,
        Options({"shadow": "Half-lit shadow", "darkness": "Darkness"}),
        Field(title="Light"),
    ] = "shadow"
    in_woods: Annotated[bool, Source.PLAYER, Field(title="In woods or undergrowth (halflings)")] = False
    seen_entering: Annotated[bool, Source.GM, Field(title="Seen going into the dark")] = False


def hide_in_shadows(facts: HideFacts, tables: BXTables, dice: Dice) -> Result:
    if not is_thief(facts, tables):
        return _hide_as_halfling(facts, tables, dice)
    check = skill_roll("hide_in_shadows", facts, tables, dice)
    if passes(check):
        return Result(True, "unseen", (check,))
    covered = facts.light == "darkness" and not facts.seen_entering and not is_double_one(check)
    return Result(False, "hidden_in_darkness" if covered else "seen", (check,))


def _hide_as_halfling(facts: HideFacts, tables: BXTables, dice: Dice) -> Result:
    if tables.kin_of(facts.character_class) != "halfling":
        raise Untrained("Only a thief or a halfling can hide in shadows. Anyone can hide out of view.")
    at_most, sides = (
        (tables.halfling_hides_in_woods, 100) if facts.in_woods else (tables.halfling_hides_in_6, 6)
    )
    check = Check((dice.roll(sides),), target=at_most, roll_under=True)
    return Result(check.meets_target, "unseen" if check.meets_target else "seen", (check,))


class ListenFacts(Adventurer):
    great_helm: Annotated[bool, Source.PLAYER, Field(title="Wearing a great helm")] = False


def hear_noise(facts: ListenFacts, tables: BXTables, dice: Dice) -> Result:
    by_level = tables.percentile_at if tables.percentile_thief else tables.thief_at
    ears = by_level(facts.level) if is_thief(facts, tables) else tables.classes[facts.character_class]
    checks = ladder_roll(ears.hear_noise_in_6 - facts.great_helm + facts.modifier, dice)
    return Result(any_met(checks), "heard" if any_met(checks) else "nothing", checks)


def _helm_worn(sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, bool]:
    return {"great_helm": bool(sheet.in_use("great_helm"))}


class BackstabFacts(attack.Armed, Adventurer):
    armour_class: ArmourClass = 9


def backstab(facts: BackstabFacts, tables: BXTables, dice: Dice) -> Result:
    require_thief(facts, tables, "backstab")
    from_behind = Modifier(tables.from_behind, "From behind")
    return attack.attack(
        facts, tables, dice, from_behind, dexterity(facts, tables), times=tables.from_behind_times
    )


MOVE_SILENTLY = Action(
    "move_silently", SneakFacts, move_silently, words.MOVE_SILENTLY, Visibility.BLIND, from_sheet=_armour_worn
)
HIDE_IN_SHADOWS = Action("hide_in_shadows", HideFacts, hide_in_shadows, words.HIDE, Visibility.BLIND)
HEAR_NOISE = Action(
    "hear_noise", ListenFacts, hear_noise, words.HEAR_NOISE, Visibility.BLIND, from_sheet=_helm_worn
)
BACKSTAB = Action("backstab", BackstabFacts, backstab, words.BACKSTAB, strikes=True)
