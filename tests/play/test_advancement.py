import re

import pytest

from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, refusal
from tests.play.evening import bank, close, last_card, night, start


def standing(character):
    character = fresh(character)
    return character.level, character.xp_quarters / 4


def test_a_good_roll_gains_a_level_for_nothing_and_shows_what_improved(table, dice):
    wren = table.player.create("Wren", level=2, int=13, con=13)
    table.player.post("shift_hit_points", wren.pk, data={"amount": 5, "sign": -1})
    owed = night(table, wren)
    dice.load(4, 5, 3)

    accepted(table.player.post("roll_to_advance", owed.pk))

    assert standing(wren) == (3, 1)
    assert (fresh(wren).hit_points, fresh(wren).max_hit_points) == (7, 12)
    card = last_card(table.spectator)
    assert "Level 3!" in card
    assert "Open Locks 10+ → 9+ Hear Noise 2 in 6 → 3 in 6" in card


def test_one_who_falls_short_is_asked_and_spends_exactly_the_shortfall(table, dice):
    bank(table, table.thief, "1¾")
    owed = night(table, table.thief)
    assert "Roll first" in refusal(table.player.post("spend_to_advance", owed.pk))
    dice.load(4, 4)

    table.player.post("roll_to_advance", owed.pk)
    assert "Short by 2. Spend 2 of your 2¾ XP?" in read(table.player, "sheet", table.thief.pk)
    assert "Spend" not in read(table.other_player, "table")

    accepted(table.player.post("spend_to_advance", owed.pk))
    assert standing(table.thief) == (2, 0.75)


def test_there_is_one_roll_whatever_is_resent(table, dice):
    owed = night(table, table.thief)
    dice.load(4, 5, 6, 6)
    accepted(table.player.post("roll_to_advance", owed.pk))

    assert "rolled already" in refusal(table.gm.post("roll_to_advance", owed.pk))
    accepted(table.player.post("keep_xp", owed.pk))
    for route in ("roll_to_advance", "spend_to_advance", "keep_xp"):
        assert "is over" in refusal(table.player.post(route, owed.pk))

    assert standing(table.thief) == (1, 1)


def test_one_who_cannot_afford_it_is_not_asked(table, dice):
    owed = night(table, table.thief, 3)
    dice.load(4, 5)

    table.player.post("roll_to_advance", owed.pk)

    assert "Short by 1 Wren stays at level 1, with ¾ XP banked." in last_card(table.player)
    refusal(table.player.post("spend_to_advance", owed.pk))


def test_an_elf_with_no_bonus_advances_only_by_spending(table, dice):
    elf = table.player.create("Ilvane", "elf")
    owed = night(table, elf)
    assert "2d6, needs 13 0%" in read(table.player, "table")
    dice.load(6, 6)

    table.player.post("roll_to_advance", owed.pk)
    assert standing(elf) == (1, 1)

    table.player.post("spend_to_advance", owed.pk)
    assert standing(elf) == (2, 0)


def test_the_top_level_banks_its_award_and_has_no_roll(table):
    pip = table.player.create("Pip", "halfling", level=8)

    refusal(table.player.post("roll_to_advance", night(table, pip).pk))

    assert "At the top" in read(table.player, "table")
    assert standing(pip) == (8, 1)


def test_the_gm_rolls_for_the_absent_and_no_other_player_can(table):
    owed = night(table, table.thief)

    refusal(table.other_player.post("roll_to_advance", owed.pk), 403)
    accepted(table.gm.post("roll_to_advance", owed.pk))

    assert "By Greta" in last_card(table.player)


def test_the_roll_uses_what_is_banked_when_it_is_made(table, dice):
    owed = night(table, table.thief, 1)
    bank(table, table.thief, "¾")
    assert "Wren has 1 XP banked" in read(table.player, "sheet", table.thief.pk)
    dice.load(4, 5)

    table.player.post("roll_to_advance", owed.pk)

    assert "Spend 1 of your 1 XP?" in read(table.player, "sheet", table.thief.pk)
    accepted(table.player.post("spend_to_advance", owed.pk))
    assert standing(table.thief) == (2, 0)


def test_one_who_left_early_finishes_during_the_next_session(table, dice):
    owed = night(table, table.thief)
    start(table)
    assert "Roll to advance" in read(table.player, "sheet", table.thief.pk)
    dice.load(4, 4)

    table.player.post("roll_to_advance", owed.pk)

    refusal(table.player.post("spend_to_advance", owed.pk))
    assert standing(table.thief) == (1, 1)
    assert "Short by 2" in read(table.player, "session", 1)


@pytest.mark.parametrize("next_has_begun", [False, True])
def test_xp_given_after_a_short_roll_counts_towards_it_until_the_next_session(table, dice, next_has_begun):
    owed = night(table, table.thief, 1)
    dice.load(4, 5)
    table.player.post("roll_to_advance", owed.pk)
    if next_has_begun:
        start(table)

    bank(table, table.thief, "¾")

    assert ("Spend 1 of your 1 XP?" in read(table.player, "table")) is not next_has_begun


def test_one_who_kept_their_xp_is_not_asked_again_for_having_more(table, dice):
    owed = night(table, table.thief)
    dice.load(4, 5)
    for route in ("roll_to_advance", "keep_xp"):
        table.player.post(route, owed.pk)

    bank(table, table.thief, "1")

    assert "Spend" not in read(table.player, "table")
    assert "with 2 XP banked" in last_card(table.player)


@pytest.mark.parametrize("status", ["dead", "retired"])
@pytest.mark.parametrize("rolled", [False, True])
def test_the_roll_of_one_who_has_left_says_so_and_can_be_put_away(table, dice, status, rolled):
    owed = night(table, table.thief)
    if rolled:
        dice.load(4, 5)
        table.player.post("roll_to_advance", owed.pk)
    OpenForm(table.gm, "edit_identity", table.thief.pk).save(status=status)
    assert f"Wren is {status}, and advances no more. Put it away" in read(table.gm, "session", 1)

    accepted(table.gm.post("keep_xp", owed.pk))

    assert not re.search("Put it away|Offer it again|Yet to roll", read(table.gm, "session", 1))


def test_a_roll_that_a_granted_top_level_has_overtaken_holds_nothing_up(table):
    pip = table.player.create("Pip", "halfling", level=7)
    night(table, pip)

    OpenForm(table.gm, "grant_level", pip.pk).save(reason="A wish")

    assert "Pip has no level left to gain. Put it away" in read(table.player, "sheet", pip.pk)
    night(table, pip)


def test_the_next_award_waits_for_the_roll_still_owed(table):
    wren, brand = table.thief, table.fighter
    owed = night(table, brand)
    second = start(table)

    assert "from session 1" in errors_in(close(table, second, {}))[f"award_{brand.pk}"]
    assert standing(wren) == (1, 0)

    table.gm.post("keep_xp", owed.pk)
    accepted(close(table, second, {}))


def test_the_dead_neither_roll_nor_spend(table, dice):
    owed = night(table, table.thief)
    identity = (table.gm, "edit_identity", table.thief.pk)
    dice.load(4, 5)

    for route in ("roll_to_advance", "spend_to_advance"):
        OpenForm(*identity).save(status="dead")
        assert "is dead" in refusal(table.player.post(route, owed.pk))
        OpenForm(*identity).save(status="active")
        accepted(table.player.post(route, owed.pk))


def test_an_old_sessions_page_keeps_the_xp_that_was_left_that_night(table, dice):
    first = night(table, table.thief)
    dice.load(1, 2, 4, 4)
    table.player.post("roll_to_advance", first.pk)
    second = night(table, table.thief)
    table.player.post("roll_to_advance", second.pk)
    accepted(table.player.post("spend_to_advance", second.pk))

    assert "with 1 XP banked" in read(table.player, "session", 1).partition("Rolls and changes")[0]


@pytest.mark.parametrize(
    ("banked", "hope"),
    [
        ("6", "With it, a total of 3 would do."),
        ("7", "make up any shortfall"),
        ("12", "make up any shortfall"),
    ],
)
def test_before_the_roll_a_player_is_told_how_far_their_xp_would_reach(table, banked, hope):
    bank(table, table.thief, banked)
    night(table, table.thief)

    assert hope in read(table.player, "sheet", table.thief.pk)
