"""Questions that reach across rulesets. A campaign's own house rules apply to its own ruleset."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules.bfrpg.ruleset import BFRPG
from rules.bx.ruleset import BX
from rules.catalogue import RULESETS
from rules.classic.forecast import ForecastFacts, forecast
from rules.errors import Refused
from rules.house.editing import HouseRules
from rules.ruleset import AnyRuleset

THIEF_LEVELS = range(1, 15)
# For each: its name, and its action in B/X and in Basic Fantasy.
THIEF_SKILLS = {
    "locks": ("Open Locks", "open_locks", "open_locks"),
    "find": ("Find Traps", "find_traps", "find_traps"),
    "remove": ("Remove Traps", "remove_traps", "disable_trap"),
    "pockets": ("Pick Pockets", "pick_pockets", "pick_pockets"),
    "silently": ("Move Silently", "move_silently", "move_silently"),
    "hide": ("Hide", "hide_in_shadows", "hide"),
    "climb": ("Climb", "climb", "climb"),
    "listen": ("Listen", "hear_noise", "listen"),
}


def thieves(own: HouseRules, *, skill: str, score: int, favoured: bool) -> dict[str, list[Fraction | None]]:
    """The chance at each level. A pocket's owner is of the thief's own level."""
    _, in_bx, in_bfrpg = THIEF_SKILLS[skill]
    ours = dict(own.data) if issubclass(own.ruleset, BX) else {}
    facts: dict[str, Any] = {"dex": score, "int": score}
    bx_facts = facts | ({"favoured": in_bx} if favoured and skill not in ("climb", "listen") else {})
    bfrpg = own.rules if issubclass(own.ruleset, BFRPG) else _supposing("bfrpg", {})
    return {
        "2d6": _by_level(_supposing("bx", ours | {"percentile_thief": False}), in_bx, bx_facts),
        "Percentile": _by_level(_supposing("bx", ours | {"percentile_thief": True}), in_bx, bx_facts),
        "Basic Fantasy": _by_level(bfrpg, in_bfrpg, facts | ({"watched": True} if skill == "hide" else {})),
    }


def _supposing(ruleset: str, house_rules: Mapping[str, Any]) -> AnyRuleset:
    return HouseRules.of(RULESETS[ruleset], house_rules).rules


def _by_level(rules: AnyRuleset, action_id: str, facts: Mapping[str, Any]) -> list[Fraction | None]:
    action = rules.action(action_id)

    def chance(level: int) -> Fraction | None:
        levels = {key: level for key in ("level", "victim_level") if key in action.facts.declared()}
        try:
            return action.odds(action.facts.read({**facts, **levels}), rules.tables).success
        except Refused:
            return None

    return [chance(level) for level in THIEF_LEVELS]


def levels_to_come(rules: AnyRuleset, given: Mapping[str, Any]) -> Sequence[Mapping[int, Fraction]]:
    return forecast(ForecastFacts.read(given), rules.tables)
