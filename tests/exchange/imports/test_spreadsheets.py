from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from exchange.imports.readers.files import read
from rules.errors import Refused
from tests.exchange.imports.files import PARTY, PARTY_ROWS, delimited, ods, only, readings, xlsx
from tests.exchange.imports.pages import Preview

_, HEADER, BRANNOCH, _, YSOLDE = PARTY_ROWS
SAVED_OTHERWISE = {
    "semicolons": lambda: delimited(PARTY_ROWS, delimiter=";"),
    "tabs": lambda: delimited(PARTY_ROWS, delimiter="\t"),
    "a sep line": lambda: "sep=~\r\n" + delimited(PARTY_ROWS, delimiter="~"),
    "a title with commas": lambda: "Us, them, all, and more\n" + delimited(PARTY_ROWS[1:], delimiter=";"),
    "old line ends": lambda: PARTY.replace("\n", "\r"),
    "upper-case headings": lambda: delimited([map(str.upper, HEADER), BRANNOCH, YSOLDE]),
    "padding": lambda: delimited([f"\xa0{cell} " for cell in row] for row in PARTY_ROWS),
    "empty columns": lambda: delimited(["", *row[:3], "", *row[3:], ""] for row in PARTY_ROWS),
    "columns reversed": lambda: delimited(row[::-1] for row in PARTY_ROWS),
    "a column twice": lambda: delimited([*row, row[3]] for row in PARTY_ROWS),
    "the header twice": lambda: delimited([HEADER, BRANNOCH, ["Hirelings"], HEADER, YSOLDE]),
    "a row of units": lambda: delimited([HEADER, ["", "", "(no.)", "(score)"], BRANNOCH, YSOLDE]),
    "cells like headings": lambda: delimited([[*HEADER, "Is", "Best"], [*BRANNOCH, "PC", "STR"], YSOLDE]),
    "from a chat": lambda: f"```csv\n{PARTY}```\n",
    "totals": lambda: PARTY + "Total,,3,,,,,,,10,,2250,\n",
    "markdown": lambda: "\n".join(
        f"| {' | '.join(row)} |" for row in (HEADER, ["---"] * 13, BRANNOCH, YSOLDE)
    ),
    **{name: lambda name=name: PARTY.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "xlsx": lambda: xlsx(Party=PARTY_ROWS),
    "xlsx with numbers": lambda: xlsx(Party=[HEADER, [*BRANNOCH[:-2], 2250.0, 1.75], [*YSOLDE[:-1], 0.5]]),
    "xlsx with other sheets": lambda: xlsx(
        ["Old"], Loot=[["Name", "Value"], ["Gem", 5]], Old=PARTY_ROWS, Us=PARTY_ROWS
    ),
    "xlsx over two sheets": lambda: xlsx(One=[HEADER, BRANNOCH], Two=[HEADER, YSOLDE]),
    "ods": lambda: ods(PARTY_ROWS),
}


def with_cell(heading, cell):
    return [["Name", "Race", "CHA", heading], ["Pip", "Elf", "9", cell]]


@pytest.mark.parametrize("way", SAVED_OTHERWISE)
def test_a_file_saved_another_way_reads_as_the_clean_one(way):
    assert readings(SAVED_OTHERWISE[way]()) == readings(PARTY)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["Bjørn", "Þórr", "O’Neil", "François"])
def test_accents_survive(name, encoding):
    assert readings(PARTY.replace("Ysolde", name).encode(encoding))[1]["name"] == name


@pytest.mark.parametrize("gear", ["Thieves’ tools", "50’ rope"])
@pytest.mark.parametrize("name", ["Éowyn", "Zoë", "André"])
def test_a_short_file_from_excel_on_windows_keeps_its_apostrophes(name, gear):
    content = f"Name,Class,Level,HP,STR,INT,WIS,DEX,CON,CHA,Gear\r\n{name},Fighter,1,6{',10' * 6},{gear}\r\n"

    assert readings(content.encode("cp1252")) == readings(content)


@pytest.mark.parametrize(
    ("name", "encoding", "named"),
    [
        ("Łucja", "cp1250", "Windows-1250"),
        ("Иван", "cp1251", "Windows-1251"),
        ("François", "mac_roman", "Mac"),
    ],
)
def test_another_encoding_is_read_and_named(table, name, encoding, named):
    content = f"Name,Class,Level,HP\n{name},Fighter,1,5\n"
    shown = Preview(table.gm, content.encode(encoding)).page.text

    assert (name in shown, f"was read as {named}" in shown, "save it as UTF-8" in shown) == (True, True, True)
    assert "was read as" not in Preview(table.gm, content).page.text


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("[Wulfric](#wulfric)", "Wulfric"),
        ("**Wulfric** the _Red_", "Wulfric the Red"),
        ("[[People/Wulfric\\|Wulfric]]", "Wulfric"),
        ("![](face.png) <b>`Wulfric`</b>", "Wulfric"),
        ('"Mad" Meg \\| Co &amp; \\*', '"Mad" Meg | Co & *'),
    ],
)
def test_a_markdown_cell_is_read_as_it_would_be_shown(cell, name):
    reading = only(
        f"# Us\n\n| **Name** | Class | HP | Gear | Notes |\n|:--|---|--:|---|---|\n"
        f"| {cell} | *Elf* | **7**/9 | Rope<br>Lantern | A **spy**<br>Tall |\n"
    )

    assert (reading["name"], reading["class"], reading["hp"], reading["max_hp"]) == (name, "elf", 7, 9)
    assert ([each["name"] for each in reading["items"]], reading["notes"]) == (
        ["Rope", "Lantern"],
        "A **spy**\nTall",
    )


def test_only_a_markdown_table_has_its_marks_taken_out():
    assert only("Name,Class\n*Star*,Elf")["name"] == "*Star*"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_ends_in_the_middle_of_a_letter_is_refused(encoding):
    with pytest.raises(Refused, match="cut short"):
        read(f"{PARTY}Zoë".encode(encoding)[:-1])


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        (
            "XP",
            ["1,250", "1.250", "1 250", "1\u202f250", "1'250", "1250.0", "1.250,00", "1250 xp"],
            {"classic_xp": 1250},
        ),
        ("Experience", ["1,250 / 2,400", "1.25E+03", '="1250"'], {"classic_xp": 1250, "advancement_xp": 0}),
        (
            "Advancement",
            ["1¾", "1 ¾", "1 3/4", "1-3/4", "1.75", "1,75", "1.75E+00", "１．７５"],
            {"advancement_xp": 1.75, "classic_xp": 0},
        ),
        ("Banked XP", ["½", ".5", "5E-01", "2-Jan", "2026-02-01"], {"advancement_xp": 0.5}),
        ("Hit Points", ["7/9", "7 / 9", "7 of 9", "7 (9)", "9-Jul", "07/09/2026"], {"hp": 7, "max_hp": 9}),
        ("HP (cur/max)", ["−2/9"], {"hp": -2, "max_hp": 9}),
        ("HP", ["0"], {"hp": 0, "max_hp": None}),
        ("Armor Class", ["7", "7 [12]", "7[12]", "[12]", "7 (leather)"], {"armour_class": 7}),
        ("AC", ["15 [4]", "4/15"], {"armour_class": 4}),
        ("AAC", ["12"], {"armour_class": 7}),
        ("Strength", ["16", "16 (+2)", "16(+2)", "16 +2", "16,0"], {"abilities": {"str": 16, "cha": 9}}),
        ("Class", ["MU", "M-U", "magic user", "MAGIC-USER"], {"class": "magic-user"}),
        ("Class", ["Half-Orc Bard"], {"class": "Half-Orc Bard"}),
        ("Class", ["Thief 3"], {"class": "thief", "level": 3}),
        ("Lvl.", ["3", "3rd", "3.0", "Level 3"], {"level": 3}),
        ("Level", ["", "—", "n/a"], {"level": None}),
        ("Gold", ["1250,5", "1,250.50", "1.250,5 gp"], {"coins": {"gp": 1250, "sp": 5}}),
        ("Gold", ["12.35", "12,35"], {"coins": {"gp": 12, "sp": 3, "cp": 5}}),
        ("Gold", ["1.250", "1250.00"], {"coins": {"gp": 1250}}),
        ("Money", ["1,200 gp, 3 sp", "1200gp 3sp", "1200 gold; 3 silver"], {"coins": {"gp": 1200, "sp": 3}}),
        ("Notes (GM)", ["A spy"], {"gm_notes": "A spy", "notes": ""}),
        ("XP (next level)", ["4000"], {"classic_xp": 0}),
    ],
)
def test_cells_as_people_write_them(heading, cells, expected):
    for cell in cells:
        reading = only(delimited(with_cell(heading, cell)))
        assert {key: reading[key] for key in expected} == expected, cell


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("STR", "18/76", "“18/76” is not a number"),
        ("STR", "45", "not from 3 to 18"),
        ("STR", "+2", "not from 3 to 18"),
        ("Level", "2.5", "not a whole number"),
        ("XP", "12,50", "not a whole number"),
        ("XP", "1¾", "Name the column Advancement"),
        ("XP", "=B2*2", "is a formula"),
        ("XP", "#REF!", "not a number"),
        ("Banked XP", "1,250", "not a number of quarters"),
        ("Banked XP", "2250", "too much to have banked"),
        ("Banked XP", "0.3", "not a number of quarters"),
        ("HP", "Jul-13", "has made this a date"),
        ("HP", "46212", "not from"),
        ("HP", "9/7", "above the maximum of 7"),
        ("AC", "4/6", "two armour classes"),
        ("Charisma", "12", "column C .CHA. and column D .Charisma. disagree"),
    ],
)
def test_an_unclear_cell_is_refused_by_row_and_cause(heading, cell, cause):
    with pytest.raises(Refused, match=f"^Row 2.*{cause}"):
        readings(delimited(with_cell(heading, cell)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PARTY.replace('"2,250"', "2,250"), "Row 3 has more cells than the header"),
        (PARTY.replace('"2,250",1¾', "2,250,"), "Row 3: if “2,250” is one number"),
        (PARTY.replace('"2,250"', '"2,250'), "Row 3: a quotation mark is never closed"),
        (PARTY.replace("Ysolde", ""), "Row 5: The character has no name"),
        ("Item,Price\nRope,1\n", "No header row"),
        (delimited([HEADER]), "no characters"),
        (" \n", "nothing in it"),
        ("%PDF-1.7", "This is a PDF"),
        ("PK\x03\x04 and no more", "or it is damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        readings(text)


def test_a_short_row_says_what_it_lacks():
    assert only(delimited([HEADER, BRANNOCH[:8]]))["missing"] == ["hit points", "cha"]


def test_what_is_left_out_is_named():
    party = read(b"Name,Class,Shoe size\nPip,Elf,9\nBring snacks\n")

    assert party.left_out == [
        "The cells of column C (Shoe size).",
        "The rows with no character in them: row 3.",
    ]


def test_a_list_of_gear_is_counted():
    gear = "6 torches, Arrows (20); oil x2, 10 foot pole, Rope (50', silk), 5 gp"
    reading = only(delimited(with_cell("Equipment", gear)))

    assert [(item["name"], item["quantity"]) for item in reading["items"]] == [
        *(("torches", 6), ("Arrows", 20), ("oil", 2), ("10 foot pole", 1), ("Rope (50', silk)", 1))
    ]
    assert reading["coins"] == {"gp": 5}


@pytest.mark.parametrize("made", [date(2026, 7, 9), date(2026, 9, 7)])
def test_hit_points_that_excel_made_a_date_are_recovered_with_a_warning(made):
    reading = only(xlsx(Party=with_cell("HP", made)))

    assert (reading["hp"], reading["max_hp"]) == (7, 9)
    assert "a date" in reading["warnings"][0]


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("HP", date(2013, 7, 1), "made this a date"),
        ("XP", 1.234, "not a whole number"),
        ("XP", "=1000+250", "no saved result"),
        ("XP", "#DIV/0!", "not a number"),
    ],
)
def test_a_workbooks_unclear_cell_is_refused_by_sheet_row_and_column(heading, cell, cause):
    rows = [[], [], *([None, *row] for row in with_cell(heading, cell))]

    with pytest.raises(Refused, match=f"Sheet “Us”, row 4, column E .*{cause}"):
        readings(xlsx(Empty=[], Us=rows))


def zipped(size):
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * size)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"," * (10 * 2**20 + 1), "larger than 10 MB"),
        (lambda: PARTY + "\n" * 100_000, "more than 100,000 rows"),
        (lambda: PARTY + "," * 1_000_000, "more than 1,000,000 cells"),
        (lambda: "Name,Class\n" + "Pip,Elf\n" * 2001, "more than 2,000 characters"),
        (lambda: f"Name,Class\n{'a' * 61},Elf", "longer than 60"),
        (lambda: f"Name,Class,Notes\nPip,Elf,{'a' * 50_001}", "more than 50,000 characters in the notes"),
        (lambda: zipped(50 * 2**20 + 1), "unpacks to more than 50 MB"),
        (lambda: xlsx(Party=[["Name"], *[[]] * 60_000, {"XFD": "far off"}]), "more than 1,000,000 cells"),
        (lambda: ods([["x"]], repeated=9000), "more than 1,000,000 cells"),
        (lambda: "Name,Class,Gear\n" + f"Pip,Elf,{'rope;' * 500}\n" * 61, "more than 30,000 items"),
        (lambda: "Name,Class,Money\n" + f"Pip,Elf,{'1 gp;' * 500}\n" * 61, "more than 30,000 items"),
        (lambda: "|Name|Class|\n|" + "*" * 10_001, "more than 10,000 marks of Markdown"),
        (lambda: "|Name|Class|\n|*" + "![a" * 10_000, "more than 10,000 marks of Markdown"),
        (lambda: "|Name|Class|\n|*" + "a!" * 100_000, "more than 200,000 characters in the Markdown"),
        (lambda: ["<br>" * 100_001], "more than 100,000 HTML tags"),
        (lambda: "[" * 100_000, "nested too deeply"),
    ],
)
def test_a_file_past_a_limit_is_refused(make, cause):
    with pytest.raises(Refused, match=cause):
        readings(make())
