from typing import Annotated

from pydantic import Field

from rules.actions import Action, AnyAction, Outcome, Words
from rules.classic.facts import Classed
from rules.classic.tables import ClassicTables
from rules.dice import Dice, roll_many
from rules.errors import Untrained
from rules.facts import Options, Source
from rules.reference import Grid
from rules.results import ONE_ROUND, Check, Result, nonzero
from rules.tables import row_from

TURNED, DESTROYED, IMMUNE = "T", "D", "-"

OUTCOMES = {
    "turned": Outcome("Turned", "{hit_dice} Hit Dice of them flee from {name}, and at least one.", "good"),
    "destroyed": Outcome("Destroyed", "{hit_dice} Hit Dice of them crumble, and at least one.", "good"),
    "damaged": Outcome(
        "Seared", "{hit_dice} Hit Dice of them take {damage} damage each, and the rest of those flee.", "good"
    ),
    "unmoved": Outcome("Unmoved", "They pay {name} no heed.", "bad"),
}


def _kinds(tables: ClassicTables) -> dict[int, str]:
    return dict(enumerate(tables.turning.undead, 1))


class TurnFacts(Classed):
    character_class: Annotated[str, Source.SHEET, Field(alias="class")] = "cleric"
    undead: Annotated[
        int,
        Source.GM,
        Options(_kinds),
        Field(ge=1, le=9, title="Kind of undead", description="If not the one that its Hit Dice give."),
    ] = 1
    is_undead: Annotated[bool, Source.GM, Field(title="Undead")] = True


def turn_undead(facts: TurnFacts, tables: ClassicTables, dice: Dice) -> Result:
    if not tables.character_class(facts.character_class, facts.level).turns_undead:
        raise Untrained("Only a cleric can turn undead.")
    rule = tables.turning
    row = row_from(rule.needs, facts.level)
    needs = row[min(facts.undead, len(row)) - 1]
    # The dice fall even where they cannot matter, or their absence would tell what the undead are.
    plea = Check(
        roll_many(dice, rule.dice, rule.sides),
        nonzero(facts.situation),
        needs if isinstance(needs, int) else None,
        secret_target=True,
    )
    if not (facts.is_undead and (needs in (TURNED, DESTROYED) or plea.meets_target)):
        return Result(False, "unmoved", (plea,), ONE_ROUND)
    reach = Check(roll_many(dice, rule.affects_d6, 6), label="Hit Dice affected")
    if needs != DESTROYED or not rule.damage_die:
        outcome = "destroyed" if needs == DESTROYED else "turned"
        return Result(True, outcome, (plea, reach), ONE_ROUND, details={"hit_dice": reach.total})
    harm = Check(roll_many(dice, facts.level, rule.damage_die), label="Damage")
    details = {"hit_dice": reach.total, "damage": harm.total}
    return Result(True, "damaged", (plea, reach, harm), ONE_ROUND, details=details)


def turning(tables: ClassicTables) -> AnyAction:
    rule = tables.turning
    fate = (
        f"takes a d{rule.damage_die} for each of the cleric’s levels" if rule.damage_die else "is destroyed"
    )
    words = Words(
        "Turn Undead",
        f"{rule.dice}d{rule.sides} against the table. A success affects {rule.affects_d6}d6 Hit Dice, "
        "the weakest first.",
        OUTCOMES,
        rules=(f"T needs no luck. Nor does D, and what it affects {fate}. A dash cannot be turned.",),
        rulings=(
            "Undead beyond the table’s last column use that column.",
            "A monster that the GM has not marked as undead is unmoved, whatever the dice show.",
        ),
        in_general={
            "turned": "As many Hit Dice as are rolled flee from {name}, and at least one creature.",
            "destroyed": "As many Hit Dice as are rolled crumble, and at least one creature.",
            "damaged": "As many Hit Dice as are rolled take the damage, and those that survive flee.",
        },
        never=("destroyed" if rule.damage_die else "damaged",),
    )
    return Action("turn_undead", TurnFacts, turn_undead, words, deciding_dice=rule.dice, confronts=True)


def turning_grid(tables: ClassicTables) -> Grid:
    rows = [[level, *row] for level, row in tables.turning.needs.items()]
    return Grid("Turning undead", ["Level", *tables.turning.undead], rows)
