"""A party in rows and columns, whatever kind of file they came from."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from exchange.imports.readers import cells, limits, lists
from exchange.imports.readers.equipment import set_damage
from exchange.imports.readers.headings import Row, fields_of, letters
from exchange.imports.readers.names import METALS, WORDED_TRAITS, identified, squashed
from exchange.imports.readers.readings import Item, Party, Reading
from exchange.imports.readers.values import UNSAVED_FORMULA, figures, line, paragraphs, place, quoted, whole
from rules import gear_phrases
from rules.errors import Refused
from rules.measures import ABILITIES, ASCENDING_FROM_10, DESCENDING

V = TypeVar("V")
Rows = Iterable[tuple[int, Row]]
"""Those that hold something, each with its number."""

NO_HEADER = (
    f"No header row was found in the first {limits.HEADER_WITHIN} rows. It needs a Name or Character column, "
    "and one such as Class, Level or STR. Each row below it is a character."
)
_SUMMARIES = {"total", "totals", "partytotal", "sum", "average", "averages", "avg"}
_MOST_ROWS_NAMED = 20
_MAKES_A_CHARACTER = {"class", "level", "hp", "max_hp", *ABILITIES}


@dataclass(frozen=True)
class Header:
    headings: Row
    fields: dict[int, str]

    def label(self, column: int) -> str:
        heading = self.headings.get(column)
        return f"column {letters(column)}" + (f" ({quoted(heading)[1:-1]})" if heading else "")


class Record:
    """One row's cells, by what they hold."""

    def __init__(self, where: str, header: Header, row: Row) -> None:
        self.where, self.header = where, header
        self.held: dict[str, dict[int, object]] = {}
        for column in sorted(row.keys() & header.fields.keys()):
            self.held.setdefault(header.fields[column], {})[column] = row[column]

    def each(self, field: str, reader: Callable[[object], V]) -> list[V]:
        found = []
        for column, cell in self.held.get(field, {}).items():
            with place(f"{self.where}, {self.header.label(column)}"):
                found.append(reader(cell))
        return found

    def one(self, field: str, reader: Callable[[object], V]) -> V:
        """Two columns for one thing are no trouble while they agree."""
        first, *others = self.each(field, reader) or [reader(None)]
        if any(other != first for other in others):
            labels = " and ".join(map(self.header.label, list(self.held[field])[:3]))
            raise Refused(f"{self.where}: {labels} disagree. Remove or rename one.")
        return first


def read_sheet(party: Party, rows: Rows, sheet: str = "") -> bool:
    """Whether it has a header. A later header starts a new table, such as one of retainers."""
    header, unread, skipped = None, dict[int, str](), []
    row_label = f"Sheet {quoted(sheet)}, row" if sheet else "Row"
    for count, (number, row) in enumerate(rows):
        if fields := fields_of(row):
            header = Header(row, fields)
        elif header:
            record = Record(f"{row_label} {number}", header, row)
            if not _is_character(record):
                skipped.append(number)
                continue
            reading = _character(record)
            with place(record.where):
                party.add(reading)
            for column in sorted(row.keys() - header.fields.keys() - unread.keys()):
                unread[column] = header.label(column)
        elif count >= limits.HEADER_WITHIN:
            break
    within = f"In sheet {quoted(sheet)}, " if sheet else "The "
    if unread:
        party.left_out.append(f"{within}cells of {_some(list(unread.values()))}.")
    if skipped:
        rows_skipped = _some([f"row {number}" for number in skipped])
        party.left_out.append(f"{within}rows with no character in them: {rows_skipped}.")
    return header is not None


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_ROWS_NAMED
    return ", ".join(names[:_MOST_ROWS_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _is_character(record: Record) -> bool:
    """Subheadings, units, totals and footnotes are not."""
    if not record.held.keys() & _MAKES_A_CHARACTER:
        return False
    if names := record.each("name", paragraphs):
        return "class" in record.held or squashed(names[0]) not in _SUMMARIES
    has_numbers = any(re.search(r"\d", str(cell)) for each in record.held.values() for cell in each.values())
    return has_numbers and bool(record.held.keys() & {"class", *ABILITIES})


def _words(cell: object) -> str:
    text = line(cell)
    return figures(text) if text in (UNSAVED_FORMULA, "-", "–", "—", "?") else text


def _character(record: Record) -> Reading:
    reading = Reading(
        "Spreadsheet", record.one("name", _words), player=" ".join(record.each("player", line)[:1])
    )
    reading.level = record.one("level", cells.level)
    written = {trait: record.one(trait, _words) for trait in WORDED_TRAITS}
    if with_level := re.fullmatch(r"(\D+?)[ /(]*([1-9]\d?)\)?", written["class"]):
        level = int(with_level[2])
        if reading.level in (None, level):
            written["class"], reading.level = with_level[1], level
    scores = {key: record.one(key, cells.score) for key in ABILITIES}
    reading.traits = {key: score for key, score in scores.items() if score} | identified(written)
    _read_defences(reading, record)
    reading.classic_xp = record.one("xp", cells.classic_xp)
    reading.quarters = record.one("advancement", lambda cell: cells.quarters(cell, reading.warnings))
    for column in METALS:
        for coin, count in record.one(column, partial(cells.coins, coin=column)).items():
            reading.add_coins(coin, count)
    reading.add_note("\n\n".join(record.each("notes", paragraphs)))
    reading.gm_notes = "\n\n".join(record.each("gm_notes", paragraphs))
    record.each("weapon", partial(_read_weapons, reading))
    record.each("armour", partial(_read_armour, reading))
    record.each("shield", partial(_read_shield, reading))
    for field, add in ("money", lists.add_money), ("gear", lists.add_gear), ("spells", lists.add_spells):
        record.each(field, partial(add, reading))
    return reading


def _read_weapons(reading: Reading, cell: object) -> None:
    """Here a name that no price list has is still a weapon's, and dice beside a name are its damage."""
    for item in lists.gear_in(reading, cell, otherwise="weapon"):
        if damage := re.search(r"(?i)\b\d?d\d\d?(?:[+-]\d)?\b", item.name):
            set_damage(item, damage[0], gear_phrases.read(item.name).bonus, reading.warnings)
        if squashed(item.name) not in ("fists", "unarmed", "barehands"):
            reading.items.append(item)


def _read_armour(reading: Reading, cell: object) -> None:
    """A column named Armour may hold the armour class, the armour, or both, as in "Chain mail (5)"."""
    text = paragraphs(cell)
    if not re.fullmatch(r"(?i)(?:ac ?)?[-−\d\[\]()/., ]+", text):
        # A figure beside the name is not a count.
        marked = re.sub(r"(?i)[(\[](?:ac ?)?(-?\d\d?)(?: ?\[\d\d?\])?[)\]]", r"(AC \1)", text)
        reading.items += [replace(item, quantity=1) for item in lists.gear_in(reading, marked)]
    elif reading.armour_class is None:
        reading.armour_class, reading.measures = cells.armour_class(re.sub(r"(?i)^ac", "", text), None)
    elif figures(text):
        reading.left_out.append(f"Armour {quoted(text)}, since the armour class is given too.")


def _read_shield(reading: Reading, cell: object) -> None:
    """The shield's name, what it adds to armour class, or some way of saying yes or no."""
    text = _words(cell)
    word = "yes" if text in ("✓", "✔") else squashed(text)
    if word in ("yes", "y", "x", "true"):
        reading.items.append(Item("Shield", "shield"))
    elif re.fullmatch(r"[1-9]", word):
        reading.items.append(Item("Shield", "shield", stats={"magic": int(word) - 1}))
    elif word not in ("", "no", "n", "false", "0", "none", "na"):
        reading.items.append(Item(text, "shield"))


def _read_defences(reading: Reading, record: Record) -> None:
    now, most = record.one("hp", lambda cell: cells.hit_points(cell, reading.warnings))
    stated = record.one("max_hp", lambda cell: whole(cell, limits.MAX_HIT_POINTS))
    if most and stated and most != stated:
        raise Refused(f"{record.where}: the maximum hit points are given as both {most} and {stated}.")
    if now and now > (most or stated or now):
        raise Refused(f"{record.where}: {now} hit points is above the maximum of {most or stated}.")
    reading.set_hit_points(now, most or stated)
    for field, measures in ("dac", DESCENDING), ("ac", None), ("aac", ASCENDING_FROM_10):
        if reading.armour_class is None and field in record.held:
            reading.armour_class, reading.measures = record.one(
                field, partial(cells.armour_class, measures=measures)
            )
