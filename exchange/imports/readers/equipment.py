"""What Foundry's items and Roll20's lists have in common: names, damage, armour and descriptions."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from contextlib import suppress
from html import escape

from exchange.imports.readers import limits
from exchange.imports.readers.documents import Node
from exchange.imports.readers.prose import markdown
from exchange.imports.readers.readings import Item, Reading
from rules.errors import Refused
from rules.measures import DESCENDING

BONUSES = range(-99, 100)
# The lowest score of each modifier from −2 up.
_MODIFIER_STEPS = (4, 6, 9, 13, 16, 18)


def modifier(score: int) -> int:
    return bisect_right(_MODIFIER_STEPS, score) - 3


def item_name(reading: Reading, stored: Node) -> str:
    """One that is too long for a sheet is cut short, and kept whole in the notes."""
    name = stored.line("An item’s name", 500)
    if len(name) <= limits.LONGEST_ITEM_NAME:
        return name
    reading.add_note(name, "Full name")
    return f"{name[: limits.LONGEST_ITEM_NAME - 1]}…"


def set_damage(weapon: Item, damage: str, bonus: int, warnings: list[str]) -> None:
    """A sheet has one die and one magic bonus. Anything else is written beside the weapon."""
    if bonus:
        weapon.stats["magic"] = bonus
    one_die = re.fullmatch(r"1?d(\d\d?)([+-]\d\d?)?", damage.casefold().replace(" ", ""))
    if one_die:
        weapon.stats["damage_die"] = int(one_die[1])
    if damage and not (one_die and int(one_die[2] or bonus) == bonus):
        weapon.notes = f"Damage {damage}"
        warnings.append(f"{weapon.name} does {damage}, which is not one plain die. That is noted beside it.")


def derive_armour_class(reading: Reading, bonus: int = 0) -> None:
    """Descending, from Dexterity, protective magic, and the first suit and shield that are in use."""
    reading.lists_its_armour, worn = True, {}
    for item in reading.items:
        if item.kind in ("armour", "shield"):
            if item.equipped and item.kind not in worn:
                worn[item.kind] = item.stats
            else:
                why = "is equipped over another" if item.equipped else "is carried but not equipped"
                reading.warnings.append(f"{item.name} {why}, so it does not count towards armour class.")
                item.equipped = False
        elif item.kind == "ward" and item.equipped:
            bonus += item.stats["magic"]
    if "dex" in reading.traits:
        suit = worn.get("armour", {}).get("armour_class", DESCENDING.unarmoured)
        shield = 1 + worn["shield"].get("magic", 0) if "shield" in worn else 0
        reading.armour_class = suit - modifier(reading.traits["dex"]) - shield - bonus


def add_descriptions(reading: Reading, described: Mapping[str, str]) -> None:
    """From HTML. They go in the notes and not beside each item, where the whole table could read them."""
    html = "".join(f"<h4>{escape(name)}</h4><div>{text}</div>" for name, text in described.items())
    with suppress(Refused):
        if len(reading.notes) + len(text := markdown(html)) < limits.LONGEST_NOTES - 2:
            reading.add_note(text)
            return
    reading.left_out.append(
        "The descriptions of items, spells and abilities: they are too long for the notes."
    )
