"""Attacks on a foe that is in force, hidden, or known only by the blows it has taken."""

import pytest

from play.models import Roll
from play.rolls.subjects import key_of
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, refusal
from tests.play.evening import close, last_card, name_target, roll, start
from tests.rulesets.wastelanders import give


@pytest.fixture
def waste(db, dice):
    return Table("wasteland")


@pytest.fixture
def gunner(waste):
    character = waste.player.create("Kestrel", small_guns=90)
    give(waste.player, character, "weapon", "Pistol", damage=10, ammunition=1)
    return character


def put_in_force(table, name, **facts):
    name_target(table, name, **facts)
    target = table.campaign.targets.get(name=name)
    accepted(table.gm.post("put_in_force", target.pk))
    return target


def test_an_attack_that_names_nobody_lands_on_the_foe_in_force(waste, gunner, dice):
    mutant = put_in_force(waste, "Mutant", damage_resistance=3)
    dice.load(1)

    accepted(waste.gm.post("land_blow", roll(waste.player, gunner, "attack").pk))

    assert fresh(mutant).damage == 7


def test_a_blind_foe_in_force_keeps_the_dice_from_the_table(table, dice):
    put_in_force(table, "Guard", armour_class=4, visibility="blind")
    dice.load(20, 2)

    roll(table.player, table.thief, "backstab")

    assert "Only the GM knows" in last_card(table.spectator)
    assert "Guard" not in last_card(table.spectator)


def test_a_foe_with_no_known_armour_leaves_every_attack_on_it_amendable(table, dice):
    name_target(table, "Ogre")
    dice.load(20, 2, 10, 2)
    accepted(table.gm.post("land_blow", roll(table.player, table.thief, "backstab", subject="Ogre").pk))
    second = roll(table.player, table.thief, "backstab", subject="Ogre")
    assert "Armour class: 9 (assumed)" in last_card(table.gm)

    OpenForm(table.gm, "amend_roll", second.pk).save(armour_class=2)

    assert fresh(second).result.outcome == "miss"
    assert errors_in(OpenForm(table.gm, "amend_roll", second.pk).send(armour_class=9))


def test_a_hidden_foe_takes_no_damage_that_left_out_its_resistance(waste, gunner, dice):
    name_target(waste, "Mutant", damage_resistance=8, shown="")
    dice.load(1)
    shot = roll(waste.player, gunner, "attack", subject="Mutant")
    assert "no foe" in refusal(waste.gm.post("land_blow", shot.pk))

    OpenForm(waste.gm, "name_foe", shot.pk).save(foe=key_of(waste.campaign.targets.get()))
    accepted(waste.gm.post("land_blow", shot.pk))

    assert waste.campaign.targets.get().damage == 2


def test_a_blind_shot_spends_its_bullet_at_once_and_only_once(waste, gunner):
    name_target(waste, "Shape", visibility="blind")
    shot = roll(waste.player, gunner, "attack", subject="Shape")
    assert "weapon" in errors_in(OpenForm(waste.player, "roll_with_options", gunner.pk, "attack").send())
    OpenForm(waste.player, "edit_item", gunner.pk, gunner.items.get().pk).save(ammunition=5)

    accepted(waste.gm.post("release_roll", shot.pk))

    assert gunner.items.get().stats["ammunition"] == 5


def test_two_of_the_party_with_one_name_are_not_guessed_between(waste, gunner):
    for _ in range(2):
        waste.other_player.create("Dog")

    sent = OpenForm(waste.player, "roll_with_options", gunner.pk, "attack").send(subject="dog")

    assert "More than one" in errors_in(sent)["subject"]


def test_a_named_trap_is_not_magical_because_the_one_in_force_is(db, dice):
    table = Table("bfrpg")
    put_in_force(table, "Rune", magical="on")
    name_target(table, "Tripwire")

    assert roll(table.player, table.thief, "disable_trap", subject="Tripwire", pace="careful").result.success


def test_a_follow_up_takes_a_modifier_and_its_hidden_targets_secrecy(db, dice):
    table = Table("throw")
    name_target(table, "Shape", visibility="blind", shown="")
    shot = roll(table.gm, table.thief, "snipe", subject="Shape")
    accepted(table.gm.post("release_roll", shot.pk))

    OpenForm(table.player, "follow_up_options", shot.pk).save(modifier=2, reason="High ground")

    strike = Roll.objects.get(action="attack")
    assert (strike.visibility, strike.modifier) == ("blind", 2)


def test_a_follow_up_does_not_keep_until_another_session(db, dice):
    table = Table("throw")
    session = start(table)
    shot = roll(table.player, table.thief, "snipe")
    accepted(close(table, session, {}))

    assert "has passed" in refusal(table.player.post("follow_up", shot.pk))
