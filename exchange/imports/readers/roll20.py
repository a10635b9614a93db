"""A character exported from Roll20 by the VTT Enhancement Suite."""

import re
from urllib.parse import unquote

from exchange.imports.readers import cells, limits, lists
from exchange.imports.readers.documents import Node, read_scores
from exchange.imports.readers.equipment import BONUSES, derive_armour_class, modifier
from exchange.imports.readers.names import METALS, identified
from exchange.imports.readers.readings import Reading
from exchange.imports.readers.roll20_attributes import Attributes
from exchange.imports.readers.roll20_lists import Lists
from exchange.imports.readers.values import quoted
from rules.errors import Refused
from rules.measures import ABILITIES, ASCENDING_FROM_10, ASCENDING_FROM_11, DESCENDING, Measures

_OTHER_GAMES = {
    "Dungeons & Dragons 5e": ("pb", "spellcasting_ability", "strength_base", "strength_save_bonus"),
    "Pathfinder": ("cmb", "cmd", "class_dc", "ancestry_heritage"),
    "Dungeons & Dragons 3.5": ("fortitude", "reflex"),
    "Call of Cthulhu": ("cthulhu_mythos", "edu", "pow"),
    "Dungeon Crawl Classics": ("personality", "stamina"),
}
_ONLY_IN_BASIC_FANTASY = ("currentxp", "current_xp")
_ONLY_IN_OSE = ("xp", "aacac", "dacac")
_ARMOUR_IN_PARTS = ("eqarmor", "eqarmormagic", "ac_shield", "ac_magic")
"""The expanded Basic Fantasy sheet adds these up as it is shown, and stores no total."""
_NOTES = {
    "notes": "",
    "characternotes": "",
    "generalnotes": "",
    "lootnotes": "Treasure",
    "eqarmornote": "Armour",
    "title": "Title",
    "prolanguages": "Languages",
    **{detail: detail.capitalize() for detail in ("gender", "age", "height", "weight", "eyes", "hair")},
}


def is_export(document: Node) -> bool:
    return bool(document["schema_version"] or document["attribs"] or document["character.attribs"])


def read_export(export: Node) -> Reading:
    character = export["character"] or export
    if not character["attribs"]:
        kind = export["type"].line("Type")
        what = "has no attributes" if kind in ("", "character") else f"is a {kind}, and not a character"
        raise Refused(f"This Roll20 export {what}.")
    attributes = Attributes(character["attribs"].each("attributes"))
    reading = _blank(character["name"].line("Name"), attributes)
    read_scores(reading, lambda key: attributes.first(key, ABILITIES[key].lower()))
    worded = ("class", "race", "alignment")
    reading.traits |= identified({key: attributes.first(key).line(key.capitalize()) for key in worded})
    reading.level = attributes.first("level").read(
        "Level", lambda value: None if value in (0, "0") else cells.level(value)
    )
    reading.classic_xp = attributes.first(*_ONLY_IN_BASIC_FANTASY, "xp").read("XP", cells.classic_xp)
    _read_hit_points(reading, attributes)
    reading.add_note(_unescaped(character["bio"]).prose("Bio"))
    reading.gm_notes = _unescaped(character["gmnotes"]).prose("GM notes")
    for name, heading in _NOTES.items():
        reading.add_note(attributes.first(name).text(heading or "Notes"), heading)
    attributes.first("money").read("Money", lambda value: lists.add_money(reading, value))
    for coin, metal in METALS.items():
        reading.add_coins(coin, attributes.first(coin, metal).whole(metal.capitalize(), limits.COINS) or 0)
    ascends = _ascends(attributes)
    Lists(reading, attributes, ASCENDING_FROM_10 if ascends else DESCENDING).read()
    if reading.measures is ASCENDING_FROM_11:
        _read_basic_fantasy_armour_class(reading, attributes)
    else:
        _read_old_school_armour_class(reading, attributes, ascends)
    if attributes.unread:
        reading.left_out.append(f"Other attributes, such as saves and modifiers: {len(attributes.unread):,}.")
    if character["abilities"].held:
        reading.left_out.append("Macros.")
    return reading


def _blank(name: str, attributes: Attributes) -> Reading:
    """An export does not say which sheet it is from, so the names of its attributes have to."""
    short, long = attributes.has(*ABILITIES), attributes.has(*map(str.lower, ABILITIES.values()))
    basic_fantasy = Reading("Roll20, Basic Fantasy", name, ASCENDING_FROM_11)
    other = next((game for game, marks in _OTHER_GAMES.items() if attributes.has(*marks)), "")
    if (short or long) and attributes.has(*_ONLY_IN_BASIC_FANTASY) and not other:
        return basic_fantasy
    if short and not other:
        if "STR" in attributes.named and not attributes.has(*_ONLY_IN_OSE):
            return basic_fantasy
        return Reading("Roll20, Old-School Essentials", name, DESCENDING)
    if long and not other and attributes.named.keys() & {"AC", "HP", "eqarmor"}:
        return basic_fantasy
    game = other or attributes.first("character_sheet").line("Sheet", 200) or "another game"
    raise Refused(
        f"This Roll20 sheet is for {game}. Tenfoot reads the Basic Fantasy and Old-School Essentials sheets."
    )


def _read_hit_points(reading: Reading, attributes: Attributes) -> None:
    now, most = attributes.first("hp").read(
        "Hit points", lambda value: cells.hit_points(value, reading.warnings)
    )
    stated = attributes.first("hp", part="max") or attributes.first("hp_max")
    reading.set_hit_points(now, stated.whole("Maximum hit points", range(limits.MAX_HIT_POINTS.stop)) or most)


def _ascends(attributes: Attributes) -> bool:
    """The official Old-School Essentials sheet stores both armour classes. Only the chosen one is true."""
    if chosen := attributes.first("armorclasstype").line("Armour class type"):
        return chosen.casefold() != "dac"
    return attributes.has("aacac") or not attributes.has("dacac")


def _read_old_school_armour_class(reading: Reading, attributes: Attributes, ascends: bool) -> None:
    worn = {item.kind for item in reading.items if item.equipped}
    if worn & {"shield", "ward"} and not worn & {"armour", ""}:
        # The sheet takes the sum of what is worn, so a shield alone gives it an armour class of 1.
        derive_armour_class(reading)
    elif stored := attributes.first("aacac" if ascends else "dacac"):
        _read_armour_class(reading, stored, ASCENDING_FROM_10 if ascends else DESCENDING)
    else:
        # The older sheet has one box, which groups fill in on either scale.
        _read_armour_class(reading, attributes.first("ac"), DESCENDING)
        if (number := reading.armour_class) and number > cells.WORST_DESCENDING:
            _read_armour_class(reading, Node(number), ASCENDING_FROM_10)


def _read_basic_fantasy_armour_class(reading: Reading, attributes: Attributes) -> None:
    stored = attributes.first("ac")
    if stored and "@{" not in stored.text("Armour class"):
        _read_armour_class(reading, stored, ASCENDING_FROM_11)
    elif attributes.has(*_ARMOUR_IN_PARTS):
        suit, *bonuses = (attributes.first(name).whole("Armour class", BONUSES) for name in _ARMOUR_IN_PARTS)
        dexterity = modifier(reading.traits.get("dex", 10))
        reading.armour_class = (suit or ASCENDING_FROM_11.unarmoured) + dexterity + sum(filter(None, bonuses))


def _read_armour_class(reading: Reading, stored: Node, scale: Measures) -> None:
    """Some sheets take any text here, and an export cannot be corrected as a spreadsheet can."""
    text = stored.text("Armour class")
    try:
        reading.armour_class, reading.measures = cells.armour_class(text, scale)
    except Refused:
        reading.add_note(text, "Armour class")
        reading.warnings.append(
            f"The armour class, {quoted(text)}, is not one number. The gear will decide it."
        )


def _unescaped(stored: Node) -> Node:
    """Roll20 keeps these as JavaScript's `escape` writes them, and an export may or may not undo that."""
    text = stored.text("Notes")
    if re.search(r"[\s<]", text):
        return Node(text)
    wide = re.sub(r"%u([0-9A-Fa-f]{4})", lambda code: chr(int(code[1], 16)), text)
    # An emoji is escaped as two halves.
    return Node(unquote(wide, "latin-1").encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
