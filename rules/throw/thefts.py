"""The three ways to steal."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Annotated, Any, Literal

from pydantic import Field

from rules import gear_phrases
from rules.actions import Action
from rules.consequences import FollowUp, Take
from rules.dice import Dice
from rules.errors import Refused
from rules.facts import Options, Source
from rules.odds import Odds, odds_of
from rules.results import Result, band_of
from rules.sheets import Sheet
from rules.tables import Visibility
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
    weighed_down,
)

UNNOTICED = (SUCCESS, "failure_1")
NOTICED_TOO_LATE = "failure_2"
_WITH_NOTHING = {SUCCESS: "failure_1", NOTICED_TOO_LATE: "failure_3"}
"""For a pickpocket who takes nothing: the outcome that is as much noticed, but gains no goods."""
_BLADES = tuple(gear_phrases.stems("dagger knife sword blade razor scimitar stiletto dirk"))


def _theft(activity: str, result: Result, *, taken: bool) -> Result:
    return replace(
        result,
        consequences=(*([Take()] if taken else []), *experience(activity, result.outcome)),
        details={**result.details, "detected": result.outcome not in UNNOTICED, "taken": taken},
    )


class PocketFacts(ThrowFacts):
    weight: Annotated[int, Source.SHEET, Field(ge=0, le=100_000)] = 0
    takes_nothing: Annotated[bool, Source.SHEET] = False


def pickpocket(facts: PocketFacts, tables: ThrowTables, dice: Dice) -> Result:
    ladder = ladder_of("pickpocket", tables)
    first = make_throw(facts, tables, dice, ladder)
    check = weighed_down(first, facts.weight) if first.meets_target else first
    outcome = band_of(check.total, ladder)
    if facts.takes_nothing:
        outcome, ladder = _WITH_NOTHING.get(outcome, outcome), ()
    result = Result(outcome == SUCCESS, outcome, (check,), details={"throw": first.total}, ladder=ladder)
    return _theft("pickpocket", result, taken=outcome in (SUCCESS, NOTICED_TOO_LATE))


class PurseFacts(ThrowFacts):
    inches: Annotated[int, Source.PLAYER, Field(ge=1, le=100, title="Length of the cut, in inches")] = 1
    weight: Annotated[int, Source.PLAYER, Field(ge=0, le=100_000, title="Weight to grab")] = 15
    has_blade: Annotated[bool, Source.PLAYER, Field(title="With a blade")] = True


def _stage(stage: Literal["cut", "grab"], facts: PurseFacts, tables: ThrowTables, dice: Dice) -> Result:
    if not facts.has_blade:
        raise Refused("Cutting a purse needs a blade.", field="has_blade")
    ladder, throws = ladder_of("cutpurse", tables), tables.throws
    check = make_throw(facts, tables, dice, ladder, label=f"The {stage}")
    steps = ceil((throws.bands["cutpurse"][0] + 1 - check.total) / throws.per_inch)
    too_much = facts.inches > steps if stage == "cut" else facts.weight > steps * throws.weight_per_inch
    overreached = check.meets_target and too_much
    outcome = NOTICED_TOO_LATE if overreached else band_of(check.total, ladder)
    details = {"throw": check.total, "stage": stage, "overreached": overreached}
    return Result(outcome == SUCCESS, outcome, (check,), details=details, ladder=ladder)


def cutpurse(facts: PurseFacts, tables: ThrowTables, dice: Dice) -> Result:
    cut = _stage("cut", facts, tables, dice)
    if not cut.success:
        return _theft("cutpurse", cut, taken=False)
    grab = _stage("grab", facts, tables, dice)
    both = replace(grab, checks=cut.checks + grab.checks)
    return _theft("cutpurse", both, taken=grab.outcome in (SUCCESS, NOTICED_TOO_LATE))


def _odds_of_both_throws(facts: PurseFacts, tables: ThrowTables) -> Odds:
    cut = odds_of(lambda dice: _stage("cut", facts, tables, dice))
    grab = odds_of(lambda dice: _stage("grab", facts, tables, dice))
    outcomes = {outcome: chance for outcome, chance in cut.outcomes.items() if outcome != SUCCESS}
    for outcome, chance in grab.outcomes.items() if cut.success else ():
        outcomes[outcome] = outcomes.get(outcome, Fraction()) + cut.success * chance
    both = replace(grab.example, checks=cut.example.checks + grab.example.checks)
    return Odds(cut.success * grab.success, outcomes, cut.example, both)


def _skill_and_blade(sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, Any]:
    names = (name for item in sheet.gear if item.quantity for name in (item.name, item.tag))
    has_blade = any(gear_phrases.read(name).noun.endswith(_BLADES) for name in names)
    return own_skill("cutpurse")(sheet, chosen) | {"has_blade": has_blade}


SIZES = {0: "Small", 1: "Medium", 2: "Large", 3: "Man-sized"} | {2 + men: f"{men} men" for men in range(2, 9)}


class FilchFacts(ThrowFacts):
    size: Annotated[int, Source.PLAYER, Options(SIZES), Field(ge=0, le=100, title="Size")] = 0


def _in_plain_sight(facts: FilchFacts, tables: ThrowTables, dice: Dice) -> Result:
    ladder = ladder_of("filch", tables, shift=tables.throws.per_size * facts.size)
    check = make_throw(facts, tables, dice, ladder)
    outcome = band_of(check.total, ladder)
    plus = experience("filch", outcome)
    return Result(outcome == SUCCESS, outcome, (check,), None, plus, {"throw": check.total}, ladder)


def filch(facts: FilchFacts, tables: ThrowTables, dice: Dice) -> Result:
    result = _in_plain_sight(facts, tables, dice)
    if not result.success:
        return result
    swap = FollowUp("substitute", {"size": facts.size})
    return replace(result, consequences=(Take(), *result.consequences), follow_up=swap)


FILCH = Action(
    "filch",
    FilchFacts,
    filch,
    words.FILCH,
    Visibility.VEILED,
    from_sheet=own_skill("filch"),
    group=GROUP,
    asks_first=True,
    needs_subject=True,
    goods="subject",
)
SUBSTITUTE = replace(FILCH, id="substitute", resolve=_in_plain_sight, words=words.SUBSTITUTE, goods=None)
THEFTS = (
    Action(
        "pickpocket",
        PocketFacts,
        pickpocket,
        words.PICKPOCKET,
        Visibility.BLIND,
        from_sheet=own_skill("pickpocket"),
        group=GROUP,
        goods="chosen",
    ),
    Action(
        "cutpurse",
        PurseFacts,
        cutpurse,
        words.CUTPURSE,
        Visibility.VEILED,
        from_sheet=_skill_and_blade,
        compose_odds=_odds_of_both_throws,
        group=GROUP,
        asks_first=True,
        goods="listed",
    ),
    FILCH,
)
