from typing import Annotated

from pydantic import Field

from rules.actions import Action, Outcome, Words
from rules.classic.facts import Classed, intelligence
from rules.classic.tables import ClassicTables
from rules.dice import Dice, roll_many, total_of
from rules.errors import Refused
from rules.odds import Odds, odds_of
from rules.results import Check, Result, nonzero

WORDS = Words(
    "Roll to Advance",
    "One roll after each session. If it falls short, each banked XP buys +1.",
    {
        "advanced": Outcome("Level {new_level}!", "{name} advances on the dice alone.", "good"),
        "advanced_with_xp": Outcome(
            "Level {new_level}!", "{name} spends {shortfall} XP, and advances.", "good"
        ),
        "double_one": Outcome("Double 1", "{name} stays at level {new_level}.", "dire"),
        "stayed": Outcome("Short by {shortfall}", "{name} stays at level {new_level}.", "bad"),
    },
    labels={"advanced": "A new level", "advanced_with_xp": "A level bought with XP", "stayed": "Short"},
    in_general={
        "advanced_with_xp": "{name} spends the shortfall in XP, and advances.",
        "double_one": "{name} stays at their level, whatever is banked.",
        "stayed": "{name} stays at their level, and keeps their XP.",
    },
)


class AdvanceFacts(Classed):
    # Quarters are exact in binary floating point.
    xp: Annotated[float, Field(ge=0, le=1_000_000, multiple_of=0.25)] = 0
    spend: bool = False


def advance(facts: AdvanceFacts, tables: ClassicTables, dice: Dice) -> Result:
    character_class = tables.character_class(facts.character_class, facts.level)
    if facts.level == character_class.max_level:
        raise Refused(f"Level {facts.level} is the top for the {facts.character_class} class.")
    check = Check(roll_many(dice, 2, 6), nonzero(intelligence(facts, tables)), character_class.advance_on)
    shortfall = max(0, character_class.advance_on - check.total)
    if tables.double_one_stays and total_of(check.dice) == 2:
        if facts.spend:
            raise Refused("No XP can buy up a double 1.")
        unbuyable = {
            "shortfall": max(1, shortfall),
            "xp_left": facts.xp,
            "new_level": facts.level,
            "final": True,
        }
        return Result(False, "double_one", (check,), details=unbuyable)
    spent = shortfall if facts.spend else 0
    if spent > facts.xp:
        raise Refused(f"Short by {shortfall}, with only {facts.xp:g} XP banked.")
    gained = spent == shortfall
    outcome = "advanced_with_xp" if spent else "advanced" if gained else "stayed"
    details = {"shortfall": shortfall, "xp_left": facts.xp - spent, "new_level": facts.level + gained}
    return Result(gained, outcome, (check,), details=details)


def _odds_of_the_roll_alone(facts: AdvanceFacts, tables: ClassicTables) -> Odds:
    unspent = facts.model_copy(update={"spend": False})
    return odds_of(lambda dice: advance(unspent, tables, dice))


ADVANCE = Action("advance", AdvanceFacts, advance, WORDS, compose_odds=_odds_of_the_roll_alone)
