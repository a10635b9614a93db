"""Moving, listening, climbing, hiding, and the blow from the shadows."""

from dataclasses import replace
from math import ceil
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Way
from rules.bfrpg import words
from rules.bfrpg.facts import HIDDEN, ArmourClass, Paced, Rogue
from rules.bfrpg.pace import BOTH_PACES, Try, attempt, require_rogue, roll_unless
from rules.bfrpg.tables import BFRPGTables
from rules.classic.attack import Armed, attack
from rules.classic.facts import strength
from rules.consequences import FollowUp, SetState
from rules.dice import Dice
from rules.errors import Refused, Untrained
from rules.facts import Facts, Source
from rules.results import ONE_ROUND, Check, Modifier, Result, percentile
from rules.tables import Visibility


class SneakFacts(Paced):
    smooth_floor: Annotated[bool, Source.PLAYER, Field(title="Smooth floor")] = True


def move_silently(facts: SneakFacts, tables: BFRPGTables, dice: Dice) -> Result:
    tried = attempt("move_silently", facts, tables, dice, care_is_enough=facts.smooth_floor)
    return tried.ending("silent" if tried.passed else "heard")


def listen(facts: Rogue, tables: BFRPGTables, dice: Dice) -> Result:
    tried = attempt("listen", facts, tables, dice)
    return tried.ending("heard" if tried.passed else "nothing")


class ClimbFacts(Paced):
    distance_ft: Annotated[int, Source.PLAYER, Field(ge=1, le=1000, title="Distance in feet")] = 40


def climb(facts: ClimbFacts, tables: BFRPGTables, dice: Dice) -> Result:
    tried = attempt("climb_walls", facts, tables, dice)
    if tried.passed:
        return replace(tried.ending("climbed"), details={"distance_ft": facts.distance_ft})
    sides = ceil(facts.distance_ft / 10)
    how_far = (Check((dice.roll(sides),), label="How far up, in tens of feet"),) if sides > 1 else ()
    fell_from = min(10 * (how_far[0].total if how_far else 1), facts.distance_ft)
    details, drop = {"fell_from_ft": fell_from}, FollowUp("fall", {"height_ft": fell_from})
    return Result(False, "fell", tried.checks + how_far, tried.time, details=details, follow_up=drop)


class HideFacts(Rogue):
    watched: Annotated[bool, Source.PLAYER, Field(title="Someone is aware of you")] = False
    shadow: Annotated[bool, Source.PLAYER, Field(title="There is a real shadow")] = True


def hide(facts: HideFacts, tables: BFRPGTables, dice: Dice) -> Result:
    require_rogue(facts, tables)
    if not facts.shadow:
        raise Refused("Hiding needs a real shadow, big enough to stand in.", field="shadow")
    tried = Try(roll_unless(not facts.watched, "hide", facts, tables, dice), ONE_ROUND)
    result = tried.ending("hidden" if tried.passed else "exposed", SetState(HIDDEN, tried.passed))
    return replace(result, details={"ac_bonus": tables.hidden_armour_bonus * tried.passed})


class StillFacts(Facts):
    race: Annotated[str, Source.SHEET] = "halfling"
    in_forest: Annotated[bool, Source.PLAYER, Field(title="In a forest")] = False


def keep_still(facts: StillFacts, tables: BFRPGTables, dice: Dice) -> Result:
    race = tables.races.get(facts.race)
    if not (race and (race.hide_elsewhere or race.hide_in_forest)):
        raise Untrained("Only a halfling can vanish by keeping still.")
    check = percentile(dice, race.hide_in_forest if facts.in_forest else race.hide_elsewhere, facts.situation)
    return Result(check.meets_target, "unnoticed" if check.meets_target else "noticed", (check,))


class SneakAttackFacts(Armed, Rogue):
    armour_class: ArmourClass = 11


def sneak_attack(facts: SneakAttackFacts, tables: BFRPGTables, dice: Dice) -> Result:
    require_rogue(facts, tables)
    result = attack(
        facts,
        tables,
        dice,
        strength(facts, tables),
        Modifier(tables.from_behind, "From behind"),
        times=tables.from_behind_times,
    )
    return replace(result, consequences=(SetState(HIDDEN, on=False),))


MOVE_SILENTLY = Action("move_silently", SneakFacts, move_silently, words.MOVE_SILENTLY, ways=BOTH_PACES)
LISTEN = Action("listen", Paced, listen, words.LISTEN, Visibility.BLIND, ways=BOTH_PACES)
NOTICE_SOUNDS = Action("notice_sounds", Rogue, listen, words.NOTICE_SOUNDS, Visibility.UNSEEN)
CLIMB = Action("climb", ClimbFacts, climb, words.CLIMB, ways=BOTH_PACES)
HIDE = Action(
    "hide",
    HideFacts,
    hide,
    words.HIDE,
    ways=(Way("Unwatched", {"watched": False}), Way("Watched", {"watched": True})),
)
KEEP_STILL = Action("keep_still", StillFacts, keep_still, words.KEEP_STILL, Visibility.BLIND)
SNEAK_ATTACK = Action("sneak_attack", SneakAttackFacts, sneak_attack, words.SNEAK_ATTACK, strikes=True)
