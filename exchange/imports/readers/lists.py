"""Gear, spells and money that someone has typed as free text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from exchange.imports.readers import limits
from exchange.imports.readers.list_entries import entries_in
from exchange.imports.readers.names import squashed
from exchange.imports.readers.readings import Item, Reading, Spell
from exchange.imports.readers.values import figures, line, paragraphs, quoted, whole
from rules import gear_phrases
from rules.errors import Refused
from rules.measures import DESCENDING, Measures

if TYPE_CHECKING:
    from rules.gear_names import Goods

_LABEL = re.compile(
    r"(?:worn|carried|carrying|equipped|in hand|weapons?|armou?r|ammo|ammunition|gear|equipment"
    r"|(?:magic )?items|treasure|money|coins|misc|other) ?: ?",
    re.IGNORECASE,
)
_FILLED_BAG = re.compile(
    r"(?:in )?(?P<bag>(?:[\w'’]+ ){0,2}(?:(?:back|ruck|knap)?[ps]ack|pouch|satchel|(?:saddle)?bags?|chest))"
    r"(?: ?: ?(?P<after>.*)| (?:with|containing|holding) (?P<held>.+)"
    r"| ?\((?=.*(?:[,;]|\d ?[cegps]p))(?P<within>.*)\))",
    re.IGNORECASE,
)
# Any other "and" may be part of a name, and takes a price list to judge.
_AND_ANOTHER = re.compile(r" (?:and|&) (?=\d|an? )(?![^()]{0,80}\))", re.IGNORECASE)
_OTHER_THOUSANDS = re.compile(r"(?<=\d)[. ](?=\d{3} ?[^\W\d])")
_SPELL_LEVEL = re.compile(
    r"(?:(?:level|lvl|lv|l)\.? ?)?([1-9])(?:st|nd|rd|th)?(?:[ -]level)?(?: spells)?(?: ?: ?| [-–] |$)",
    re.IGNORECASE,
)
_PREPARED = re.compile(r" ?[(\[](?:prepared|memori[sz]ed)[)\]]", re.IGNORECASE)


def gear_in(reading: Reading, value: object, otherwise: str = "") -> list[Item]:
    """Any coins among it go to the purse. `otherwise` is the kind of anything that is not recognised."""
    items = []
    for entry in _named(reading, _gear_entries(reading, value), "Gear"):
        for gear in _goods(reading, entry).gear:
            kind = "" if gear.tag or gear.kind != "gear" else otherwise
            items.append(Item(_in_the_case_of(entry, gear.name), kind, gear.quantity))
    return items


def add_gear(reading: Reading, value: object) -> None:
    reading.items += gear_in(reading, value)


def counted_by_name(reading: Reading, item: Item) -> list[Item]:
    """For a line with a quantity of its own. One "Torches (6)" is six torches, and one "50 gp" is money."""
    reading.count_entries(1)
    found = _goods(reading, item.name, None if item.quantity == 1 else item.quantity).gear
    if not found:
        return []
    phrase = gear_phrases.read(item.name)
    # Off the price list, a number may be part of the name, as in "7 League Boots".
    if item.quantity == 1 and len(found) == 1 and found[0].tag and phrase.count:
        item.name, item.quantity = phrase.name, found[0].quantity
        if weight := item.stats.get("weight"):
            item.stats["weight"] = round(weight / item.quantity, 3)
    return [item]


def add_spells(reading: Reading, value: object) -> None:
    """A level, as in "2nd: Web", holds until the next one."""
    level = None
    for entry in _entries(reading, value):
        if label := _SPELL_LEVEL.match(entry):
            level = int(label[1])
        for written in _named(reading, [entry[label.end() if label else 0 :]], "Spells"):
            unmarked, marks = _PREPARED.subn("", written)
            phrase = gear_phrases.read(unmarked)
            prepared = min(phrase.count or marks, limits.TIMES_PREPARED[-1])
            reading.spells.append(Spell(phrase.name or written, level, prepared))


def add_money(reading: Reading, value: object) -> None:
    """A bare number is gold. What is not coin goes in the notes."""
    try:
        reading.add_coins("gp", whole(figures(value), limits.COINS) or 0)
    except Refused:
        entries = _named(reading, _entries(reading, value), "Money")
        if others := [entry for entry in entries if _goods(reading, entry).gear]:
            reading.add_note(", ".join(others), "Money")
            reading.warnings.append("Some of the money is not a count of coins. It is in the notes.")


def _entries(reading: Reading, value: object) -> list[str]:
    text = re.sub(r" [•·|] ", "; ", paragraphs(value))
    limits.at_most(limits.LONGEST_NOTES, len(text), "characters in the list")
    pieces = sum(1 for piece in re.split(r"(?i)[,;\n&]|\band\b", text) if piece.strip())
    limits.at_most(limits.MOST_ITEMS, pieces, "things in the list")
    reading.count_entries(pieces)
    return [entry for row in text.split("\n") if row for entry in entries_in(line(row, limits.LONGEST_NOTES))]


def _gear_entries(reading: Reading, value: object) -> Iterator[str]:
    """Without labels such as "Worn:", and with each bag apart from what is in it."""
    for entry in _entries(reading, value):
        unlabelled = entry[label.end() :] if (label := _LABEL.match(entry)) else entry
        if filled := _FILLED_BAG.fullmatch(unlabelled):
            contents = filled["after"] or filled["held"] or filled["within"] or ""
            parts = [filled["bag"], *entries_in(contents)]
        else:
            parts = _group(reading, unlabelled) or [unlabelled]
        for part in parts:
            yield from _AND_ANOTHER.split(part)


def _group(reading: Reading, entry: str) -> list[str]:
    """Semicolons may part whole groups, as in "Sword, shield, helm; rope". "Bolts, crossbow" is no group."""
    pieces = entries_in(entry)
    if len(pieces) < 3:
        return []
    found = (_recognised(piece, reading.measures or DESCENDING, None) for piece in pieces)
    return pieces if len({gear.tag for goods in found for gear in goods.gear if gear.tag}) > 1 else []


def _named(reading: Reading, entries: Iterable[str], heading: str) -> Iterator[str]:
    """A remark that is too long to be a name goes in the notes, as does a bare number."""
    for entry in entries:
        if squashed(entry) in ("", "none", "na"):
            continue
        if len(entry) <= limits.LONGEST_ITEM_NAME and gear_phrases.spelt_out(entry):
            yield entry
        else:
            reading.add_note(entry, heading)
            warning = f"{heading}: what is not a name, such as a number or a long remark, is in the notes."
            reading.warnings += [] if warning in reading.warnings else [warning]


def _goods(reading: Reading, entry: str, quantity: int | None = None) -> "Goods":
    """Any coins go to the purse."""
    goods = _recognised(entry, reading.measures or DESCENDING, quantity)
    for coin, count in goods.coins.items():
        reading.add_coins(coin, count)
    for gear in goods.gear:
        limits.at_most(limits.QUANTITIES[-1], gear.quantity, f"of {quoted(gear.name)}")
    return goods


@lru_cache(maxsize=1000)
def _recognised(entry: str, measures: Measures, quantity: int | None) -> "Goods":
    """By the standard price list of the file's own game, since no campaign is known yet."""
    # Here, because the rulesets take a while to load, and many files have no gear.
    from rules.catalogue import RULESETS
    from rules.gear_names import recognise

    game = next(each for each in RULESETS.values() if each.measures == measures)
    return recognise(_OTHER_THOUSANDS.sub(",", entry), game.under({}), quantity=quantity)


def _in_the_case_of(entry: str, name: str) -> str:
    """Taking the count out of a name gives it a capital, which the rest of its list may not have."""
    return name if name[:3] in entry else name[:1].lower() + name[1:]
