"""A damaged or hand-edited file is refused with its cause, and leaves nothing behind."""

import copy
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from exchange.archives import format
from exchange.archives.storing import GONE
from rules.errors import Refused
from tests.characters.pages import fresh, refusal
from tests.exchange.archives.files import (
    STORED,
    cards,
    file_of,
    imported,
    new_path,
    pages,
    row_counts,
    tables_in,
)


def refused(path, user):
    before = row_counts()
    with pytest.raises(Refused) as caught:
        imported(path, user)
    assert row_counts() == before
    return str(caught.value)


def holding(content):
    (path := new_path()).write_bytes(content)
    return path


def rolled(tables):
    return next(
        row for row in tables["events"] if row["kind"] == "rolled" and row["data"]["result"]["checks"]
    )


def test_other_files_are_named_as_such(user):
    with ZipFile(other := new_path(), "w") as file:
        file.writestr("world.json", "{}")

    for path in (holding(b"name,level\n"), other, file_of({}, format="foundry")):
        assert "not a Tenfoot campaign file" in refused(path, user)
    assert "cut short" in refused(holding(STORED.read_bytes()[:-500]), user)


def test_a_flipped_bit_is_found(user):
    content = bytearray(STORED.read_bytes())
    content[-5000] ^= 1

    assert "In events.jsonl" in refused(holding(content), user)


def test_a_newer_version_is_refused_by_name(user):
    assert "version 2 of the format, and this Tenfoot reads version 1" in refused(
        file_of({}, version=2), user
    )


@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("campaign", {"ruleset": "gurps"}, "no ruleset “gurps”"),
        ("campaign", {"house_rules": {"real_dice": "often"}}, "campaign.jsonl, line 1"),
        ("campaign", {"last_event_number": 9}, "numbered from 1 to 9"),
        ("campaign", {"rules_version": 0}, "should be the latest"),
        ("seats", {"user": 1}, "no column “user”"),
        ("seats", {"role": "player"}, "no GM has a seat"),
        ("seats", {"name": "x" * 41}, "name: This is too long. The most is 40 characters."),
        ("seats", {"name": "a\0b"}, "null character"),
        ("characters", {"campaign": 1}, "no column “campaign”"),
        ("characters", {"id": 2}, "should be the number of its line"),
        ("characters", {"player": 99}, "player: seats.jsonl has no row 99"),
        ("characters", {"hit_points": 9999}, "within_maximum"),
        ("characters", {"level": 2**15}, "level: This must be 32767 or less."),
        ("characters", {"traits": {"class": "ninja"}}, "characters.jsonl, line 1"),
        ("characters", {"coins": {"euros": 1}}, "no coin “euros”"),
        ("items", {"kind": "spaceship"}, "no kind of item “spaceship”"),
        ("saved_rolls", {"expression": "d"}, "saved_rolls.jsonl, line 1"),
        ("next_session", {"zone": "Mars/Olympus"}, "next_session.jsonl, line 1"),
        ("ledger", {"character": 2}, "another character’s ledger"),
        ("rolls", {"action": "fly"}, "no action 'fly'"),
        ("rolls", {"dice": [[6, 7]]}, "a d6 has no face 7"),
        ("rolls", {"rules_version": 50}, "unknown house rules"),
        ("bars", {"roll": "1" * 32}, "roll: rolls.jsonl has no such row"),
        ("events", {"kind": "exploded"}, "no event of the kind “exploded”"),
        ("events", {"card": None}, "a card only if its kind does"),
        ("events", {"data": {}}, "events.jsonl, line 1: data: name: This is missing."),
        ("events", {"created_at": "0001-01-01T00:00:00Z"}, "created_at"),
    ],
)
def test_an_edit_that_would_break_a_page_is_named(user, tables, table, change, cause):
    tables[table][0] |= change

    assert cause in refused(file_of(tables), user)


@pytest.mark.parametrize("chance", ["1e999999999", "1/0", "3/2"])
def test_a_chance_is_a_plain_fraction(user, tables, chance):
    rolled(tables)["data"]["chance"] = chance

    assert "a chance is a fraction" in refused(file_of(tables), user)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"[" * 30 + b"]" * 30, "nested more than 20 deep"),
        (b"[" * 100_000, "line 1"),
        (b'"' + b"x" * format.LONGEST_LINE + b'"', "longer than 2 MB"),
        (b'{"name": "\\ud800"}', "line 1"),
        (b'{"name": "\xff"}', "line 1"),
        (b'{"name": 1e999}', "too large"),
    ],
    ids=["deep", "deeper", "long", "surrogate", "latin-1", "infinite"],
)
def test_a_line_has_limits(user, line, cause):
    assert cause in refused(file_of({"campaign": [line]}), user)


def test_the_whole_has_limits(user, tables, monkeypatch):
    counts = {name: len(rows) for name, rows in tables.items()}
    with ZipFile(crowded := new_path(), "w") as file:
        for number in range(100):
            file.writestr(f"{number:60000}", "")

    assert "limit of 2,000,000" in refused(file_of(tables, rows=counts | {"events": 10**9}), user)
    assert "says that it has 3 rows" in refused(file_of(tables, rows=counts | {"events": 3}), user)
    assert "no table “users”" in refused(file_of(tables | {"users": []}), user)
    assert "Deflate" in refused(file_of(tables, ZIP_BZIP2), user)
    assert "damaged" in refused(crowded, user)
    monkeypatch.setattr(format, "LARGEST_UNPACKED", 100_000)
    assert "unpacks to more than the limit" in refused(STORED, user)
    monkeypatch.setattr(format, "LARGEST_FILE", 1000)
    assert "larger than the limit" in refused(STORED, user)


@pytest.mark.parametrize("spelt", [int, str, float])
def test_an_id_in_json_cannot_reach_another_campaign(table, tables, spelt):
    theirs = table.thief
    while theirs.pk <= len(tables["characters"]):
        theirs = table.player.create("Wren")
    wound = [row for row in tables["events"] if row["kind"] == "sheet_shifted"][-1]
    wound["data"]["character_id"] = wound["data"]["deltas"][0]["character_id"] = spelt(theirs.pk)

    gm = imported(file_of(tables), table.outsider.user)

    event = gm.campaign.events.get(number=wound["number"])
    assert event.data["deltas"][0]["character_id"] == GONE + theirs.pk
    assert "no longer there" in refusal(gm.post("undo_change", event.card))
    assert fresh(theirs).hit_points == theirs.hit_points


def test_a_card_cannot_take_the_place_of_another_campaigns(table, tables):
    theirs = table.campaign.events.get(number=1).card
    tables["events"][0]["card"] = str(theirs)

    assert not imported(file_of(tables), table.outsider.user).campaign.events.filter(card=theirs).exists()


ODD = st.sampled_from(
    [None, True, 0, -1, 1, 7, 2**31 - 1, 10**30, 0.5, "", "x", "<b>{0}", [], [1], {}, {"x": 1}]
)


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_edit_is_refused_or_gives_a_campaign_whose_pages_open(user, data):
    tables = tables_in(STORED)
    holder = tables[data.draw(st.sampled_from(sorted(tables)))]
    key, depth = data.draw(st.integers(0, len(holder) - 1)), data.draw(st.integers(1, 6))
    while depth and isinstance(holder[key], dict | list) and holder[key]:
        holder, depth = holder[key], depth - 1
        key = data.draw(st.sampled_from(sorted(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = copy.copy(data.draw(ODD))
    if data.draw(st.integers(0, 9)) == 9:
        del holder[key]

    with transaction.atomic():
        before = row_counts()
        try:
            gm = imported(file_of(tables), user)
        except Refused:
            assert row_counts() == before
        else:
            assert pages(gm)
            assert cards(gm.campaign)
        transaction.set_rollback(True)


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.integers(-2500, 600), st.binary(min_size=1, max_size=4))
def test_damage_to_the_zip_itself_is_refused_or_harmless(user, tables, at, noise):
    content = bytearray(STORED.read_bytes())
    content[at : at + len(noise) or None] = noise

    with transaction.atomic():
        try:
            events = imported(holding(content), user).campaign.events.count()
        except Refused:
            assert not user.seats.exists()
        else:
            assert events == len(tables["events"])
        transaction.set_rollback(True)
