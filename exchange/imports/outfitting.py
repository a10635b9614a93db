"""A reading's gear and spells in one campaign's terms."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import product

from exchange.imports.readers.limits import TIMES_PREPARED
from exchange.imports.readers.names import squashed
from exchange.imports.readers.readings import Item, Reading, Spell
from rules.gear_names import comes_with, is_plain, recognise
from rules.measures import ASCENDING_FROM_10, DESCENDING, Measures
from rules.ruleset import AnyRuleset
from rules.sheets import Gear, Sheet

STAND_IN = "Stands in for the armour class that was imported. Drop it once the real gear is listed."
_SUITS_TRIED = 4


@dataclass
class Outfit:
    items: list[Item] = field(default_factory=list)
    spells: list[Spell] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def outfit_for(reading: Reading, rules: AnyRuleset, sheet: Sheet) -> Outfit:
    outfit = Outfit()
    _add_spells(outfit, reading, rules, sheet)
    outfit.items = [_converted(item, reading, rules, outfit.remarks) for item in reading.items]
    # Tenfoot's own file is taken as it is. Anything else is filled out from the price list.
    if not reading.ruleset:
        _recognise(outfit, rules)
        _add_what_comes_with(outfit, rules)
        _take_in_hand(outfit.items)
        _match_armour_class(outfit, reading, rules, sheet)
    return outfit


def _converted(item: Item, reading: Reading, rules: AnyRuleset, remarks: list[str]) -> Item:
    theirs, ours, stats = reading.measures, rules.measures, dict(item.stats)
    if theirs and ours and theirs != ours:
        if "armour_class" in stats:
            stats["armour_class"] = ours.armour_class(theirs.protection(stats["armour_class"]))
        if stats.get("weight"):
            stats["weight"] = round(stats["weight"] * ours.weights_in_a_pound / theirs.weights_in_a_pound, 3)
    for key, value in list(stats.items()):
        if not within_bounds(rules.gear_stats.bounds(key), value):
            del stats[key]
            remarks.append(
                f"{item.name}: these rules have no “{rules.gear_stats.in_words(key, value, rules.tables)}”."
            )
    return replace(item, stats=stats)


def _recognise(outfit: Outfit, rules: AnyRuleset) -> None:
    placed = [_placed(item, rules) for item in outfit.items]
    # Where the list sells several kinds of arrow, "Arrows" are those for the bow that is carried.
    if wanted := rules.ammunition_for(map(as_gear, placed)):
        placed = [_placed(item, rules, wanted) for item in outfit.items]
    outfit.items = placed
    if plain := dict.fromkeys(item.name for item in outfit.items if is_plain(as_gear(item))):
        outfit.remarks.append(
            f"Not on the price list, so only carried: {'; '.join(plain)}. "
            "If one is a weapon or armour, change its kind on the sheet."
        )
    for item in outfit.items:
        if item.kind == "weapon" and "damage_die" not in item.stats and not item.notes:
            usual = rules.describe_gear(as_gear(item))
            outfit.remarks.append(f"The file gives no damage for {item.name}, so it is taken to be {usual}.")


def _placed(item: Item, rules: AnyRuleset, wanted: Collection[str] = ()) -> Item:
    """What the file says of an item overrules what its name suggests."""

    def found(kind: str) -> Gear:
        goods = recognise(item.name, rules, quantity=item.quantity, kind=kind, wanted=wanted)
        return goods.gear[0] if goods.gear else Gear(item.name, "gear")

    gear = found(item.kind)
    # Foundry has no type for a ring of protection, and lists one with the gear.
    if item.kind == "gear" and is_plain(gear) and (ward := found("")).kind == "ward":
        gear, item = ward, replace(item, equipped=None)
    stats = dict(gear.stats)
    if "armour_class" in item.stats:
        stats.pop("magic", None)  # The file's figure for "Chain mail +1" has the bonus in it.
    return replace(
        item,
        name=gear.name if gear.tag else item.name,
        kind=gear.kind,
        tag=gear.tag,
        stats=stats | item.stats,
    )


def within_bounds(bounds: dict[str, int], value: object) -> bool:
    return not isinstance(value, int | float) or bounds.get("ge", value) <= value <= bounds.get("le", value)


def _add_what_comes_with(outfit: Outfit, rules: AnyRuleset) -> None:
    carried = {item.tag for item in outfit.items}
    for item in list(outfit.items):
        if extras := [each for each in comes_with(as_gear(item), rules) if each.tag not in carried]:
            carried |= {each.tag for each in extras}
            outfit.items += [Item(each.name, each.kind, each.quantity, tag=each.tag) for each in extras]
            outfit.remarks.append(
                f"Added, with the {item.name}: {', '.join(each.name.lower() for each in extras)}."
            )


def _take_in_hand(items: list[Item]) -> None:
    """One weapon at a time, and for choice one that leaves a hand for the shield."""
    weapons = [item for item in items if item.kind == "weapon"]
    held = min(
        weapons, key=lambda item: (not item.equipped, item.stats.get("two_handed", False)), default=None
    )
    for item in items:
        if item.kind in ("weapon", "gear"):
            item.equipped = item is held and item.equipped is not False


def as_gear(item: Item) -> Gear:
    return Gear(item.name, item.kind, item.quantity, bool(item.equipped), item.stats, item.tag)


def _match_armour_class(outfit: Outfit, reading: Reading, rules: AnyRuleset, sheet: Sheet) -> None:
    """A sheet works its armour class out from gear, so what the gear does not explain becomes an item."""
    ours = rules.measures
    assert ours, "Only such rules take another program's characters."

    def protection(items: list[Item]) -> int:
        worn = [replace(as_gear(item), equipped=True) for item in items]
        return ours.protection(rules.as_target(replace(sheet, gear=worn))["armour_class"])

    wanted = _protection_stated(reading, ours, protection([]))
    # Other programs count a shield whatever is in hand, so weapons are left out of the comparison.
    in_use = [item for item in outfit.items if item.equipped and item.kind != "weapon"]
    undecided = [item for item in outfit.items if item.equipped is None]
    suits, shields = (
        [[item] for item in undecided if item.kind == kind][:_SUITS_TRIED] for kind in ("armour", "shield")
    )
    wards = [item for item in undecided if item.kind == "ward"]
    ways = [sum(parts, in_use) for parts in product([*suits, []], [*shields, []], [wards, []])]
    fitting = [way for way in ways if wanted is None or protection(way) <= wanted]
    chosen = max(fitting, key=protection, default=in_use)
    for item in undecided:
        item.equipped = any(item is each for each in chosen)
    in_hand = [item for item in outfit.items if item.equipped and item.kind == "weapon"]
    if protection(chosen + in_hand) < protection(chosen):
        outfit.remarks.append(f"The shield does not count while {in_hand[0].name} is in hand.")
    if wanted is None:
        return
    if ours.armour_class(wanted) != reading.armour_class:
        outfit.remarks.append(
            f"Armour class {reading.armour_class} is {ours.armour_class(wanted)} in these rules."
        )
    if not (lacking := wanted - protection(chosen)):
        return
    if lacking > 1 and not (reading.lists_its_armour or any(item.kind == "armour" for item in chosen)):
        stand_in = Item("Armour", "armour", 1, True, {"armour_class": ours.armour_class(lacking)}, STAND_IN)
    else:
        stand_in = Item("Armour class adjustment", "ward", 1, True, {"magic": lacking}, STAND_IN)
    unexplained = f"The gear does not explain armour class {ours.armour_class(wanted)}"
    if all(within_bounds(rules.gear_stats.bounds(key), value) for key, value in stand_in.stats.items()):
        outfit.items.append(stand_in)
        outfit.remarks.append(f"{unexplained}, so an item named “{stand_in.name}” makes up the difference.")
    else:
        outfit.remarks.append(f"{unexplained}. The sheet will show {ours.armour_class(wanted - lacking)}.")


def _protection_stated(reading: Reading, ours: Measures, unarmoured: int) -> int | None:
    """A bare number is on the campaign's own scale, unless that would make it worse than no armour."""
    if reading.armour_class is None:
        return None
    scales = [reading.measures] if reading.measures else [ours, DESCENDING, ASCENDING_FROM_10]
    readings = [scale.protection(reading.armour_class) for scale in scales]
    return next((each for each in readings if each >= unarmoured), readings[0])


def _add_spells(outfit: Outfit, reading: Reading, rules: AnyRuleset, sheet: Sheet) -> None:
    listed = {squashed(spell.name): spell.level for spell in rules.spell_list(sheet)}
    known: dict[tuple[int, str], Spell] = {}
    for spell in reading.spells:
        level = spell.level or listed.get(squashed(spell.name))
        if level is None:
            outfit.remarks.append(f"The file gives no level for {spell.name}, so it is listed at level 1.")
        # Foundry players often add a spell once for each time that it is prepared.
        same = known.setdefault((level or 1, spell.name.casefold()), Spell(spell.name, level or 1))
        same.prepared = min(same.prepared + spell.prepared, TIMES_PREPARED[-1])
        same.spent = min(same.spent + min(spell.spent, spell.prepared), same.prepared)
    outfit.spells = list(known.values())
