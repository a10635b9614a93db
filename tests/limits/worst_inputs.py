"""The dearest input within each limit, and one far past it. `test_under_caps.py` runs these."""

import sys
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.forms import LONGEST_NOTES
from characters.models import Item, Spell
from characters.piles import MOST_ITEMS
from characters.spells import MOST_SPELLS
from exchange.archives import format
from exchange.imports.readers import limits
from exchange.imports.uploading import MOST_AT_ONCE
from play.chat.actions import LONGEST_LINE
from play.scene.targets import MOST_TARGETS
from play.sessions.log_forms import LONGEST_LOG
from rules.house import files
from tests.characters.pages import OpenForm, errors_in, read, text
from tests.exchange.api.programs import Program, fault
from tests.exchange.archives.files import file_of
from tests.exchange.archives.test_refusals import refused
from tests.exchange.imports.files import PARTY_ROWS, delimited, item, wren
from tests.exchange.imports.pages import upload
from tests.limits.caps import MEGABYTE, capped
from tests.play.evening import last_card, monsters, say, start


@pytest.fixture(autouse=True)
def _capped(table):
    assert table.thief
    start(table)
    with capped(seconds=20, megabytes=300):
        yield


def repeated(piece, length):
    return (piece * (length // len(piece) + 1))[:length]


def test_the_caps_hold():
    if sys.platform == "linux":
        with pytest.raises(MemoryError):
            bytearray(400 * MEGABYTE)
    with pytest.raises(pytest.fail.Exception), capped(seconds=0, megabytes=100):  # noqa: PT012
        while True:
            pass


MARKDOWN = {
    "brackets": repeated("[a][", LONGEST_LOG),
    "nested brackets": repeated("[" * 29 + "]" * 29, LONGEST_LOG),
    "emphasis": repeated("*a **a ", LONGEST_LOG),
    "lazy quotes": repeated(">" * 25 + "a\n" * 50_000, LONGEST_LOG),
    "sparse tables": repeated("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n", LONGEST_LOG),
    "references": repeated("[a]: " + "x" * 50_000 + "\n\n" + "[a] " * 12_500, LONGEST_LOG),
    "a fence after quotes": repeated("> " * 25 + "a\n" * 49_000 + "```\n", LONGEST_LOG),
    "one word": "🎲" * LONGEST_LOG,
}


@pytest.mark.parametrize("kind", MARKDOWN)
def test_the_longest_log_is_shown_however_it_is_marked_up(table, kind):
    OpenForm(table.gm, "edit_log", 1).save(log=f"Needle\n\n{MARKDOWN[kind]}"[:LONGEST_LOG])

    for route, *args in (("session", 1), ("recap", 1)):
        page = table.player.get(route, *args).text
        assert "Needle" in page
        assert len(page) < 2_000_000
    assert "<mark>Needle" in table.player.client.get(table.player.url("search"), {"q": "needle"}).text


def test_longer_text_is_refused_and_kept(table):
    for form, field, most in (
        (OpenForm(table.gm, "edit_log", 1), "log", LONGEST_LOG),
        (OpenForm(table.player, "edit_notes", table.thief.pk), "notes", LONGEST_NOTES),
        (OpenForm(table.player, "say"), "line", LONGEST_LINE),
    ):
        for length in (most + 1, 2_000_000):
            reply = form.send(**{field: "[" * length})
            assert f"{most:,}" in errors_in(reply)[field]
            assert "[" * length in reply.text


@pytest.mark.parametrize("data", [{"line": "a" * 3_000_000}, {f"line{number}": "" for number in range(1001)}])
def test_a_form_that_is_too_large_to_read_is_refused(table, data):
    reply = table.player.post("say", data=data)

    assert reply.status_code == 400
    assert "too large" in text(reply)


def test_a_full_sheet_opens_and_takes_no_more(table):
    wren = table.thief
    spare = range(MOST_ITEMS - wren.items.count())
    Item.objects.bulk_create(Item(character=wren, name=f"{each:80}", kind="weapon") for each in spare)
    Spell.objects.bulk_create(
        Spell(character=wren, name=f"{each:80}", level=1) for each in range(MOST_SPELLS)
    )

    for route, *args in (("sheet",), ("shop",), ("download_character",), ("roll_with_options", "attack")):
        assert table.player.get(route, wren.pk, *args).status_code == 200
    assert "at most 500 items" in text(OpenForm(table.player, "add_item", wren.pk, "gear").send(name="Rope"))
    assert "at most 500 spells" in text(OpenForm(table.player, "learn_spell", wren.pk).send(name="Web"))


def test_a_full_screen_of_monsters_opens_and_takes_no_more(table):
    for _ in range(MOST_TARGETS // 50):
        monsters(table, "Rat", count=50, hit_points=2, shown="on")

    assert "Rat 200" in read(table.gm, "table")
    assert "Rat 200" in read(table.player, "sheet", table.thief.pk)
    assert "at most 200" in text(OpenForm(table.gm, "add_monster").send(name="Bat", hit_points=1))


@pytest.mark.parametrize("dice", ["1000d10000", "1000d2ro1!", "1000d6kh500", "(" * 20 + "d6" + ")" * 20])
def test_the_largest_rolls_are_made(table, dice):
    say(table.player, dice)

    assert "Total" in last_card(table.spectator)


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("1001d6", "at most 1,000"),
        ("9" * 150 + "d6", "at most 1,000"),
        ("d" + "9" * 150, "at most 10,000 sides"),
        ("(" * 90 + "d6" + ")" * 90, "at most 20 levels"),
        ("d6+" * 600 + "1", "at most 200 characters"),
    ],
)
def test_larger_rolls_are_refused(table, dice, cause):
    assert cause in errors_in(OpenForm(table.player, "say").send(line=dice))["line"]


@pytest.mark.parametrize("dice", ["1000d10000", "1000d6kh500", "d10000*d10000*d10000", "500d6!", "100d6"])
def test_odds_are_worked_out_or_refused(table, dice):
    reply = table.player.client.get(table.player.url("odds_of_dice"), {"expression": dice})

    assert ("<figure" if dice == "100d6" else 'class="error"') in reply.text


HOUSE_RULES = {
    "too large": ("#\n" * files.LARGEST_BYTES, "far too large"),
    "a long key": (repeated("a.", files.LARGEST_BYTES), "far too long"),
    "long keys": ("".join(f"k{each} = {{{'a.' * 980}a = 1}}\n" for each in range(500)), "house rules"),
    "nesting": ("a = " + repeated("[\n", files.LARGEST_BYTES - 4), "damaged"),
    "tables": ("".join(f"[a.b.c.d.e.{each}]\n" for each in range(50_000)), "not a file of"),
}


@pytest.mark.parametrize("kind", HOUSE_RULES)
def test_house_rules_are_refused(table, kind):
    content, cause = HOUSE_RULES[kind]

    reply = table.gm.post("upload_rules", data={"file": SimpleUploadedFile("rules.toml", content.encode())})

    assert reply.status_code == 422
    assert cause in " ".join(errors_in(reply).values())


def zipped(name, megabytes):
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as file, file.open(name, "w") as entry:
        for _ in range(megabytes):
            entry.write(b" " * MEGABYTE)
    return packed.getvalue()


CHARACTERS = {
    "too large": (lambda: b"," * (limits.LARGEST_FILE + 1), "larger than 10 MB"),
    "unpacked": (lambda: zipped("xl/workbook.xml", 60), "more than 50 MB"),
    "cells": (lambda: "Name,Class\n" + repeated("a,", limits.LARGEST_FILE - 20), "1,000,000"),
    "rows": (lambda: "Name,Class\n" + repeated("a,b\n", limits.LARGEST_FILE - 20), "100,000"),
    "characters": (lambda: delimited([PARTY_ROWS[1], *[PARTY_ROWS[2]] * (MOST_AT_ONCE + 1)]), "more than 60"),
    "nested JSON": (lambda: '{"a":' + "[" * (limits.LARGEST_FILE - 20), "nested"),
    "many objects": (lambda: "[" + "{}," * (limits.LARGEST_FILE // 3 - 2) + "{}]", "more than"),
    "items": (lambda: wren(items=[item("Rope")] * (limits.MOST_ENTRIES + 1)), "10,000"),
}


@pytest.mark.parametrize("kind", CHARACTERS)
def test_a_file_of_characters_is_refused(table, kind):
    content, cause = CHARACTERS[kind]

    assert cause in " ".join(errors_in(upload(table.gm, content())).values())


def test_the_fullest_preview_of_characters_opens(table):
    notes = MARKDOWN["emphasis"][: LONGEST_NOTES - 1000]
    rows = [[*PARTY_ROWS[1][:-1], "Notes"], *[[*PARTY_ROWS[2][:-1], notes]] * MOST_AT_ONCE]

    assert upload(table.gm, delimited(rows)).status_code == 200
    assert table.gm.get("preview_import").status_code == 200


def test_a_campaign_file_is_refused_without_being_unpacked(table):
    path = file_of({}, rows={"campaign": 1})
    with ZipFile(path, "a", ZIP_DEFLATED, compresslevel=1) as file, file.open("campaign.jsonl", "w") as entry:
        for _ in range(320):
            entry.write(b" " * MEGABYTE)
    assert "longer than 2 MB" in refused(path, table.gm.user)

    with path.open("ab") as file:
        file.truncate(format.LARGEST_FILE + 1)
    assert "larger than the limit" in refused(path, table.gm.user)


@pytest.mark.parametrize(
    ("body", "status"), [(b"[" * 16_000, 400), (b"[" * 20_000_000, 413)], ids=["deep", "large"]
)
def test_a_call_is_refused(table, body, status):
    assert fault(Program(table.player).send("POST", "dice", body))[0] == status
