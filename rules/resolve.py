"""`tenfoot resolve`: one JSON case in, one JSON result out, for each line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.bx.facts import Adventurer
from rules.catalogue import RULESETS, ruleset_for
from rules.classic.forecast import ForecastFacts, forecast, mean_level
from rules.dice import Dice, ListedDice
from rules.errors import Refused, explain
from rules.facts import Declared

FREE_DICE = "dice"


class Case(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    ruleset: str
    action: str
    given: dict[str, Any] = {}
    dice: list[int] | None = None
    id: Any = None
    expect: Any = None


class FreeRoll(Declared):
    expression: str


class BXForecastFacts(ForecastFacts, Adventurer):
    pass


def resolve(case: Case, dice: Dice) -> dict[str, Any]:
    if case.dice is None:
        return _answer(case, dice)
    listed = ListedDice(case.dice)
    answer = _answer(case, listed)
    listed.finish()
    return answer


def _answer(case: Case, dice: Dice) -> dict[str, Any]:
    if case.ruleset == FREE_DICE:
        return _free_roll(case, dice)
    if case.ruleset not in RULESETS:
        raise Refused(f"Unknown ruleset {case.ruleset!r}. Choose from: {', '.join(RULESETS)}, {FREE_DICE}.")
    if (case.ruleset, case.action) == ("bx", "forecast"):
        return _forecast(case)
    return _action(case, dice)


def _forecast(case: Case) -> dict[str, Any]:
    by_session = forecast(BXForecastFacts.read(case.given), ruleset_for(case.ruleset).tables)
    return {"mean_level": float(round(mean_level(by_session[-1]), 3))}


def _free_roll(case: Case, dice: Dice) -> dict[str, Any]:
    # Imported late, because loading lark and icepool would slow the start of every other kind of case.
    from rules.notation.distribution import chance_of_success
    from rules.notation.rolling import roll
    from rules.notation.syntax import BadNotation, parse

    if case.action != "roll":
        raise Refused(f"The {FREE_DICE} ruleset has no action {case.action!r}.")
    try:
        expression = parse(FreeRoll.read(case.given).expression)
        working = roll(expression, dice)
    except BadNotation as fault:
        raise Refused(f"At character {fault.at + 1}: {fault}") from fault
    chance = chance_of_success(expression)
    return {
        "total": working.total,
        **({"success": working.success} if working.needs else {}),
        **({} if chance is None else {"chance": str(chance)}),
        **({"label": expression.label} if expression.label else {}),
        "dice": [throw.face for piece in working.pieces for throw in piece.throws],
    }


def _action(case: Case, dice: Dice) -> dict[str, Any]:
    rules = ruleset_for(case.ruleset)
    action = rules.action(case.action)
    facts = action.facts.read(case.given)
    result = action.resolve(facts, rules.tables, dice)
    check = result.own_check
    return {
        "outcome": result.outcome,
        "success": result.success,
        **({"total": check.total, "target": check.target} if check else {}),
        **result.details,
        "chance": str(action.odds(facts, rules.tables).success),
        "dice": [die.face for check in result.checks for die in check.dice],
    }


def resolve_lines(lines: Iterable[str], dice: Dice) -> Iterator[str]:
    for line in filter(str.strip, lines):
        try:
            answer = resolve(Case.model_validate_json(line), dice)
        except ValidationError as error:
            answer = {"error": explain(error)}
        except Refused as refusal:
            # A page names a fact by its label. Here it was given by its key.
            cause = refusal.__cause__
            answer = {"error": explain(cause) if isinstance(cause, ValidationError) else str(refusal)}
        yield json.dumps(answer)
