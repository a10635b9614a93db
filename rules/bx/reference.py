from collections.abc import Mapping

from rules.bx.tables import BXTables
from rules.measures import ABILITIES
from rules.reference import Chapter, Grid
from rules.tables import Row


def prime_bonus(tables: BXTables) -> str:
    steps = ", ".join(f"{bonus:+}% from {score}" for score, bonus in sorted(tables.prime_bonuses.items()))
    rule, (first, *_) = tables.two_primes, tables.classes["elf"].prime_requisites
    primes = "; ".join(
        f"{name}, {' and '.join(ABILITIES[each] for each in row.prime_requisites)}"
        for name, row in tables.classes.items()
    )
    bonuses = (
        f"A prime requisite moves the share: {steps}. A class with two gets {rule.percent:+}% when both "
        f"reach {rule.both_from}, or {rule.best_percent:+}% if the first (an elf’s {ABILITIES[first]}) also "
        f"reaches {rule.first_from}. A halfling gets {rule.percent:+}% when either reaches {rule.both_from}, "
        f"and {rule.best_percent:+}% when both do."
    ).replace("-", "−")
    return f"{bonuses} The prime requisites are: {primes}."


def hearing_grid(tables: BXTables) -> Grid:
    rows = [
        [name.capitalize(), "By level" if row.thief_skills else f"{row.hear_noise_in_6} in 6"]
        for name, row in tables.classes.items()
    ]
    return Grid("Hearing", ["Class", "Chance"], rows)


def thief_chapter(tables: BXTables) -> Chapter:
    if tables.percentile_thief:
        columns = ["Level", "Locks", "Traps", "Pockets", "Silently", "Hide", "Climb", "Hear, in 6"]
        return Chapter(
            "The percentile thief",
            [
                "Roll a d100, at or under the table, with no ability modifier. One column finds and "
                "removes traps."
            ],
            [
                "With no 2d6 there is no double 1, so nothing snaps or springs, and a favoured skill "
                "does nothing. Retries, reading languages and reading magic stay as they are on 2d6."
            ],
            [Grid("Thief skills, percent", columns, _rows(tables.percentile))],
        )
    by_wits = "to find traps or to read" if tables.find_traps_on == "int" else "to read"
    return Chapter(
        "The 2d6 thief",
        [
            f"Roll 2d6 and add the Dexterity modifier (Intelligence, {by_wits}). The "
            "target or more succeeds, but double 1 always fails. Each thief favours one skill, "
            "chosen at creation."
        ],
        grids=[
            Grid("Thief skills", ["Level", "Favoured", "Other", "Climb", "Hear, in 6"], _rows(tables.thief))
        ],
    )


def _rows(levels: Mapping[int, Row]) -> list[list[object]]:
    return [[level, *row.model_dump().values()] for level, row in levels.items()]
