"""A check of the GM's own making, as an action like any other."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Action, AnyAction, Outcome, Words
from rules.dice import Dice, ListedDice, roll_many
from rules.errors import Untrained
from rules.facts import Facts, Source
from rules.house.cells import Path, path_of
from rules.odds import Odds
from rules.reference import Grid
from rules.results import SITUATION, Band, Check, Modifier, Result, band_of, nonzero
from rules.sheets import Sheet
from rules.tables import Grade, HouseCheck, Tables, row_from

CHECK_ID = re.compile(r"house_[1-9][0-9]{0,5}")
MOST_CHECKS = 30
TARGET_LEEWAY = 10
TONES = {"good": "Success", "mixed": "Success, at a cost", "bad": "Failure", "dire": "Disaster"}


class HouseFacts(Facts):
    level: Annotated[int, Source.SHEET, Field(ge=1)] = 1
    score: Annotated[int, Source.SHEET, Field(ge=0, le=100, title="Score")] = 10


def _in_order(check: HouseCheck) -> list[tuple[str, Grade]]:
    """From the worst margin to the best."""
    return sorted(check.grades.items(), key=lambda each: (each[1].low is not None, each[1].low))


def _ladder(check: HouseCheck, target: int) -> tuple[Band, ...]:
    grades = _in_order(check)
    if check.roll_under:
        return tuple(
            Band(key, None if each.low is None else target - each.low) for key, each in reversed(grades)
        )
    return tuple(Band(key, None if each.high is None else target + each.high) for key, each in grades)


def _resolve(
    check: HouseCheck,
    ability: str,
    bonus_of: Callable[[int], int],
    facts: HouseFacts,
    tables: Tables,
    dice: Dice,
) -> Result:
    target, label = row_from(check.targets, facts.level), ""
    bonus = (facts.score if check.whole_score else bonus_of(facts.score)) if check.ability else 0
    if check.roll_under and check.whole_score and check.ability:
        target, bonus, label = target + bonus, 0, f"{ability} {facts.score}"
    # Modifiers move the total, and never the ladder, which would show a hidden one.
    helps = -1 if check.roll_under else 1
    modifiers = nonzero(Modifier(helps * bonus, ability), Modifier(helps * facts.modifier, SITUATION))
    rolled = Check(roll_many(dice, check.dice, check.sides), modifiers, target, check.roll_under, label=label)
    ladder = _ladder(check, target)
    outcome = band_of(rolled.total, ladder)
    return Result(check.grades[outcome].succeeds, outcome, (rolled,), ladder=ladder)


@lru_cache(maxsize=64)
def _ways_up_to(dice: int, sides: int) -> tuple[int, ...]:
    """In how many ways the dice come to each total from 0, or less."""
    ways = [1] * (dice * sides + 1)
    for _ in range(dice):
        ways = [sum(ways[max(0, total - sides) : total]) for total in range(len(ways))]
    return tuple(ways)


def _odds(
    check: HouseCheck,
    resolve: Callable[[HouseFacts, Tables, Dice], Result],
    facts: HouseFacts,
    tables: Tables,
) -> Odds:
    """Only the total matters, so one result's ladder is enough. A GM's screen may need hundreds of these."""
    example = resolve(facts, tables, ListedDice([1] * check.dice))
    ways, bonus = _ways_up_to(check.dice, check.sides), example.checks[0].bonus
    edges = (band.up_to - bonus for band in example.ladder if band.up_to is not None)
    running = [0, *(ways[min(max(edge, 0), len(ways) - 1)] for edge in edges), ways[-1]]
    outcomes = {
        band.outcome: Fraction(high - low, ways[-1])
        for band, (low, high) in zip(example.ladder, pairwise(running), strict=True)
        if high > low
    }
    success = sum((chance for key, chance in outcomes.items() if check.grades[key].succeeds), Fraction())
    return Odds(success, outcomes, example, example)


def action_for(check_id: str, check: HouseCheck, ability: str, bonus_of: Callable[[int], int]) -> AnyAction:
    """`ability` is the name of the one that it uses."""

    def from_sheet(sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, int]:
        if check.only_for and sheet.traits.get("class") not in check.only_for:
            raise Untrained(f"{check.name} is only for: {', '.join(check.only_for)}.")
        return {"score": sheet.traits[check.ability]} if check.ability else {}

    outcomes = {key: Outcome(each.headline, each.sentence, each.tone) for key, each in _in_order(check)}
    direction = "at or under" if check.roll_under else "at or over"
    helped = (
        f", helped by {'the whole' if check.whole_score else 'the modifier of'} {ability}" if ability else ""
    )
    who = f" Only for: {', '.join(check.only_for)}." if check.only_for else ""
    how = f"A house rule: {check.dice}d{check.sides}, {direction} the target{helped}.{who}"
    words = Words(
        check.name, check.summary or how, outcomes, rules=(how,) * bool(check.summary), literal=True
    )
    resolve = partial(_resolve, check, ability, bonus_of)
    odds = partial(_odds, check, resolve)
    return Action(check_id, HouseFacts, resolve, words, check.seen, from_sheet=from_sheet, compose_odds=odds)


def _minus(number: int) -> str:
    return str(number).replace("-", "−")


def span_of(grade: Grade) -> str:
    if grade.low is None or grade.high is None:
        span = f"{grade.high:+} or worse" if grade.low is None else f"{grade.low:+} or better"
    else:
        span = f"{grade.low:+}" if grade.low == grade.high else f"{grade.low:+} to {grade.high:+}"
    return span.replace("-", "−").replace("+0", "0")


def parts_of(check: HouseCheck, ability: str) -> dict[str, str]:
    """Everything about it in words, to set beside another version of it."""
    targets = (
        f"{_minus(target)}{' or less' if check.roll_under else '+'}{f' from level {level}' * (level > 1)}"
        for level, target in sorted(check.targets.items())
    )
    outcomes = (
        f"{each.headline} ({span_of(each)}, {TONES[each.tone].lower()})" for _, each in _in_order(check)
    )
    return {
        "name": check.name,
        "what it is for": check.summary or "not said",
        "dice": f"{check.dice}d{check.sides}",
        "ability": f"{ability} {'score' if check.whole_score else 'modifier'}" if ability else "none",
        "target": ", ".join(targets),
        "only for": ", ".join(check.only_for) or "anyone",
        "who sees it": check.seen.value,
        "outcomes": ", ".join(outcomes),
        "what happens": " ".join(filter(None, (each.sentence for _, each in _in_order(check)))) or "not said",
    }


def grids_for(check: HouseCheck) -> list[Grid]:
    levels = sorted(check.targets)
    return [
        Grid(
            f"{check.name}: targets",
            ["From level", *map(str, levels)],
            [["Target", *map(check.targets.get, levels)]],
        ),
        Grid(
            f"{check.name}: outcomes",
            ["Beats the target by", "Outcome"],
            [[span_of(grade), grade.headline] for _, grade in _in_order(check)],
        ),
    ]


def faults_in(check: HouseCheck) -> Iterator[tuple[Path, str]]:
    """Every margin must have one outcome, and only one."""
    if 1 not in check.targets:
        yield ("targets", "1"), "Level 1 needs a target."
    leeway = 100 if check.whole_score and check.ability else TARGET_LEEWAY
    least, most = check.dice - leeway, check.dice * check.sides + leeway
    for level, target in check.targets.items():
        if not least <= target <= most:
            yield path_of("targets", level), f"{check.dice}d{check.sides} cannot come near that."
    grades = _in_order(check)
    for key, grade in grades:
        if grade.low is not None and grade.high is not None and grade.low > grade.high:
            yield ("grades", key, "high"), f"That is below where it starts, at {_minus(grade.low)}."
            return
    if grades[0][1].low is not None:
        yield ("grades", grades[0][0], "low"), "A gap: nothing covers less than this. Leave it blank."
    for (_, below), (key, grade) in pairwise(grades):
        if below.high is None or grade.low is None or grade.low <= below.high:
            yield ("grades", key, "low"), f"This overlaps “{below.headline}”."
        elif grade.low > below.high + 1:
            yield (
                ("grades", key, "low"),
                f"A gap: nothing covers {_minus(below.high + 1)}, after “{below.headline}”.",
            )
    if grades[-1][1].high is not None:
        yield ("grades", grades[-1][0], "high"), "A gap: nothing covers more than this. Leave it blank."
