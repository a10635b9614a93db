import re

import pytest

from tests.characters.pages import OpenForm, accepted, fresh, read, refusal
from tests.play.evening import last_card, night


def undo(table, entry):
    return table.gm.post("undo_entry", entry.character_id, entry.pk)


def sheet_of(character):
    character = fresh(character)
    return {"level": character.level, "quarters": character.xp_quarters, "hp": character.max_hit_points}


@pytest.fixture
def play(table, dice):
    def play(*faces, then=None, quarters=4):
        owed = night(table, table.thief, quarters)
        dice.load(*faces)
        for route in filter(None, ["roll_to_advance", then]):
            accepted(table.player.post(route, owed.pk))
        return fresh(owed)

    return play


def test_spent_xp_is_undone_only_after_the_levels_that_rest_on_it(table, play):
    bought, rolled = play(4, 5, 3, then="spend_to_advance"), play(6, 6, 2)

    assert refusal(undo(table, bought.award)) == (
        "That XP has been spent. First undo: Level 3 (session 2); then Level 2 (session 1)."
    )
    assert "First undo: Level 3 (session 2)." in refusal(undo(table, bought.level_entry))

    for entry in (rolled.level_entry, bought.level_entry, bought.award):
        accepted(undo(table, entry))
    assert sheet_of(table.thief) == {"level": 1, "quarters": 4, "hp": 8}
    assert "Undone: Level 2 (session 1)" in read(table.player, "ledger", table.thief.pk)


def test_an_award_that_a_level_did_not_need_is_undone_alone(table, play):
    accepted(undo(table, play(6, 6, 2).award))

    assert sheet_of(table.thief) == {"level": 2, "quarters": 0, "hp": 10}


def correct(table, advancement, quarters):
    accepted(undo(table, fresh(advancement).award))
    OpenForm(table.gm, "award_late", advancement.session.number).save(amount=quarters)


def test_a_corrected_award_brings_no_second_roll_but_is_offered_to_the_first(table, play):
    short = play(4, 5, quarters=1)
    assert "too little" in refusal(table.gm.post("reopen_advancement", short.pk))

    correct(table, short, 4)

    assert "rolled already" in refusal(table.player.post("roll_to_advance", short.pk))
    assert "Spend 1 of your 1 XP?" in read(table.player, "table")


def test_the_session_page_follows_a_correction_in_the_round_and_on_the_card(table, play):
    def banks():
        return re.findall(r"with (\S+) XP banked", read(table.player, "session", 1))

    short = play(1, 2, quarters=1)

    undo(table, short.award)
    assert banks() == ["0", "0"]

    OpenForm(table.gm, "award_late", 1).save(amount=3)
    assert banks() == ["¾", "¾"]


@pytest.mark.parametrize(("quarters", "offered"), [(3, False), (4, True)])
def test_an_old_award_is_offered_again_only_if_it_would_have_sufficed_that_night(
    table, play, quarters, offered
):
    short = play(4, 5, quarters=1)
    play(1, 2)

    correct(table, short, quarters)

    assert ("Spend 1 of" in read(table.player, "sheet", table.thief.pk)) is offered


def test_only_a_gm_offers_a_roll_again(table, play):
    kept = play(4, 5, then="keep_xp")

    refusal(table.player.post("reopen_advancement", kept.pk), 403)
    accepted(table.gm.post("reopen_advancement", kept.pk))

    assert "Spend 1 of your 1 XP?" in read(table.player, "table")


@pytest.mark.parametrize(("faces", "then"), [((4, 5), "spend_to_advance"), ((6, 6), None)])
def test_a_level_that_is_undone_and_taken_again_has_the_same_hit_die(table, dice, play, faces, then):
    gained = play(*faces, 1, then=then)
    before = sheet_of(table.thief)
    assert "Undo the level first" in refusal(table.gm.post("reopen_advancement", gained.pk))
    undo(table, gained.level_entry)
    dice.load(4)

    accepted(table.player.post("spend_to_advance", gained.pk))

    assert sheet_of(table.thief) == before


def test_levels_that_made_way_for_an_old_correction_come_back_as_they_were(table, dice, play):
    rolls = play(4, 5, 3, then="spend_to_advance"), play(6, 6, 2)
    OpenForm(table.gm, "edit_hit_points", table.thief.pk).save(hit_points=2)
    before = sheet_of(table.thief)

    for each in reversed(rolls):
        accepted(undo(table, each.level_entry))
        assert fresh(table.thief).hit_points == 1
    correct(table, rolls[0], 4)
    sheet = read(table.player, "sheet", table.thief.pk)
    assert "Spend 1 of your 2 XP?" in sheet
    assert "Take the level?" in sheet

    dice.load(1, 1)
    for each in rolls:
        accepted(table.player.post("spend_to_advance", each.pk))
    assert (sheet_of(table.thief), fresh(table.thief).hit_points) == (before, 2)


def test_an_undone_level_is_not_announced_until_it_is_taken_again(table, play):
    gained = play(6, 6, 1)
    undo(table, gained.level_entry)
    assert "Level 2!" not in read(table.player, "session", 1)

    for route in ("keep_xp", "reopen_advancement"):
        accepted(table.gm.post(route, gained.pk))
        assert "Level 2!" not in last_card(table.player)


def test_a_roll_is_not_offered_again_after_the_next_award(table, play):
    kept = play(4, 5, then="keep_xp")
    night(table, table.thief)

    assert "another award since" in refusal(table.gm.post("reopen_advancement", kept.pk))


def test_an_undone_award_suspends_the_roll_until_the_session_is_awarded_again(table):
    owed = night(table, table.thief)
    accepted(undo(table, owed.award))

    assert "undone this award" in refusal(table.player.post("roll_to_advance", owed.pk))

    OpenForm(table.gm, "award_late", 1).save(amount=2)
    accepted(table.player.post("roll_to_advance", owed.pk))


def test_a_suspended_roll_makes_way_for_the_next_award_and_comes_back_with_its_own(table):
    owed = night(table, table.thief)
    undo(table, owed.award)

    accepted(table.player.post("keep_xp", night(table, table.thief).pk))
    OpenForm(table.gm, "award_late", 1).save(amount=2)

    accepted(table.player.post("roll_to_advance", owed.session.advancements.get().pk))


def test_a_suspended_roll_can_be_put_away_and_still_comes_back_with_its_award(table):
    owed = night(table, table.thief)
    undo(table, owed.award)
    assert "Put it away" in read(table.player, "sheet", table.thief.pk)
    assert "Put it away" not in read(table.other_player, "table")

    accepted(table.player.post("keep_xp", owed.pk))
    assert "Award undone" not in read(table.player, "table")

    OpenForm(table.gm, "award_late", 1).save(amount=2)
    accepted(table.player.post("roll_to_advance", owed.pk))
