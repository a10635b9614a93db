"""A GM switches a campaign's options in the middle of play."""

import re
from itertools import product

import pytest

from rules.catalogue import ruleset_for
from rules.house import files
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, refusal, text
from tests.play.evening import bank, last_card, night, roll, start
from workshop.adopting import house_rules_of


def choose(table, **options):
    return OpenForm(table.gm, "edit_panel", "options").send(**options)


def test_basic_fantasy_may_roll_to_advance_by_the_same_class_targets(db, dice):
    table = Table("bfrpg")
    accepted(choose(table, advancement="roll"))
    owed = night(table, table.fighter)
    dice.load(5, 5, 8)

    accepted(table.other_player.post("roll_to_advance", owed.pk))
    assert "needs 11+ Short by 1" in last_card(table.other_player)
    accepted(table.other_player.post("spend_to_advance", owed.pk))

    assert (fresh(table.fighter).level, fresh(table.fighter).max_hit_points) == (2, 16)


def test_each_kind_of_xp_waits_untouched_while_the_other_is_in_use(table):
    wren = table.player.create("Wren", level=2)
    bank(table, wren, "1½")

    accepted(choose(table, advancement="classic"))
    bank(table, wren, 1000)
    assert fresh(wren).xp == "2,200"

    accepted(choose(table, advancement="roll"))
    assert fresh(wren).xp == "1½"
    bank(table, wren, "¼")
    ledger = read(table.player, "ledger", wren.pk)
    assert re.findall(r"leaving (\S+ \w+)", ledger) == [
        "1¾ banked",
        "2,200 classic",
        "1,200 classic",
        "1½ banked",
    ]

    accepted(choose(table, advancement="classic"))
    assert fresh(wren).xp == "2,200"


def test_a_level_that_is_due_holds_up_the_switch_whichever_way_it_is_made(table):
    wren = table.thief
    accepted(choose(table, advancement="classic"))
    bank(table, wren, 1200)

    assert "Wren has earned level 2" in errors_in(choose(table, advancement="roll"))["advancement"]
    standard = files.written(house_rules_of(table.campaign, 0))
    for reply in (table.gm.post("revert_rules", 0), table.gm.post("upload_rules", data={"text": standard})):
        assert "Wren has earned level 2" in text(reply)

    accepted(table.player.post("take_level", wren.pk, 2))
    accepted(choose(table, advancement="roll"))


def classic_standing(character):
    character = fresh(character)
    return character.level, character.xp_points, character.level_is_due


@pytest.mark.parametrize("deleted", [False, True])
def test_a_level_drained_under_roll_to_advance_stays_drained_until_that_is_undone(table, deleted):
    ash = table.player.create("Ash", "fighter", level=3)
    accepted(choose(table, advancement="classic"))
    bank(table, ash, 500)
    accepted(choose(table, advancement="roll"))
    OpenForm(table.gm, "drain_level", ash.pk).save(reason="A wight")
    drain = ash.ledger.latest("pk")

    if deleted:
        accepted(table.gm.post("delete_character", ash.pk))
    accepted(choose(table, advancement="classic"))
    if deleted:
        accepted(table.gm.post("restore_character", ash.pk))
    assert classic_standing(ash) == (2, 2000, False)

    accepted(table.gm.post("undo_entry", ash.pk, drain.pk))
    assert classic_standing(ash) == (3, 4500, False)


@pytest.mark.parametrize("undone_under", ["classic", "roll"])
def test_the_classic_xp_given_for_a_level_goes_when_that_level_is_undone(table, undone_under):
    brand = table.fighter
    OpenForm(table.gm, "grant_level", brand.pk).save(reason="A slip")
    accepted(choose(table, advancement="classic"))
    bank(table, brand, 900)

    choose(table, advancement=undone_under)
    accepted(table.gm.post("undo_entry", brand.pk, brand.ledger.earliest("pk").pk))
    choose(table, advancement="classic")

    assert classic_standing(brand) == (1, 900, False)


def test_undoing_an_entry_from_before_a_switch_takes_back_its_own_kind_of_xp(table):
    wren = table.thief
    bank(table, wren, "1")
    accepted(choose(table, advancement="classic"))
    bank(table, wren, 100)

    accepted(table.gm.post("undo_entry", wren.pk, wren.ledger.earliest("pk").pk))

    assert (fresh(wren).xp_quarters, fresh(wren).xp_points) == (0, 100)


def test_a_closing_form_opened_before_a_switch_awards_nothing(table):
    accepted(choose(table, advancement="classic"))
    wren = table.thief
    form = OpenForm(table.gm, "close_session", start(table).number)
    accepted(choose(table, advancement="roll"))

    assert set(errors_in(form.send(total=1000)).values()) == {
        "That is not one of the choices now. Choose again."
    }
    assert not wren.ledger.exists()


def test_a_roll_still_owed_holds_up_the_switch(table):
    owed = night(table, table.thief)
    assert "Wren still has a roll" in errors_in(choose(table, advancement="classic"))["advancement"]

    accepted(table.player.post("keep_xp", owed.pk))

    accepted(choose(table, advancement="classic"))
    assert "no longer rolls" in refusal(table.gm.post("reopen_advancement", owed.pk))


@pytest.mark.parametrize("reason", ["dead", "award undone"])
def test_a_roll_that_nobody_can_make_lapses_at_the_switch(table, reason):
    owed = night(table, table.thief)
    if reason == "dead":
        OpenForm(table.gm, "edit_identity", table.thief.pk).save(status="dead")
    else:
        accepted(table.gm.post("undo_entry", table.thief.pk, owed.award_id))

    accepted(choose(table, advancement="classic"))

    assert fresh(owed).finished


@pytest.mark.parametrize(("face", "outcome"), [(15, "opened"), (16, "failed"), (1, "opened")])
def test_the_percentile_thief_rolls_under_the_table_whatever_their_dexterity(table, dice, face, outcome):
    wren = table.player.create("Wren", dex=18, wares=["thieves_tools"])
    accepted(choose(table, percentile_thief="on"))
    assert "Open Locks Needs ≤ 15 15%" in read(table.player, "sheet", wren.pk)
    dice.load(face)

    assert roll(table.player, wren, "open_locks").result.outcome == outcome


def test_a_roll_withheld_before_a_switch_is_told_as_it_fell(table, dice):
    wren = table.thief
    dice.load(6, 6)
    made = roll(table.player, wren, "hide_in_shadows")
    accepted(choose(table, percentile_thief="on"))

    accepted(table.gm.post("reveal_roll", made.pk))

    assert "Total 12 needs 11+" in last_card(table.player)


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg", "throw"])
def test_every_sheet_and_session_still_shows_after_each_switch(db, dice, ruleset):
    table, rules = Table(ruleset, advancement="roll"), ruleset_for(ruleset)
    party = [
        table.player.create(name, name, level=row.max_level - 1) for name, row in rules.tables.classes.items()
    ]
    accepted(table.player.post("roll_to_advance", night(table, party[0], quarters=0).pk))
    switches = [key for key, info in rules.choices.declared().items() if info.annotation is bool]

    for (on, initiative), advancement in product([("on", "each"), ("", "sides")], ["classic", "roll"]):
        accepted(choose(table, advancement=advancement, initiative=initiative, **dict.fromkeys(switches, on)))

        assert "Session 1" in read(table.player, "session", 1)
        assert party[0].name in read(table.gm, "table")
        for character in party:
            assert f"Level {fresh(character).level}" in read(table.gm, "sheet", character.pk)
        assert "Award of 0 XP" in read(table.player, "ledger", party[0].pk)
