"""Whatever is not shown is named to GMs alone."""

import pytest

from play.models import Ask
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, read
from tests.exchange.api.programs import Program
from tests.exchange.discord.conftest import discord  # noqa: F401 (a fixture)
from tests.play.evening import ask, close, frames, last_card, monsters, name_target, roll, start
from tests.secrecy.onlookers import Onlookers


@pytest.fixture
def assassin(table):
    return monsters(table, "Assassin", hit_dice="3", listener_in_6=5, armour_class=2)[0]


def told_to_players(table):
    return " ".join(frames(table.player) + frames(table.spectator))


def test_its_name_reaches_nobody_by_any_way_and_its_facts_apply(table, dice, assassin, discord):  # noqa: F811
    wren, session = table.thief, start(table)
    onlookers = Onlookers(table, [wren], discord)
    creep = roll(table.gm, wren, "move_silently", subject="Assassin")
    assert (creep.secrets["listener_in_6"], "Assassin" in last_card(table.gm)) == (5, True)
    accepted(table.gm.post("reveal_roll", creep.pk))
    dice.load(20, 2)
    Program(table.gm).roll(wren, "attack", subject="assassin")
    accepted(table.gm.post("land_blow", wren.rolls.latest("number").pk))
    ask(table, "save:0", wren, subject="Assassin")
    accepted(table.player.post("answer_request", Ask.objects.get().pk))
    ask(table, "climb", wren, subject="Assassin")
    accepted(table.gm.post("roll_for_foe", assassin.pk, "morale"))
    accepted(table.gm.post("reveal_loose_roll", table.campaign.events.latest("number").card))
    assert "Something Morale" in last_card(table.spectator)
    accepted(close(table, session, {}))

    assert [source for source, sent in onlookers.everything() if "assassin" in sent.lower()] == []


def test_once_shown_it_goes_by_the_name_that_it_was_shown_under(table, assassin):
    creep = roll(table.gm, table.thief, "move_silently", subject="Assassin")
    accepted(table.gm.post("roll_for_foe", assassin.pk, "morale"))
    morale = table.campaign.events.latest("number").card
    OpenForm(table.gm, "edit_target", assassin.pk).save(name="Hooded man", shown="on")

    accepted(table.gm.post("release_roll", creep.pk))
    assert "Hooded man" in last_card(table.player)
    accepted(table.gm.post("reveal_loose_roll", morale))

    assert "Assassin" not in told_to_players(table)


def test_it_stays_hidden_once_removed(table, assassin):
    ask(table, "save:0", table.thief, subject="Assassin", visibility="blind")
    accepted(table.gm.post("remove_target", assassin.pk))

    accepted(table.gm.post("release_roll", roll(table.player, table.thief, "save").pk))

    assert "Assassin" not in told_to_players(table)


def test_a_follow_up_that_the_gm_rolls_does_not_confirm_a_players_guess(db, dice):
    table = Table("throw")
    wren = table.player.create("Wren", wares=["sword"])
    monsters(table, "Assassin", hit_points=30)
    dice.load(10, 20, 4)
    guess = roll(table.player, wren, "attack_from_behind", subject="Assassin")

    accepted(table.gm.post("follow_up", guess.pk))

    assert "Assassin" in last_card(table.player)


def test_a_note_on_the_sheet_and_its_lifting_leave_the_name_out(table, dice):
    wren = table.player.create("Wren", level=5)
    name_target(table, "Forged will", shown="")
    dice.load(1, 1)
    roll(table.gm, wren, "read_languages", subject="Forged will", visibility="open")

    assert "Read Languages: Something" in read(table.player, "sheet", wren.pk)
    assert "Forged will" not in read(table.player, "sheet", wren.pk)
    assert "Forged will" in read(table.gm, "sheet", wren.pk)
    accepted(table.gm.post("lift_bar", table.campaign.bars.get().pk))
    assert "Forged will" not in told_to_players(table)


def test_a_monsters_modifier_and_its_reason_are_the_gms(table, dice, assassin):
    accepted(table.gm.post("show_target", assassin.pk))
    data = {"way": 0, "modifier": 3, "reason": "Ring of protection"}

    accepted(table.gm.post("roll_for_foe", assassin.pk, "monster_save", data=data))

    assert "+3 Ring of protection" in last_card(table.gm)
    assert "Assassin Save" in last_card(table.spectator)
    assert not any(secret in last_card(table.spectator) for secret in ("+3", "Ring"))


def test_a_monsters_roll_that_does_not_say_which_monster_is_revealed_without_a_name(table, assassin):
    """Version 1 of the database stored them so."""
    accepted(table.gm.post("roll_for_foe", assassin.pk, "morale"))
    event = table.campaign.events.latest("number")
    del event.data["target_id"], event.data["nameless"]
    event.save()

    accepted(table.gm.post("reveal_loose_roll", event.card))

    assert "Something Morale" in last_card(table.spectator)
    assert "Assassin" not in told_to_players(table)
