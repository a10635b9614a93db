import pytest

from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, refusal, text
from tests.play.evening import name_target, roll
from tests.rulesets.wastelanders import give


@pytest.fixture
def table(db, dice):
    return Table("wasteland")


@pytest.fixture
def kestrel(table):
    return table.player.create("Kestrel", hit_points=40, strength=2, small_guns=17, unarmed=6)


@pytest.fixture
def shotgun(table, kestrel):
    return give(table.player, kestrel, "weapon", "Shotgun", damage=18, at_close=50, ammunition=2)


@pytest.fixture
def moss(table):
    moss = table.other_player.create("Moss", hit_points=40)
    give(table.other_player, moss, "armour", "Leathers", resistance=3)
    give(table.other_player, moss, "weapon", "Pipe", weapon_skill="melee_weapons", damage=50)
    return moss


@pytest.fixture
def shoot(table, kestrel, shotgun, dice):
    def shoot(face=1, **options):
        dice.load(face)
        return roll(table.player, kestrel, "attack", range="close", **options)

    return shoot


def test_the_odds_follow_the_weapon_the_range_and_the_aim(table, kestrel, shotgun):
    form = OpenForm(table.player, "roll_with_options", kestrel.pk, "attack")

    def odds(**chosen):
        return text(table.player.post("roll_odds", kestrel.pk, "attack", data=form.values | chosen))

    assert "17%" in odds()
    assert "57%" in odds(range="close", aim="head")
    assert "16%" in odds(range="close", aim="leg", weapon="")
    assert fresh(shotgun).stats["ammunition"] == 2


def test_hit_or_miss_each_shot_uses_a_round_until_there_are_none(table, kestrel, shotgun, shoot):
    assert [shoot(face).result.outcome for face in (67, 68)] == ["hit", "miss"]

    reply = OpenForm(table.player, "roll_with_options", kestrel.pk, "attack").send()

    assert errors_in(reply) == {"weapon": "That weapon is out of ammunition."}


def test_a_shot_from_a_pile_of_guns_leaves_the_others_loaded(table, kestrel):
    give(table.player, kestrel, "weapon", "Pistol", quantity=3, ammunition=6)

    roll(table.player, kestrel, "attack")

    assert [(item.quantity, item.stats["ammunition"]) for item in kestrel.items.all()] == [(1, 5), (2, 6)]


def test_bare_hands_do_strength_alone(shoot):
    assert shoot(15, weapon="", aim="leg").result.details["damage"] == 2


def test_the_gm_applies_damage_to_a_target_once(table, shoot):
    name_target(table, "Mutant", hit_points=20, damage_resistance=3)
    made = shoot(aim="head", subject="mutant")
    refusal(table.player.post("land_blow", made.pk), 403)

    accepted(table.gm.post("land_blow", made.pk))
    refusal(table.gm.post("land_blow", made.pk))

    mutant = table.campaign.targets.get()
    assert (mutant.damage, mutant.is_down) == (20, True)


def test_a_disarm_does_no_damage(table, shoot):
    name_target(table, "Raider")
    accepted(table.gm.post("land_blow", shoot(aim="weapon", subject="Raider").pk))

    raider = table.campaign.targets.get()
    assert (raider.name, raider.damage, raider.disarmed) == ("Raider", 0, True)


def test_a_miss_has_nothing_to_apply(table, shoot):
    refusal(table.gm.post("land_blow", shoot(100, subject="Raider").pk))


def test_a_party_member_takes_damage_less_their_own_armour_whatever_foe_is_in_force(table, moss, shoot):
    name_target(table, "Mutant", damage_resistance=10)
    accepted(table.gm.post("put_in_force", table.campaign.targets.get().pk))
    made = shoot(subject="moss")
    assert fresh(moss).hit_points == 40

    accepted(table.gm.post("land_blow", made.pk))

    assert fresh(moss).hit_points == 40 - (18 - 3)


def test_a_disarmed_party_member_keeps_the_weapon_but_not_in_hand(table, moss, shoot):
    accepted(table.gm.post("land_blow", shoot(aim="weapon", subject="Moss").pk))

    assert list(moss.items.values_list("name", "equipped")) == [("Leathers", True), ("Pipe", False)]
    assert fresh(moss).hit_points == 40


def test_amending_a_shot_changes_its_damage_and_uses_no_second_round(table, shotgun, shoot):
    made = shoot(subject="Raider")

    OpenForm(table.gm, "amend_roll", made.pk).save(damage_resistance=5, range="long")

    result = fresh(made).result
    assert (result.own_check.target, result.blow.damage) == (17, 13)
    assert fresh(shotgun).stats["ammunition"] == 1


def test_a_player_cannot_give_the_sheets_facts_or_the_gms(table, shoot):
    name_target(table, "Mutant", damage_resistance=3)

    made = shoot(subject="Mutant", skill=100, weapon_damage=99, range_modifier=99, damage_resistance=0)

    assert (made.result.own_check.target, made.result.details["damage"]) == (67, 15)


def test_a_player_cannot_attack_with_anothers_weapon_or_as_another(table, kestrel, moss):
    form = OpenForm(table.player, "roll_with_options", kestrel.pk, "attack")

    assert "weapon" in errors_in(form.send(weapon=moss.items.get(name="Pipe").pk))
    refusal(table.player.post("roll", moss.pk, "attack"), 403)
