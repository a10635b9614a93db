"""The timeline, the charts of levels and XP, and the index behind them."""

import re
from datetime import date

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import levels
from chronicle import index
from chronicle.models import Bookmark, Entry
from play.sessions import actions as sessions
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, fresh, read, text
from tests.chronicle.pages import fetch, figures, gain_coins, say, section, set_status, throw, whole_chronicle
from tests.play.evening import NOISE, bank, night, start


def play(table, **awards):
    number = start(table).number
    by_id = {table.campaign.characters.get(name=name).pk: amount for name, amount in awards.items()}
    sessions.close_session(table.gm.actor, number=number, awards=by_id)


def test_rolling_to_advance_charts_the_bank_as_it_fills_and_is_spent(table, dice):
    wren = table.thief
    accepted(table.player.post("keep_xp", night(table, wren, 3).pk))
    owed = night(table, wren, 4)
    dice.load(6, 6)
    accepted(table.player.post("roll_to_advance", owed.pk))

    level, xp = figures(table.spectator, "progress")

    assert level == [["After session", "Wren"], ["Start", "1"], ["1", "1"], ["2", "2"]]
    assert xp[1:] == [["Start", "0"], ["1", "¾"], ["2", fresh(wren).xp]]
    assert section(table.player, "XP and levels", 2) == "- **Wren**: 1 XP, reached level 2"


def test_a_classic_level_taken_after_the_close_belongs_to_that_session(db, dice):
    table = Table(advancement="classic")
    wren = table.thief
    play(table, Wren=1300)
    accepted(table.player.post("take_level", wren.pk, 2))
    play(table, Wren=200)

    level, xp = figures(table.player, "progress")

    assert [row[1] for row in level[1:]] == ["1", "2", "2"]
    assert [row[1] for row in xp[1:]] == ["0", "1,300", "1,500"]
    assert section(table.player, "XP and levels") == "- **Wren**: 1,300 XP, reached level 2"


def test_granted_levels_are_charted_for_the_sessions_that_a_character_lived(db, dice):
    table = Table(advancement="granted")
    wren = table.thief
    play(table, Wren=50)
    start(table)
    brand = table.fighter
    levels.grant_level(table.gm.actor, character_id=brand.pk, reason="Valour", hit_points=3)
    set_status(table, wren, "dead")
    sessions.close_session(table.gm.actor, number=2, awards={brand.pk: 10})
    play(table, Brand=10)

    assert figures(table.player, "progress")[0] == [
        ["After session", "Brand", "Wren"],
        ["Start", "–", "1"],
        ["1", "–", "1"],
        ["2", "2", "1"],
        ["3", "2", "–"],
    ]
    assert figures(table.player, "progress", character=wren.pk)[1][0] == ["After session", "Wren"]


def test_earlier_pages_of_the_chart_and_the_timeline_go_on_where_later_ones_stop(db, dice):
    table = Table(advancement="classic")
    wren = table.thief
    for number in range(1, 33):
        sessions.start_session(table.gm.actor, played_on=date(2026, 1, 1))
        sessions.close_session(table.gm.actor, number=number, awards={wren.pk: 10})

    assert figures(table.player, "progress")[1][1] == ["3", "30"]
    assert figures(table.player, "progress", page=2)[1][1:] == [["Start", "0"], ["1", "10"], ["2", "20"]]
    assert "In the beginning" not in read(table.player, "timeline")
    assert "Session 1 Wren In the beginning Wren joined" in text(fetch(table.player, "timeline", page=3))


def test_the_timeline_tells_arrivals_deaths_and_levels_that_stand(table, session):
    wren = table.thief
    table.player.create("Pip")
    for _ in range(2):
        levels.grant_level(table.gm.actor, character_id=wren.pk, reason="Valour")
    assert "reached level 3" in read(table.spectator, "timeline")
    accepted(table.gm.post("undo_entry", wren.pk, wren.ledger.latest("id").pk))
    sessions.close_session(table.gm.actor, number=1, awards={wren.pk: 4})
    set_status(table, table.fighter, "dead")

    assert (
        "6 March 2026 Session 1: The crypt Wren Pip joined the party Brand died afterwards "
        "Wren reached level 2 In the beginning"
    ) in read(table.spectator, "timeline")


@pytest.mark.parametrize("closes", [False, True])
def test_someone_who_joins_and_dies_in_one_session_came_to_it(table, session, closes):
    set_status(table, table.player.create("Pip"), "dead")
    if closes:
        sessions.close_session(table.gm.actor, number=1, awards={table.thief.pk: 4, table.fighter.pk: 4})

    assert section(table.player, "Who came").endswith("**Pip** (Paul)")
    assert "Wren, Brand, Pip Pip joined the party Pip died" in read(table.player, "timeline")
    assert [row[-1] for row in figures(table.player, "progress")[0]] == ["Pip", "–", "1"]


@pytest.fixture
def one_recorded_late(table):
    """Session 2 was played a month before session 1."""
    wren = table.thief
    for route, day, quarters in (("start_session", "2026-03-06", 4), ("record_session", "2026-02-06", 1)):
        session = start(table, route, played_on=day)
        sessions.close_session(table.gm.actor, number=session.number, awards={wren.pk: quarters})
        accepted(table.gm.post("keep_xp", session.advancements.get().pk))


def filed_under(table, number):
    return [heading for heading in ("Loot", "Deaths") if section(table.player, heading, number)]


def test_what_follows_a_past_session_belongs_to_the_latest_night_played(table, one_recorded_late):
    gain_coins(table.player, table.thief, 5)
    set_status(table, table.fighter, "dead")
    assert (filed_under(table, 1), filed_under(table, 2)) == (["Loot", "Deaths"], [])

    OpenForm(table.gm, "edit_session", 2).save(played_on="2026-04-06")

    assert (filed_under(table, 1), filed_under(table, 2)) == ([], ["Loot", "Deaths"])


def test_the_recap_that_is_offered_is_of_the_latest_night_played(table, one_recorded_late):
    for person in (table.gm, table.player):
        assert "Recap of session 1" in read(person, "table")


def test_a_new_date_files_nothing_again_from_before_that_session_closed(table, one_recorded_late):
    def redating(day):
        number = start(table).number
        sessions.close_session(table.gm.actor, number=number, awards={})
        index.catch_up(fresh(table.campaign))
        OpenForm(table.gm, "edit_session", number).save(played_on=day)
        with CaptureQueriesContext(connection) as queries:
            index.catch_up(fresh(table.campaign))
        return len(queries)

    early = redating("2026-04-06")
    gain_coins(table.player, table.thief, 5)
    bank(table, table.thief, "½")

    assert redating("2026-05-06") == early


def test_the_charts_the_timeline_and_the_download_put_sessions_in_the_order_played(table, one_recorded_late):
    bank(table, table.thief, "½")

    assert figures(table.player, "progress")[1][1:] == [["Start", "0"], ["2", "¼"], ["1", "1¾"]]
    assert re.findall(r"Session (\d)", read(table.player, "timeline")) == ["1", "2"]
    log = b"".join(table.player.get("download_log").streaming_content).decode()
    assert re.findall(r"## Session (\d)", log) == ["2", "1"]


def test_a_discarded_session_leaves_nothing_to_the_one_that_takes_its_number(table, session):
    bank(table, table.thief, 2)
    gain_coins(table.player, table.thief, 5)
    set_status(table, table.fighter, "dead")
    assert section(table.player, "Deaths")
    accepted(table.gm.post("discard_session", 1))
    start(table)

    assert not any(section(table.player, heading) for heading in ("Deaths", "Loot", "XP and levels"))


def test_an_index_rebuilt_from_the_log_is_the_one_that_grew_with_it(table, dice, session, monkeypatch):
    made = throw(table, dice, "hide_in_shadows", 1, 1)
    for step in (
        lambda: OpenForm(table.gm, "amend_roll", made.pk).save(hidden_modifier=2),
        lambda: OpenForm(table.gm, "edit_log", 1).save(log="Marker"),
        lambda: OpenForm(table.player, "edit_notes", table.thief.pk).save(notes="Marker"),
        lambda: accepted(table.gm.post("release_roll", made.pk)),
        lambda: set_status(table, table.fighter, "dead"),
        lambda: sessions.close_session(table.gm.actor, number=1, awards={table.thief.pk: 4}),
        lambda: bank(table, table.thief, 1),
    ):
        fetch(table.player, "luck")
        step()

    def everything():
        return [NOISE.sub("", page) for each in (table.gm, table.player) for page in whole_chronicle(each)]

    grown = everything()
    monkeypatch.setattr(index, "BATCH", 3)
    index.rebuild(fresh(table.campaign))

    assert everything() == grown


def test_a_roll_costs_the_chronicle_nothing_and_the_close_catches_up(
    table, dice, session, django_capture_on_commit_callbacks
):
    with CaptureQueriesContext(connection) as queries, django_capture_on_commit_callbacks(execute=True):
        throw(table, dice, "climb", 6, 6)
    assert not any("chronicle" in query["sql"] for query in queries)

    with django_capture_on_commit_callbacks(execute=True):
        sessions.close_session(table.gm.actor, number=1, awards={})

    assert Bookmark.objects.get().event_number == fresh(table.campaign).last_event_number


@pytest.mark.parametrize("address", ["timeline", "progress", "luck", "search?q=a", "sessions/1/recap"])
def test_a_page_makes_no_more_queries_as_the_campaign_ages(db, dice, address):
    table = Table(advancement="classic")
    path, _, query = address.partition("?")
    counts = []
    for nights in (1, 4):
        for _ in range(nights):
            number = start(table).number
            throw(table, dice, "climb", 6, 6)
            say(table.player, "/say A rumour")
            OpenForm(table.gm, "edit_log", number).save(log="A log")
            newcomer = table.player.create("Another")
            sessions.close_session(table.gm.actor, number=number, awards={newcomer.pk: 10})
        for _ in range(2):
            with CaptureQueriesContext(connection) as queries:
                assert table.player.client.get(f"/c/{table.campaign.pk}/{path}/?{query}").status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_the_host_can_mend_a_damaged_index(table, session, capsys):
    gain_coins(table.player, table.thief, 5)
    found = section(table.player, "Loot")
    Entry.objects.all().delete()
    assert section(table.player, "Loot") != found

    call_command("rebuild_chronicles")

    assert section(table.player, "Loot") == found
    assert "The Keep" in capsys.readouterr().out
