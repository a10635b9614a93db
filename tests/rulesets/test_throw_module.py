"""Graded throws as a campaign of their own, and laid over another."""

import pytest

from play.models import Roll
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, fresh, read, refusal
from tests.play.evening import roll, start
from tests.rulesets.throwers import POCKET, carried, choose, list_goods, pluses, release

pytestmark = pytest.mark.usefixtures("db", "dice")
either_host = pytest.mark.parametrize("host", ["bx", "bfrpg"])


def switch(table, on):
    OpenForm(table.gm, "edit_panel", "options").save(graded_throws="on" if on else "")


def test_in_its_own_campaign_every_class_throws_and_the_throws_replace_two_skills():
    table = Table("throw")

    accepted(table.other_player.post("roll", table.fighter.pk, "snipe"))
    for replaced in ("pick_pockets", "backstab"):
        refusal(table.player.post("roll", table.thief.pk, replaced))


def test_each_activitys_conditions_stand_beside_its_button():
    table = Table("throw")
    wren = table.player.create("Wren", wares=["dagger"])

    sheet = read(table.player, "sheet", wren.pk)

    for condition in ("within reach", "unaware target", "in a crowd", "in melee, a hit", "able to move it"):
        assert condition in sheet


@either_host
def test_the_module_is_for_thieves_while_it_is_on(host):
    table = Table(host)
    wren, brand = table.thief, table.fighter
    refusal(table.player.post("roll", wren.pk, "snipe"))

    switch(table, on=True)
    accepted(table.player.post("roll", wren.pk, "snipe"))
    refusal(table.other_player.post("roll", brand.pk, "snipe"))
    assert "Pluses" in read(table.player, "sheet", wren.pk)
    assert "Pluses" not in read(table.player, "sheet", brand.pk)

    switch(table, on=False)
    refusal(table.player.post("roll", wren.pk, "snipe"))
    assert "Pluses" not in read(table.player, "sheet", wren.pk)


@either_host
def test_a_theft_can_be_seen_through_after_the_module_is_switched_off(host, dice):
    table = Table(host, graded_throws=True)
    wren = table.thief
    start(table)
    dice.load(25)
    made = roll(table.player, wren, "pickpocket")
    switch(table, on=False)
    assert "Waiting for you Wren Pickpocket" in read(table.gm, "table")

    OpenForm(table.gm, "amend_roll", made.pk).save(difficulty=-1)
    accepted(list_goods(table, made, POCKET))
    accepted(choose(table.player, made, "Brass key"))
    release(table, made)

    assert "Brass key" in carried(wren)
    assert pluses(wren, "pickpocket") == 1


@pytest.mark.parametrize(("host", "needed"), [("bx", 10), ("bfrpg", 11)])
def test_the_offered_attack_is_the_hosts_own(host, needed, dice):
    table = Table(host, graded_throws=True)
    wren = table.thief
    dice.load(10)

    accepted(table.player.post("follow_up", roll(table.player, wren, "attack_from_behind").pk))

    assert Roll.objects.get(action="attack").result.own_check.target == needed


def test_a_basic_fantasy_thief_is_never_both_hidden_and_revealed(dice):
    table = Table("bfrpg", graded_throws=True)
    wren = table.thief
    roll(table.player, wren, "hide")

    dice.load(100, 100)
    roll(table.player, wren, "attack_from_behind")
    assert list(fresh(wren).states) == ["revealed"]

    roll(table.player, wren, "hide", watched="on")
    assert list(fresh(wren).states) == ["revealed"]

    roll(table.player, wren, "hide")
    assert list(fresh(wren).states) == ["hidden"]


@either_host
def test_nobody_is_revealed_once_the_module_is_off(host, dice):
    table = Table(host, graded_throws=True)
    wren = table.thief
    dice.load(100, 100)
    roll(table.player, wren, "attack_from_behind")
    assert "Revealed:" in read(table.player, "sheet", wren.pk)

    switch(table, on=False)

    assert "Revealed:" not in read(table.player, "sheet", wren.pk)
