"""A Foundry actor's items, which are also its coins, spells and special abilities."""

import re
from collections.abc import Sequence

from exchange.imports.readers import limits, lists
from exchange.imports.readers.documents import Node
from exchange.imports.readers.equipment import BONUSES, add_descriptions, item_name, set_damage
from exchange.imports.readers.names import COINS, squashed
from exchange.imports.readers.readings import Item, Reading, Spell
from exchange.imports.readers.values import decimal, place, quoted
from rules.errors import Refused
from rules.measures import ASCENDING_FROM_10, DESCENDING

_KINDS = {"item": "gear", "container": "gear", "weapon": "weapon", "armor": "armour"}
# A compendium's coins are named like "[01.00] Gold (gp)".
_AROUND_A_COIN = re.compile(r"^\[[\d.,]+\]|(?<=.)\([pgesc]p\)$", re.IGNORECASE)


def sheet_of(document: Node) -> Node:
    return document["system"] or document["data"]


def read_items(reading: Reading, entries: Sequence[Node]) -> None:
    abilities, described = [], {}
    for entry in entries:
        name, sheet = item_name(reading, entry["name"]) or "Unnamed", sheet_of(entry)
        with place(quoted(name)):
            kind = squashed(entry["type"].line("Type"))
            if kind == "spell":
                reading.spells.append(_spell(name, sheet))
            elif kind in ("ability", "feature"):
                abilities.append(name)
            elif kind == "item" and (coin := COINS.get(squashed(_AROUND_A_COIN.sub("", name)))):
                reading.add_coins(coin, sheet["quantity"].whole("Quantity", limits.COINS) or 0)
                continue
            elif kind in _KINDS:
                item = _item(reading, name, kind, sheet)
                # With a maximum, the quantity is what is left of those that the name speaks of.
                has_maximum = sheet["quantity.max"].held not in (None, "", 0, 1, "0", "1")
                reading.items += [item] if has_maximum else lists.counted_by_name(reading, item)
            else:
                reading.left_out.append(f"{name}, of the type {quoted(kind)}.")
            if description := (sheet["description"] or sheet["details.description"]).text("Description"):
                described[name] = description
    reading.add_note(", ".join(abilities), "Abilities")
    add_descriptions(reading, described)


def _spell(name: str, sheet: Node) -> Spell:
    level = (sheet["lvl"] or sheet["spellLevel"]).whole("Level", range(limits.SPELL_LEVELS.stop))
    prepared = max(0, (sheet["memorized"] or sheet["prepared"]).whole("Prepared", BONUSES) or 0)
    # Despite its name, `cast` counts the castings that are left.
    left = sheet["cast"].whole("Castings left", BONUSES)
    ready = prepared if left is None else max(0, left)
    return Spell(name, level or None, max(prepared, ready), max(0, prepared - ready))


def _item(reading: Reading, name: str, kind: str, sheet: Node) -> Item:
    quantity = sheet["quantity"].whole("Quantity", limits.QUANTITIES)
    # Foundry shows no count for a container, a weapon or armour, or for an item with no maximum.
    counted = kind == "item" and (sheet["quantity.max"].held != 0 or sheet["treasure"].is_true)
    if quantity is None or not (quantity or counted):
        quantity = 1
    item = Item(name, _KINDS[kind], quantity, sheet["equipped"].is_true if sheet["equipped"] else None)
    try:
        if weight := sheet["weight"].read("Weight", decimal):
            item.stats["weight"] = weight
    except Refused:
        # Basic Fantasy writes * for what weighs next to nothing.
        if sheet["weight"].value not in ("*", "**"):
            reading.left_out.append(f"The weight of {name}, which is not a number.")
    if kind == "weapon":
        _arm(item, sheet, reading.warnings)
    elif kind == "armor" and sheet["type"]:
        _old_school_armour(item, sheet)
    elif kind == "armor":
        _basic_fantasy_armour(item, sheet)
    return item


def _arm(weapon: Item, sheet: Node, warnings: list[str]) -> None:
    bonus = (sheet["bonus"] or sheet["bonusAb"]).whole("Bonus", BONUSES) or 0
    set_damage(weapon, sheet["damage"].line("Damage"), bonus, warnings)
    if sheet["melee"]:
        weapon.stats["melee"] = sheet["melee"].is_true or not sheet["missile"].is_true
    if any(squashed(tag.text("Tags")) == "twohanded" for tag in sheet["tags"].each("tags")):
        weapon.stats["two_handed"] = True


def _old_school_armour(item: Item, sheet: Node) -> None:
    """It has a figure on each scale, and a world fills in only its own. The other stays at 9, 10 or 0."""
    down, up = (sheet[scale].whole("Armour class", limits.ARMOUR_CLASSES) for scale in ("ac", "aac"))
    ascends = down in (None, 0, DESCENDING.unarmoured) and up not in (None, 0, ASCENDING_FROM_10.unarmoured)
    item.equipped = bool(item.equipped)
    if sheet["type"].line("Type").casefold() == "shield":
        item.kind, bonus = "shield", up if ascends else down
        if bonus and bonus != DESCENDING.unarmoured:
            item.stats["magic"] = abs(bonus) - 1
    elif up and ascends:
        item.stats["armour_class"] = DESCENDING.armour_class(ASCENDING_FROM_10.protection(up))
    elif down is not None:
        item.stats["armour_class"] = down


def _basic_fantasy_armour(item: Item, sheet: Node) -> None:
    stored = (sheet["armorClass"] or sheet["ac"]).whole("Armour class", limits.ARMOUR_CLASSES)
    if "shield" in item.name.casefold():
        item.kind = "shield"
    elif stored is not None:
        item.stats["armour_class"] = stored
