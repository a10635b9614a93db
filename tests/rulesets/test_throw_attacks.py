import json
import re

import pytest

from play.models import Roll
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, fresh, refusal, text
from tests.play.evening import frames, last_card, monsters, name_target, roll
from tests.rulesets.throwers import pluses, set_modifier


@pytest.fixture
def table(db, dice):
    return Table("throw")


@pytest.fixture
def wren(table):
    return table.player.create("Wren", wares=["sword", "crossbow"])


def strike_after(table, made):
    accepted(table.player.post("follow_up", made.pk))
    return Roll.objects.get(action="attack")


def test_the_ladder_is_shown_with_the_throw_marked_on_it(table, wren, dice):
    set_modifier(table.player, wren, "attack_from_behind", 30)
    dice.load(68)

    roll(table.player, wren, "attack_from_behind")

    html = json.loads(frames(table.spectator)[-1])["html"]
    [marked] = re.findall(r'<li aria-current="true">(.*?)</li>', html, re.S)
    assert re.fullmatch(r"31 to 45 Alerted, back turned \W* 38", text(marked))
    assert "15 or less Surprised" in text(html)
    assert "76 or more Faced" in text(html)
    assert "may use initiative" in text(html)


@pytest.mark.parametrize("activity", ["attack_from_behind", "snipe"])
def test_a_throw_and_the_attack_that_it_earns_follow_the_aim(table, wren, dice, activity):
    [guard] = monsters(table, "Guard", hit_points=9, shown="on")
    accepted(table.player.post("take_aim", wren.pk, guard.public_id))
    dice.load(1, 20, 3)

    made = roll(table.player, wren, activity)

    assert (made.target, strike_after(table, made).target) == (guard, guard)


def test_the_offered_attack_has_the_throws_edge_and_a_hidden_targets_armour(table, wren, dice):
    name_target(table, "Guard", shown="", defender_dodge=20, armour_class=4)
    set_modifier(table.player, wren, "attack_from_behind", 30)
    dice.load(20, 9, 5)
    made = roll(table.gm, wren, "attack_from_behind", subject="Guard")
    assert "Dodge left: 0. Attack bonus: 10. In all, that is +6 to hit." in last_card(table.player)

    struck = strike_after(table, made).result

    assert (struck.own_check.total, struck.own_check.target, struck.outcome) == (15, 15, "hit")


def test_the_offered_attack_is_the_thiefs_and_is_made_once(table, wren, dice):
    dice.load(10)
    made = roll(table.player, wren, "attack_from_behind")

    refusal(table.other_player.post("follow_up", made.pk), 403)
    accepted(table.player.post("follow_up", made.pk))
    refusal(table.player.post("follow_up", made.pk))

    assert Roll.objects.filter(action="attack").count() == 1


def test_the_worst_failure_offers_no_attack(table, wren, dice):
    dice.load(76)

    refusal(table.player.post("follow_up", roll(table.player, wren, "attack_from_behind").pk))


def test_a_snipe_leads_to_a_shot_with_the_ranged_weapon_and_does_not_reveal(table, wren, dice):
    dice.load(90, 20, 3)
    made = roll(table.player, wren, "snipe")

    assert strike_after(table, made).result.checks[1].dice[0].sides == 6
    assert not fresh(wren).states


def test_a_melee_attack_reveals_the_thief_until_they_hide_again(table, wren):
    roll(table.player, wren, "attack_from_side")

    for activity in ("attack_from_behind", "attack_from_side", "attack_by_surprise"):
        assert "Hide again" in refusal(table.player.post("roll", wren.pk, activity))
    accepted(table.player.post("end_state", wren.pk, "revealed"))
    accepted(table.player.post("roll", wren.pk, "attack_by_surprise"))


def test_only_a_success_tallies_a_plus_and_only_for_its_activity(table, wren, dice):
    dice.load(15, 16, 1)
    for _ in range(3):
        roll(table.player, wren, "snipe")

    assert (pluses(wren, "snipe"), pluses(wren, "attack_from_behind")) == (2, 0)


@pytest.mark.parametrize(("face", "difficulty", "tally"), [(15, "0.1", 0), (16, "-0.1", 1), (5, "1", 1)])
def test_amending_an_open_throw_brings_its_plus_into_line(table, wren, dice, face, difficulty, tally):
    dice.load(face)
    made = roll(table.player, wren, "attack_from_behind")

    OpenForm(table.gm, "amend_roll", made.pk).save(difficulty=difficulty)

    assert pluses(wren, "attack_from_behind") == tally
    assert "revealed" in fresh(wren).states


def test_a_throw_whose_attack_has_been_made_stands(table, wren, dice):
    dice.load(10)
    made = roll(table.player, wren, "attack_from_behind")
    amending = OpenForm(table.gm, "amend_roll", made.pk)
    strike_after(table, made)

    assert amending.send(difficulty=5).status_code == 422
    assert pluses(wren, "attack_from_behind") == 1


def test_a_player_cannot_give_the_difficulty_or_the_modifier_on_their_sheet(table, wren, dice):
    dice.load(50)

    made = roll(table.player, wren, "snipe", difficulty=-5, skill=90, hidden_modifier=90)

    assert made.result.details["throw"] == 50
