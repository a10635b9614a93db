"""Buying, selling, healing and repair. A skill decides each of them, with no dice."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.actions import Action
from rules.consequences import Alter, Detail, Earn, Gain, Heal, Lose
from rules.dice import Dice
from rules.errors import Refused
from rules.facts import Carried, Options, Source
from rules.results import Result
from rules.sheets import Gear, Sheet
from rules.wasteland import words
from rules.wasteland.facts import KINDS, GearStats, Skilled, WeaponSkill, labelled
from rules.wasteland.tables import Barter, WastelandTables

Value = Annotated[int, Field(ge=0, le=1_000_000)]
Durability = Annotated[int, Source.SHEET, Field(ge=0, le=100)]


class TradeFacts(Skilled):
    value: Value = 0
    barter: Annotated[Barter | None, Source.SHEET] = None
    """Left out, it is the campaign's choice."""


def _price(percent: int, facts: TradeFacts, tables: WastelandTables) -> Fraction:
    percent = {"rounded": (percent + 5) // 10 * 10, "exact": percent, "off": 100}[
        facts.barter or tables.barter
    ]
    return Fraction(facts.value * percent, 100)


def _trader(sheet: Sheet) -> dict[str, Any]:
    """On a sheet `barter` is the skill, which must not be taken for the fact of that name."""
    return {"skill": sheet.traits["barter"], "barter": None}


class BuyFacts(TradeFacts):
    value: Annotated[Value, Source.PLAYER, Field(title="Its value in caps")] = 0
    kind: Annotated[
        Literal["weapon", "armour", "aid", "gear"],
        Source.PLAYER,
        Options({key: kind.label for key, kind in KINDS.items()}),
        Field(title="Kind"),
    ] = "gear"
    power: Annotated[
        int | None, Source.PLAYER, Field(ge=0, le=10_000, title="Its damage, resistance or healing")
    ] = None
    weapon_skill: Annotated[
        WeaponSkill | None, Source.PLAYER, labelled(WeaponSkill), Field(title="A weapon’s skill")
    ] = None
    ammunition: Annotated[
        int | None, Source.PLAYER, Field(ge=0, le=100_000, title="Its ammunition, if any")
    ] = None
    caps: Annotated[int | None, Source.SHEET] = None


def buy(facts: BuyFacts, tables: WastelandTables, dice: Dice) -> Result:
    if facts.caps is not None and not facts.value:
        raise Refused("Give an item’s value to see its price.", field="value")
    price = ceil(_price(tables.asking_percent - facts.skill, facts, tables))
    if facts.caps is not None and price > facts.caps:
        raise Refused(f"That would cost {price:,} caps, with only {facts.caps:,} to hand.", field="value")
    return Result(True, "bought", (), None, (Earn(-price), _bought(facts)), {"price": price})


def _bought(facts: BuyFacts) -> Gain:
    kind = "weapon" if facts.kind == "gear" and _is_armed(facts) else facts.kind
    if facts.caps is not None:  # Without a buyer, only the price is asked.
        _require_a_place_for_each_figure(facts, kind)
    given: dict[str, Detail] = dict.fromkeys(("damage", "resistance", "heals"), facts.power)
    given |= {"value": facts.value, "weapon_skill": facts.weapon_skill, "ammunition": facts.ammunition}
    return Gain(kind, {key: given[key] for key in KINDS[kind].stats if given.get(key) is not None})


def _is_armed(facts: BuyFacts) -> bool:
    return facts.weapon_skill is not None or facts.ammunition is not None


def _require_a_place_for_each_figure(facts: BuyFacts, kind: str) -> None:
    if kind == "weapon" and facts.weapon_skill is None:
        raise Refused("Choose the skill that this weapon uses.", field="weapon_skill")
    if kind != "weapon" and _is_armed(facts):
        raise Refused("Only a weapon has a skill or ammunition. Clear them, or choose Weapon.", field="kind")
    if kind == "gear" and facts.power:
        raise Refused("Choose its kind, to say whether that is damage, resistance or healing.", field="kind")


def _purse(sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, Any]:
    return _trader(sheet) | {"caps": sheet.coins.get("caps", 0)}


class SellFacts(TradeFacts):
    item: Annotated[int | None, Source.PLAYER, Carried(tuple(KINDS)), Field(title="What to sell")] = None
    worth: Annotated[
        int | None, Source.PLAYER, Field(ge=1, le=1_000_000, title="Its value, if not as on the sheet")
    ] = None
    value: Annotated[Value, Source.SHEET] = 0


def sell(facts: SellFacts, tables: WastelandTables, dice: Dice) -> Result:
    if facts.item and not facts.value:
        raise Refused("It has no value on the sheet. Give it one.", field="worth")
    price = floor(_price(facts.skill, facts, tables))
    return Result(True, "sold", (), None, (Earn(price), *_lose(facts.item)), {"price": price})


def _for_sale(sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, Any]:
    item = _picked(sheet, chosen.get("item"), sheet.carried(*KINDS), "Nothing to sell.")
    return _trader(sheet) | {
        "item": item.id,
        "value": chosen.get("worth") or GearStats.read(item.stats).value,
    }


class HealFacts(Skilled):
    item: Annotated[int | None, Source.PLAYER, Carried(("aid",)), Field(title="With")] = None
    value: Annotated[Value, Source.SHEET] = 0
    missing_hp: Annotated[int | None, Source.SHEET, Field(ge=0)] = None


def heal(facts: HealFacts, tables: WastelandTables, dice: Dice) -> Result:
    healed = ceil(Fraction(facts.value * facts.skill, 100))
    if facts.missing_hp is not None:
        healed = min(healed, facts.missing_hp)
    if facts.item and facts.missing_hp == 0:
        raise Refused("Name someone who is hurt.", field="subject")
    if facts.item and not healed:
        raise Refused("That would heal nothing, so it is not used up.")
    details = {"healed": healed, "rank": tables.rank(facts.skill)}
    return Result(True, "healed", (), None, (Heal(healed), *_lose(facts.item)), details)  # type: ignore[arg-type]


def _medicine(sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, Any]:
    item = _picked(sheet, chosen.get("item"), sheet.carried("aid"), "No medicine in the pack.")
    heals = GearStats.read(item.stats).heals
    return {
        "skill": sheet.traits["medicine"],
        "item": item.id,
        "value": heals,
        "missing_hp": sheet.missing_hit_points,
    }


class RepairFacts(Skilled):
    item: Annotated[int | None, Source.PLAYER, Carried(("weapon", "armour")), Field(title="Repair")] = None
    donor: Annotated[
        int | None, Source.PLAYER, Carried(("weapon", "armour")), Field(title="By breaking up")
    ] = None
    durability: Durability = 0
    donor_durability: Durability = 0
    donor_ammunition: Annotated[int, Source.SHEET, Field(ge=0, le=100_000)] = 0


def repair(facts: RepairFacts, tables: WastelandTables, dice: Dice) -> Result:
    if facts.durability >= facts.skill:
        raise Refused(f"Repair {facts.skill} cannot better a durability of {facts.durability}.", field="item")
    durability = min(facts.skill, facts.durability + facts.donor_durability)
    gains = {"durability": durability - facts.durability, "ammunition": facts.donor_ammunition}
    mended = [Alter(facts.item, stat, by) for stat, by in gains.items() if by] if facts.item else []
    return Result(True, "repaired", (), None, (*_lose(facts.donor), *mended), {"durability": durability})


def _parts(sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, Any]:
    mendable = sheet.carried("weapon", "armour")

    def twins(item: Gear) -> list[Gear]:
        alike = [
            other
            for other in mendable
            if (other.kind, other.name.casefold()) == (item.kind, item.name.casefold())
        ]
        return [other for other in alike if other is not item or item.quantity > 1]

    skill = sheet.traits["repair"]
    worn_first = sorted(
        filter(twins, mendable), key=lambda each: GearStats.read(each.stats).durability >= skill
    )
    item = _picked(sheet, chosen.get("item"), worn_first, "Needs two of the same weapon or armour.")
    donor = _picked(sheet, chosen.get("donor"), twins(item), f"Needs a second {item.name}, for parts.")
    if donor not in twins(item):
        raise Refused(f"The parts must come from another {item.name}.", field="donor")
    kept, scrapped = GearStats.read(item.stats), GearStats.read(donor.stats)
    room = 0 if kept.ammunition is None else GearStats.bounds("ammunition")["le"] - kept.ammunition
    if (scrapped.ammunition or 0) > room:
        raise Refused(f"That {item.name} cannot take the other’s ammunition. Edit one first.", field="item")
    return {
        "skill": skill,
        "item": item.id,
        "donor": donor.id,
        "durability": kept.durability,
        "donor_durability": scrapped.durability,
        "donor_ammunition": scrapped.ammunition or 0,
    }


def _picked(sheet: Sheet, item_id: int | None, candidates: list[Gear], lack: str) -> Gear:
    item = sheet.item(item_id) or next(iter(candidates), None)
    if item is None:
        raise Refused(lack)
    return item


def _lose(item_id: int | None) -> tuple[Lose, ...]:
    return (Lose(item_id),) if item_id else ()


BUY = Action("buy", BuyFacts, buy, words.BUY, from_sheet=_purse, dice_free=True, needs_subject=True)
SELL = Action("sell", SellFacts, sell, words.SELL, from_sheet=_for_sale, dice_free=True)
HEAL = Action("heal", HealFacts, heal, words.HEAL, from_sheet=_medicine, dice_free=True, tends=True)
REPAIR = Action("repair", RepairFacts, repair, words.REPAIR, from_sheet=_parts, dice_free=True)
