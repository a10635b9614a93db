"""What a player may not know moves nothing in their chronicle."""

import pytest

from play.chat.actions import whisper_to
from tests.characters.pages import OpenForm, accepted, read
from tests.chronicle.pages import fetch, hits, markdown, say, throw, whole_chronicle
from tests.exchange.imports.pages import imported
from tests.play.evening import name_target, what_players_get

pytestmark = pytest.mark.usefixtures("session")


@pytest.fixture
def players_get(table):
    return lambda scene: what_players_get(table, table.thief, scene, also=whole_chronicle)


def test_a_marker_in_a_gms_note_or_a_blind_roll_is_in_no_players_recap_chart_or_search(table, dice):
    OpenForm(table.gm, "edit_gm_log", 1).save(gm_log="Xyzzy did it")
    OpenForm(table.gm, "edit_notes", table.gm.create("Hireling").pk).save(notes="Serves Xyzzy")
    hidden = {"hidden_modifier": -1, "hidden_reason": "Xyzzy’s curse"}
    throw(table, dice, "open_locks", 1, 1, by=table.gm, visibility="blind", **hidden)
    told = throw(table, dice, "find_traps", 1, 1, by=table.gm, **hidden)
    accepted(table.gm.post("release_roll", told.pk))
    throw(table, dice, "climb", 1, 1, by=table.gm, visibility="unseen", subject="Xyzzy’s tower")
    say(table.gm, "/gmroll d6 # Xyzzy")

    assert len(hits(table.gm, q="xyzzy")) == 6
    for person in (table.player, table.other_player, table.spectator):
        assert hits(person, q="xyzzy") == []
        assert "xyzzy" not in "".join(whole_chronicle(person)).lower()


def test_the_gms_editor_and_copy_start_from_what_the_table_knows(table, dice):
    throw(table, dice, "hide_in_shadows", 1, 1)
    throw(table, dice, "climb", 1, 1, by=table.gm, visibility="unseen", subject="Marker")

    assert markdown(table.gm) == markdown(table.spectator)
    assert OpenForm(table.gm, "edit_recap", 1).values["text"] in markdown(table.spectator)


@pytest.mark.parametrize("action", ["hide_in_shadows", "find_traps"])
def test_a_blind_double_1_and_a_blind_triumph_look_the_same(table, dice, players_get, action):
    fumble = players_get(lambda: throw(table, dice, action, 1, 1))

    assert fumble == players_get(lambda: throw(table, dice, action, 6, 6))


def test_an_open_double_1_and_an_open_failure_do_not(table, dice):
    before = whole_chronicle(table.spectator)
    throw(table, dice, "open_locks", 1, 1)

    assert "1 double 1" in read(table.spectator, "luck")
    assert before[3] != whole_chronicle(table.spectator)[3]


def test_a_told_outcome_gives_away_nothing_of_the_gms_facts(table, dice, players_get):
    def theft_from(victim_level):
        name_target(table, "The mark", victim_level=victim_level)
        made = throw(table, dice, "pick_pockets", 6, 6, subject="The mark", modifier=9)
        accepted(table.gm.post("release_roll", made.pk))

    assert players_get(lambda: theft_from(1)) == players_get(lambda: theft_from(4))


def test_the_gms_own_business_moves_no_result_page_or_choice(table, dice, players_get):
    for number in range(21):
        say(table.player, f"/say Marker {number}")
    withheld = throw(table, dice, "find_traps", 3, 3)

    def scene():
        OpenForm(table.gm, "edit_gm_log", 1).save(gm_log="Marker")
        throw(table, dice, "open_locks", 1, 1, by=table.gm, visibility="unseen", subject="Marker")
        OpenForm(table.gm, "amend_roll", withheld.pk).save(hidden_modifier=9, hidden_reason="Marker")
        say(table.gm, "/w Marker")
        assert "Open Locks" in fetch(table.gm, "search")

    assert players_get(scene) == players_get(lambda: None)


def test_whispers_and_notes_are_found_by_their_own_player_alone(table):
    say(table.player, "/w Marker one")
    say(table.player, "/gmroll d6 # Marker two")
    whisper_to(table.gm.actor, member_id=table.player.member.pk, text="Marker three")
    OpenForm(table.player, "edit_notes", table.thief.pk).save(notes="Marker four")

    people = (table.gm, table.player, table.other_player, table.spectator)
    assert [len(hits(person, q="marker")) for person in people] == [4, 4, 0, 0]


def test_notes_go_with_a_character_who_changes_hands(table):
    OpenForm(table.player, "edit_notes", table.thief.pk).save(notes="Marker")
    assert hits(table.player, q="marker")

    OpenForm(table.gm, "edit_identity", table.thief.pk).save(player_id=table.other_player.member.pk)

    assert [len(hits(person, q="marker")) for person in (table.player, table.other_player)] == [0, 1]


def test_a_hidden_card_is_no_place_to_page_from(table):
    say(table.player, "/say Marker before")
    hidden = say(table.gm, "/w Marker")
    say(table.player, "/say Marker after")

    assert len(hits(table.player, q="marker", before=hidden)) == 2
    assert len(hits(table.gm, q="marker", before=hidden)) == 1


def test_a_gm_who_views_as_a_player_gets_the_players_results(table):
    say(table.gm, "/w Marker")

    found = table.gm.client.get(f"/as/{table.player.member.pk}{table.gm.url('search')}?q=marker")

    assert "Nothing that you can see" in found.text


def test_the_gms_notes_on_a_sheet_are_found_by_a_gm_alone(table):
    OpenForm(table.player, "edit_notes", table.thief.pk).save(notes="Fears the dark")
    OpenForm(table.gm, "edit_gm_notes", table.thief.pk).save(gm_notes="Cursed by the dark Xyzzy")

    assert hits(table.gm, q="xyzzy") == ["The GM’s notes on Wren Cursed by the dark Xyzzy"]
    assert len(hits(table.gm, q="dark")) == 2
    assert hits(table.player, q="dark") == ["Wren’s notes Fears the dark"]
    assert hits(table.player, q="xyzzy") == hits(table.spectator, q="dark") == []


def test_imported_notes_are_found_too(table):
    imported(table.player, "Name,Class,Level,STR,INT,WIS,DEX,CON,CHA,HP,Notes,GM notes\n"
             "Pip,Fighter,1,9,9,9,9,9,9,5,Marker one,Marker two\n")  # fmt: skip

    assert [len(hits(person, q="marker")) for person in (table.gm, table.player)] == [2, 1]
