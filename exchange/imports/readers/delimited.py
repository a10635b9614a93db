"""CSV, TSV and pasted cells."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from exchange.imports.readers import limits, markdown_tables
from exchange.imports.readers.headings import Row, fields_of
from exchange.imports.readers.readings import Party
from exchange.imports.readers.spreadsheets import NO_HEADER, Rows, read_sheet
from exchange.imports.readers.values import paragraphs, quoted
from rules.errors import Refused

SEPARATORS = ",;\t|"


def read_text(text: str, party: Party) -> Party:
    limits.at_most(limits.MOST_ROWS, max(text.count("\n"), text.count("\r")), "rows")
    limits.at_most(limits.MOST_CELLS, max(map(text.count, SEPARATORS)), "cells")
    lines = io.StringIO(f"{text}\n", newline=None).readlines()
    declared = lines[0].strip('"\n').casefold().partition("sep=")[2][:1].strip('"')
    # csv.Sniffer goes by what is regular, and is misled by a title or decimal commas. The header is surer.
    separator = max(SEPARATORS + declared, key=lambda each: _known_headings(_rows(lines, each)))
    is_markdown = separator == "|" and markdown_tables.is_table(text)
    if not read_sheet(
        party, _within_the_header(_markdown_rows(text) if is_markdown else _rows(lines, separator))
    ):
        raise Refused(NO_HEADER)
    return party


def _known_headings(rows: Rows) -> int:
    with suppress(Refused):
        for _, row in islice(rows, limits.HEADER_WITHIN + 1):
            if fields := fields_of(row):
                return len(fields)
    return 0


class Line(dict[int, object]):
    """A row that also knows how many cells it was written with."""

    def __init__(self, cells: Sequence[str]) -> None:
        super().__init__(
            (column, text) for column, cell in enumerate(cells) if cell and (text := paragraphs(cell))
        )
        self.width = len(cells)


def _rows(lines: Sequence[str], separator: str) -> Iterator[tuple[int, Line]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    number = start = 0
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells):
                # A stray quotation mark would quietly swallow the rows that follow it.
                next(csv.reader(lines[start : reader.line_num], reader.dialect, strict=True))
            number, start = number + 1, reader.line_num
            if (row := Line(cells)) and not _is_a_rule(row):
                yield number, row
    except csv.Error:
        raise Refused(
            f"Row {number + 1}: a quotation mark is never closed, or a cell is far too long."
        ) from None


def _markdown_rows(text: str) -> Iterator[tuple[int, Line]]:
    """Notes keep their markup, since a sheet's notes are Markdown too."""
    fields: dict[int, str] = {}
    for number, written in enumerate(io.StringIO(markdown_tables.ready_to_split(text), newline=None), 1):
        cells = [
            markdown_tables.with_line_breaks(cell)
            if fields.get(column) in ("notes", "gm_notes")
            else markdown_tables.plain(cell)
            for column, cell in enumerate(written.rstrip("\n").split("|"))
        ]
        if (row := Line(cells)) and not _is_a_rule(row):
            fields = fields_of(row) or fields
            yield number, row


def _is_a_rule(row: Row) -> bool:
    """As under the header of a Markdown table."""
    return not any(str(cell).strip("-:=") for cell in row.values())


def _within_the_header(rows: Iterator[tuple[int, Line]]) -> Rows:
    """An unquoted 1,250 makes two cells, and would push every later one under the wrong heading."""
    width = None
    for number, row in rows:
        if fields_of(row):
            width = row.width
        elif width and len(row) > 1:
            if extra := [cell for column, cell in row.items() if column >= width]:
                raise Refused(
                    f"Row {number} has more cells than the header, from {quoted(extra[0])} on. "
                    "If a number or a list has a comma in it, put it in quotation marks."
                )
            if split := _split_number(row, width):
                raise Refused(f"Row {number}: if {quoted(split)} is one number, put it in quotation marks.")
        yield number, row


def _split_number(row: Line, width: int) -> str:
    """In a row that is too long only by empty cells."""
    for column, cell in row.items() if row.width > width else ():
        left, right = str(cell), str(row.get(column + 1, ""))
        if (left + right).isdecimal() and left != "0" and len(left) <= 3 and len(right) == 3:
            return f"{left},{right}"
    return ""
