"""An actor exported from Foundry VTT, under Old-School Essentials or Basic Fantasy."""

from exchange.imports.readers import cells, limits
from exchange.imports.readers.documents import Node, read_scores
from exchange.imports.readers.equipment import derive_armour_class
from exchange.imports.readers.foundry_items import read_items, sheet_of
from exchange.imports.readers.names import METALS, identified
from exchange.imports.readers.readings import Reading
from exchange.imports.readers.values import line, quoted
from rules.errors import Refused
from rules.measures import ASCENDING_FROM_11, DESCENDING

OSE, BASIC_FANTASY = "ose", "basicfantasyrpg"
_GAME_IDS = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")
_GAMES_BY_SHAPE = {
    "attributes.ancestryhp": "pf2e",
    "details.keyability": "pf2e",
    "abilities.lck": "dcc",
    "attributes.bab": "pf1",
    "attributes.death": "dnd5e",
    "attributes.spellcasting": "dnd5e",
    "scores.str": OSE,
    "hitPoints": BASIC_FANTASY,
}
_OTHER_GAMES = {
    "acks": "Adventurer Conqueror King",
    "CoC7": "Call of Cthulhu",
    "dcc": "Dungeon Crawl Classics",
    "dnd5e": "Dungeons & Dragons 5e",
    "pf1": "Pathfinder",
    "pf2e": "Pathfinder 2e",
    "shadowdark": "Shadowdark",
    "swade": "Savage Worlds",
}
_SAVES = ("death", "wands", "paralysis", "breath", "spells")


def is_actor(document: Node) -> bool:
    return bool(document["type"] and (sheet_of(document) or document["_stats"]))


def read_actor(actor: Node) -> Reading:
    sheet, game = sheet_of(actor), _game(actor)
    name, kind = actor["name"].line("Name"), actor["type"].line("Type")
    if kind.casefold() != "character":
        raise Refused(f"In Foundry, {name or 'this'} is of the type {quoted(kind)}, and not a character.")
    if not sheet["scores" if game == OSE else "abilities"]:
        raise Refused(f"{name or 'This actor'} has no ability scores. Export the actor from Foundry again.")
    reading = _old_school_essentials(name, sheet) if game == OSE else _basic_fantasy(name, sheet)
    for save in _SAVES:
        stored = sheet["saves"][save] or sheet["saves"][save.removesuffix("s")]
        if target := stored.whole("Saving throws", range(-99, 100)):
            reading.saves[save] = target
    read_items(reading, actor["items"].each("items"))
    if game == OSE:
        # A world fills in the modifier for its own scale only. On both, more is better.
        down, up = (sheet[f"{scale}.mod"].whole("Armour class", range(-20, 21)) for scale in ("ac", "aac"))
        derive_armour_class(reading, down or up or 0)
    if reading.saves:
        reading.left_out.append("Saving throws and attack bonus, which follow from class and level.")
    if actor["effects"].held:
        reading.left_out.append("Active effects.")
    return reading


def _game(actor: Node) -> str:
    stated = (actor[path].line("Game") for path in _GAME_IDS)
    by_shape = (game for path, game in _GAMES_BY_SHAPE.items() if sheet_of(actor)[path])
    game = next(filter(None, stated), "") or next(by_shape, "")
    if game.casefold() in (OSE, BASIC_FANTASY):
        return game.casefold()
    named = f"{_OTHER_GAMES[game]} ({game})" if game in _OTHER_GAMES else game or "another game"
    raise Refused(
        f"This Foundry file is from {named}. "
        "Tenfoot reads Old-School Essentials and Basic Fantasy characters."
    )


def _old_school_essentials(name: str, sheet: Node) -> Reading:
    reading, details = Reading("Foundry VTT, Old-School Essentials", name, DESCENDING), sheet["details"]
    read_scores(reading, sheet["scores"].__getitem__)
    reading.traits |= identified({key: details[key].line(key.capitalize()) for key in ("class", "alignment")})
    _read_standing(reading, details, sheet["hp"])
    reading.is_retainer = sheet["retainer.enabled"].is_true
    reading.add_note(details["biography"].prose("Biography"))
    reading.add_note(details["notes"].prose("Notes"))
    reading.add_note(details["title"].text("Title"), "Title")
    languages = sheet["languages"].value
    if isinstance(languages, list):
        reading.add_note(
            ", ".join(each.line("Languages", 200) for each in Node(languages).each("languages")), "Languages"
        )
    return reading


def _basic_fantasy(name: str, sheet: Node) -> Reading:
    reading = Reading("Foundry VTT, Basic Fantasy", name, ASCENDING_FROM_11)
    read_scores(reading, sheet["abilities"].__getitem__)
    reading.traits |= identified({key: sheet[key].line(key.capitalize()) for key in ("class", "race")})
    _read_standing(reading, sheet, sheet["hitPoints"])
    reading.armour_class = sheet["armorClass"].whole("Armour class", limits.ARMOUR_CLASSES)
    for coin, metal in METALS.items():
        reading.add_coins(coin, sheet["money"][coin].whole(metal.capitalize(), limits.COINS) or 0)
    reading.add_note(sheet["biography"].prose("Biography"))
    for detail in ("Age", "Sex"):
        reading.add_note(sheet[detail.lower()].read(detail, line), detail)
    return reading


def _read_standing(reading: Reading, details: Node, hit_points: Node) -> None:
    reading.level = details["level"].whole("Level", range(limits.LEVELS.stop)) or None
    reading.classic_xp = details["xp"].read("XP", cells.classic_xp)
    reading.set_hit_points(
        hit_points.whole("Hit points", limits.HIT_POINTS),
        hit_points["max"].whole("Maximum hit points", range(limits.MAX_HIT_POINTS.stop)),
    )
