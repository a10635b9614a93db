"""What anyone may have to do: test an ability, force a door, fall, or make a first impression."""

from typing import Annotated

from pydantic import Field

from rules.actions import Action, Outcome, Way, Words
from rules.classic.facts import Abled
from rules.classic.tables import Ability, ClassicTables
from rules.consequences import Hurt
from rules.dice import Dice, roll_many
from rules.facts import Facts, Options, Source
from rules.measures import ABILITIES
from rules.results import Band, Check, Modifier, Result, band_of, nonzero
from rules.tables import Visibility, row_from

GROUP = "Saves and checks"


class AbilityFacts(Abled):
    ability: Annotated[Ability, Source.PLAYER, Options(ABILITIES), Field(title="Ability")] = "str"


def ability_check(facts: AbilityFacts, tables: ClassicTables, dice: Dice) -> Result:
    score, die = facts.score(facts.ability), dice.roll(20)
    if tables.ability_targets:
        bonus = Modifier(tables.ability_modifiers[score], ABILITIES[facts.ability])
        check = Check((die,), nonzero(bonus, facts.situation), row_from(tables.ability_targets, facts.level))
        passed = check.meets_target
    else:
        check = Check((die,), (facts.situation,), score + facts.modifier, roll_under=True, on_target=True)
        passed = die.face == 1 or (die.face != 20 and check.meets_target)
    return Result(passed, "passed" if passed else "failed", (check,))


def force_door(facts: Abled, tables: ClassicTables, dice: Dice) -> Result:
    in_six = row_from(tables.by_score, facts.strength).doors_in_6 + facts.modifier
    check = Check((dice.roll(6),), (facts.situation,), in_six, roll_under=True, on_target=True)
    return Result(check.meets_target, "forced" if check.meets_target else "stuck", (check,))


class FallFacts(Facts):
    height_ft: Annotated[int, Source.PLAYER, Field(ge=1, le=5000, title="Height in feet")] = 10


def fall(facts: FallFacts, tables: ClassicTables, dice: Dice) -> Result:
    rule = tables.falling
    count = min((facts.height_ft + 10 - rule.first_die_at_ft) // 10, rule.most_dice)
    if not count:
        return Result(True, "unhurt", details={"damage": 0})
    check = Check(roll_many(dice, count, rule.die), (facts.situation,), label="Damage")
    damage = max(1, check.total)
    return Result(False, "hurt", (check,), consequences=(Hurt(damage),), details={"damage": damage})


def reaction_ladder(tables: ClassicTables) -> tuple[Band, ...]:
    lowest_first = sorted(tables.reactions.items(), key=lambda each: each[1])
    return (*(Band(*each) for each in lowest_first), Band("friendly", None))


def reaction(facts: Abled, tables: ClassicTables, dice: Dice) -> Result:
    charm = Modifier(row_from(tables.by_score, facts.charisma).reaction, "Charisma")
    check, ladder = Check(roll_many(dice, 2, 6), nonzero(charm, facts.situation)), reaction_ladder(tables)
    outcome = band_of(check.total, ladder)
    return Result(REACTIONS[outcome].tone == "good", outcome, (check,), ladder=ladder)


REACTIONS = {
    "attacks": Outcome("Attacks", "They fall on {name} at once.", "dire"),
    "hostile": Outcome("Hostile", "They dislike {name}, and may attack.", "bad"),
    "uncertain": Outcome("Uncertain", "They wait to see what {name} does.", "mixed"),
    "willing": Outcome("Willing to talk", "They will hear {name} out.", "good"),
    "friendly": Outcome("Friendly", "They take to {name}.", "good"),
}

ABILITY_CHECK = Action(
    "ability_check",
    AbilityFacts,
    ability_check,
    Words(
        "Ability Check",
        "A d20, for a risky feat that no other rule covers.",
        {
            "passed": Outcome("Passed", "{name} manages it.", "good"),
            "failed": Outcome("Failed", "{name} does not manage it.", "bad"),
        },
        subject="To do what",
    ),
    group=GROUP,
    ways=tuple(Way(name, {"ability": key}, f"{name} check") for key, name in ABILITIES.items()),
)
FORCE_DOOR = Action(
    "force_door",
    Abled,
    force_door,
    Words(
        "Force a Door",
        "A d6, low, by Strength. Each point of modifier is one more in 6.",
        {
            "forced": Outcome("Forced", "The door bursts open.", "good"),
            "stuck": Outcome("Stuck fast", "It holds, and whatever is behind it has heard.", "bad"),
        },
        subject="Which door",
    ),
    group=GROUP,
)
FALL = Action(
    "fall",
    FallFacts,
    fall,
    Words(
        "Falling Damage",
        "A die of damage for every 10 ft. It comes off the sheet at once.",
        {
            "hurt": Outcome("Hurt", "{name} hits the ground, and takes {damage} damage.", "dire"),
            "unhurt": Outcome("Unhurt", "That is too short a drop to harm {name}.", "good"),
        },
        subject="",
        rules=(
            "The first d{falling[die]} comes at {falling[first_die_at_ft]} ft, and another every 10 ft "
            "after that, up to {falling[most_dice]} dice.",
        ),
        in_general={"hurt": "{name} hits the ground, and takes at least 1 damage."},
    ),
    group=GROUP,
    asks_first=True,
    deciding_dice=0,
)
REACTION = Action(
    "reaction",
    Abled,
    reaction,
    Words("Reaction", "2d6 and the Charisma of whoever speaks for the party.", REACTIONS, subject="Whose"),
    Visibility.UNSEEN,
)
