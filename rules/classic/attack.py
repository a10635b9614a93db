"""The d20 attack."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.actions import Outcome, Words
from rules.classic.facts import Classed, dexterity, strength
from rules.classic.gear import GearStats
from rules.classic.tables import MIRROR, ClassicTables
from rules.consequences import Blow, UseUp
from rules.dice import Dice
from rules.errors import Refused
from rules.facts import Carried, Options, Source
from rules.results import Check, Modifier, Result, nonzero
from rules.sheets import Gear, Sheet

OUTCOMES = {
    "hit": Outcome("Hit", "{name} strikes for {damage} damage.", "good"),
    "miss": Outcome("Miss", "{name} misses.", "bad"),
}
IN_GENERAL = {"hit": "{name} rolls the weapon’s damage, and does at least 1."}
WORDS = Words(
    "Attack",
    "A d20 against armour class, and the weapon’s damage on a hit.",
    OUTCOMES,
    rules=(
        "Strength adds to a melee attack and to its damage. Dexterity adds to a shot or a throw, and so "
        "does the range: {ranges[medium]:+} at medium range, {ranges[short]:+} at short range, "
        "{ranges[long]:+} at long range. Bare hands do d{unarmed_die}.",
        "A magic weapon adds its bonus to both. With no armour, armour class is {unarmoured}, and a shield "
        "betters it by {shield}.",
    ),
    rulings=(
        "A shot uses up one of its arrows or bolts, if the sheet lists that kind, and an empty pile stops "
        "it. A thrown weapon stays on the sheet.",
    ),
    in_general=IN_GENERAL,
)


def words_with(*rules: str) -> Words:
    return replace(WORDS, rules=(*WORDS.rules, *rules))


class Armed(Classed):
    weapon_die: Annotated[int, Source.PLAYER, Field(ge=2, le=20, title="Weapon’s damage die (sides)")] = 4
    magic: Annotated[int, Source.PLAYER, Field(ge=-10, le=10, title="Weapon’s magic bonus")] = 0
    armour_class: int
    """Each ruleset declares it again, with its own default."""


class AttackFacts(Armed):
    weapon: Annotated[
        int | None, Source.PLAYER, Carried(("weapon",), none="Bare hands"), Field(title="Weapon")
    ] = None
    thrown: Annotated[bool, Source.PLAYER, Field(title="Thrown")] = False
    range: Annotated[
        Literal["short", "medium", "long"],
        Source.PLAYER,
        Options({"short": "Short", "medium": "Medium", "long": "Long"}),
        Field(title="Range"),
    ] = "medium"
    weapon_die: Annotated[int, Source.SHEET, Field(ge=2, le=20, title="Damage die (sides)")] = 6
    magic: Annotated[int, Source.SHEET, Field(ge=-10, le=10)] = 0
    edge: Annotated[int, Source.SHEET] = 0
    missile: Annotated[bool, Source.SHEET] = False
    hurled: Annotated[bool, Source.SHEET] = False
    """As a missile it flies by the strength of an arm, as a dagger or a sling’s stone does."""
    missile_bonus: Annotated[int, Source.SHEET] = 0
    ammunition: Annotated[str, Source.SHEET] = ""


def swing(
    attack_bonus: Modifier, armour_class: int, tables: ClassicTables, dice: Dice, *bonuses: Modifier
) -> Check:
    if tables.ascending:
        bonuses, target = (attack_bonus, *bonuses), armour_class
    else:
        target = MIRROR - attack_bonus.value - armour_class
    return Check((dice.roll(20),), nonzero(*bonuses), target, secret_target=True)


def passes_on_d20(check: Check) -> bool:
    """A natural 20 always does, and a natural 1 never."""
    natural = check.dice[0].face
    return natural == 20 or (natural != 1 and check.meets_target)


def attack(
    facts: Armed, tables: ClassicTables, dice: Dice, *bonuses: Modifier, times: int = 1, missile: bool = False
) -> Result:
    row = tables.character_class(facts.character_class, facts.level).levels[facts.level]
    skill, magic = Modifier(row.attack_bonus, "Attack bonus"), Modifier(facts.magic, "Magic weapon")
    to_hit = swing(skill, facts.armour_class, tables, dice, *bonuses, magic, facts.situation)
    if not passes_on_d20(to_hit):
        return Result(False, "miss", (to_hit,), details={"damage": 0})
    extra = nonzero(magic) if missile else nonzero(strength(facts, tables), magic)
    wound = Check(
        (dice.roll(facts.weapon_die),),
        extra,
        label={1: "Damage", 2: "Damage, before doubling"}.get(times, f"Damage, before × {times}"),
    )
    damage = times * max(1, wound.total)
    return Result(True, "hit", (to_hit, wound), details={"damage": damage}, blow=Blow(damage))


def ordinary_attack(facts: AttackFacts, tables: ClassicTables, dice: Dice) -> Result:
    edge = Modifier(facts.edge, "The throw")
    if not (facts.missile or facts.thrown):
        return attack(facts, tables, dice, strength(facts, tables), edge)
    keen_eye = Modifier(facts.missile_bonus, "A keen eye")
    at_range = Modifier(tables.ranges[facts.range], f"{facts.range.capitalize()} range")
    by_arm = tables.strength_helps_throws and (facts.hurled or not facts.missile)
    shot = attack(facts, tables, dice, dexterity(facts, tables), keen_eye, at_range, edge, missile=not by_arm)
    return replace(shot, costs=(UseUp(facts.ammunition),) if facts.ammunition else ())


def _first_suited(sheet: Sheet, *, missile: bool | None) -> Gear | None:
    """The one in hand if it suits, or else the first that does. Any can be thrown."""
    weapons = sorted(sheet.carried("weapon"), key=lambda item: not item.equipped)
    suited = [item for item in weapons if GearStats.read(item.stats).melee != missile]
    return next(iter(suited or (weapons if missile else ())), None)


def weapon_to_hand(tables: ClassicTables, sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, int]:
    """For a blow from behind, which is struck bare-handed by someone with only a bow."""
    item = _first_suited(sheet, missile=False)
    if item is None:
        return {"weapon_die": tables.unarmed_die}
    stats = GearStats.read(item.stats)
    return {"weapon_die": stats.damage_die, "magic": stats.magic}


def weapon_chosen(sheet: Sheet, chosen: Mapping[str, Any], tables: ClassicTables) -> dict[str, Any]:
    if "weapon" in chosen:
        item = sheet.item(chosen["weapon"])
    else:
        item = _first_suited(sheet, missile=chosen.get("missile"))
    if item is None:
        return {"weapon_die": tables.unarmed_die}
    stats, fired = GearStats.read(item.stats), tables.ammunition.get(item.tag, "")
    pile = next((each for each in sheet.gear if fired and each.tag == fired), None)
    if pile and not sheet.count(fired):
        raise Refused(f"None left: {pile.name}.", field="weapon")
    return {
        "weapon": item.id,
        "weapon_die": stats.damage_die,
        "magic": stats.magic,
        "missile": not stats.melee,
        "hurled": stats.melee or item.tag == "sling",
        "ammunition": fired if pile else "",
    }
