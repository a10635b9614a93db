"""Stat blocks, and what monsters roll."""

import pytest

from rules.catalogue import ruleset_for
from rules.classic import monsters
from rules.classic.stat_blocks import Damage, HitDice, read_attacks
from rules.dice import ListedDice
from rules.errors import Refused
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh
from tests.play.evening import last_card

CLAW, BITE = Damage(1, 3, 0), Damage(2, 4, 0)


def rolled(ruleset, action, *faces, **given):
    dice = ListedDice(faces)
    result = action.resolve(action.facts.read(given), ruleset_for(ruleset).tables, dice)
    dice.finish()
    return result


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2", HitDice(2)),
        ("3 + 1", HitDice(3, 1)),
        ("1–1", HitDice(1, -1)),
        ("2*", HitDice(2, special=True)),
        ("6+3**", HitDice(6, 3, special=True)),
        ("4*+1", HitDice(4, 1, special=True)),
        ("0", HitDice(0, sides=4)),
        *((half, HitDice(1, sides=4)) for half in ("½", "1/2", "1 / 2", "0.5", ",5", "½*")),
    ],
)
def test_hit_dice_are_read_as_printed(typed, meant):
    assert HitDice.read(typed) == meant


@pytest.mark.parametrize("typed", ["two", "2d8", "1 1", "1 1/2", "1½", "-1", "3+", "100", "٢", "2 (9hp)"])
def test_hit_dice_are_never_guessed_at(typed):
    with pytest.raises(Refused, match="Write Hit Dice as"):
        HitDice.read(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("D6", [Damage(1, 6, 0)]),
        ("2d6 − 1", [Damage(2, 6, -1)]),
        ("1", [Damage(0, 0, 1)]),
        ("2-7", [Damage(1, 6, 1)]),
        ("4-14", [Damage(2, 6, 2)]),
        ("3-12", [Damage(3, 4, 0)]),
        ("3-6", [Damage(1, 4, 2)]),
        ("6-21", [Damage(3, 6, 3)]),
        ("10-60", [Damage(10, 6, 0)]),
        ("0-3", [Damage(1, 4, -1)]),
        ("1-16", [Damage(1, 16, 0)]),
        ("1d3/1d3/2d4", [CLAW, CLAW, BITE]),
        ("2 x 1d3; 2d4", [CLAW, CLAW, BITE]),
        ("1–3/1–3/2–8", [CLAW, CLAW, BITE]),
        ("2 × claw (1d3), 1 × bite (2d4)", [CLAW, CLAW, BITE]),
        ("Great axe (2d4)", [BITE]),
    ],
)
def test_damage_is_read_as_printed(typed, meant):
    assert read_attacks(typed) == meant


@pytest.mark.parametrize(
    "typed",
    ["by weapon", "1d6 or 2d4", "2 1d6", "1d6 1", "2 claws (1d3)", "0d6", "1d1", "6-1", "1d6/", "8x1d4/1d6"],
)
def test_damage_is_never_guessed_at(typed):
    with pytest.raises(Refused):
        read_attacks(typed)


def test_a_stat_block_that_cannot_be_read_is_refused_beside_its_field(table):
    form = OpenForm(table.gm, "add_monster")

    assert errors_in(form.send(name="Ghoul", hit_dice="two", attacks="1d3")).keys() == {"hit_dice"}
    assert errors_in(form.send(hit_dice="2*", attacks="claws")).keys() == {"attacks"}
    assert (form.values["name"], table.campaign.targets.count()) == ("Ghoul", 0)


@pytest.mark.parametrize("typed", ["3-7", "5–12**", "1 - 4"])
def test_a_range_of_hit_dice_is_refused(table, typed):
    reply = OpenForm(table.gm, "add_monster").send(name="Hydra", hit_dice=typed)

    assert "That is a range" in errors_in(reply)["hit_dice"]


def test_a_monster_that_is_stored_with_a_range_still_opens(table):
    OpenForm(table.gm, "add_monster").save(name="Hydra", hit_dice="5", hit_points=20)
    table.campaign.targets.update(facts={"hit_dice": "5-12"})

    OpenForm(table.gm, "edit_target", table.campaign.targets.get().pk).save(damage=3)

    assert table.campaign.targets.get().damage == 3


@pytest.mark.parametrize(
    ("hit_dice", "faces", "hit_points"), [("2+1", (8, 3), 12), ("1-1", (1,), 1), ("3-1", (2, 2, 2), 5)]
)
def test_a_monster_rolls_its_hit_points(table, dice, hit_dice, faces, hit_points):
    dice.load(*faces)

    OpenForm(table.gm, "add_monster").save(name="Beast", hit_dice=hit_dice)

    assert table.campaign.targets.get().hit_points == hit_points


def test_a_bx_monsters_thac0_counts_a_plus_as_another_hit_die():
    thac0 = {"0": 20, "½": 19, "1-1": 19, "1": 19, "1+1": 18, "2": 18, "2+1": 17, "7": 13, "7+1": 12, "9": 12}
    thac0 |= {"9+1": 11, "11": 11, "13": 10, "15": 9, "17": 8, "19": 7, "21": 6, "21+1": 5, "99": 5}

    assert {key: rolled("bx", monsters.ATTACK, 1, hit_dice=key).checks[0].target for key in thac0} == thac0


def test_a_basic_fantasy_monsters_attack_bonus_goes_by_whole_hit_dice():
    bonus = {"0": 0, "½": 0, "1-1": 0, "1": 1, "1+1": 1, "7": 7, "9": 8, "10": 9, "13": 10, "15": 11}
    bonus |= {"16": 12, "19": 12, "20": 13, "27": 14, "31": 15, "32": 16}

    assert {key: rolled("bfrpg", monsters.ATTACK, 1, hit_dice=key).checks[0].bonus for key in bonus} == bonus


def test_each_attack_is_rolled_and_the_hits_add_up():
    result = rolled("bx", monsters.ATTACK, 14, 1, 13, 20, 2, 4, attacks="1d3-2/1d3/2d4", armour_class=5)

    assert result.blow.damage == 7


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg"])
def test_a_monster_attacks_the_armour_class_on_the_sheet(db, dice, ruleset):
    table = Table(ruleset)
    hild = table.player.create("Hild", "fighter", wares=["chainmail", "shield"])
    OpenForm(table.gm, "add_monster").save(name="Gnoll", hit_dice="2", attacks="2d4", hit_points=9)
    form = OpenForm(table.gm, "roll_for_foe", table.campaign.targets.get().pk, "monster_attack")
    dice.load(13, 14, 1, 4)

    form.save(victim_id=hild.pk)
    assert "Gnoll misses" in last_card(table.gm)
    form.save(victim_id=hild.pk)
    accepted(table.gm.post("land_loose_blow", table.campaign.events.latest("number").card))

    assert fresh(hild).hit_points == 3


def test_a_wasteland_foe_attacks_by_its_skill_through_the_victims_resistance():
    [attack] = ruleset_for("wasteland").foe_actions
    given = {"attack_skill": 40, "attack_damage": 9, "damage_resistance": 2}

    assert rolled("wasteland", attack, 40, **given).blow.damage == 7
    assert rolled("wasteland", attack, 41, **given).blow is None


@pytest.mark.parametrize(
    ("ruleset", "given", "needs"),
    [
        ("bx", {"hit_dice": "0"}, [14, 15, 16, 17, 18]),
        ("bx", {"hit_dice": "3+1"}, [12, 13, 14, 15, 16]),
        ("bx", {"hit_dice": "9"}, [8, 9, 10, 10, 12]),
        ("bx", {"hit_dice": "9", "saves_at": 4}, [10, 11, 12, 13, 14]),
        ("bx", {"hit_dice": "30"}, [2, 2, 2, 2, 2]),
        ("bfrpg", {"hit_dice": "1"}, [12, 13, 14, 15, 17]),
        ("bfrpg", {"hit_dice": "1", "saves_at": 0}, [13, 14, 15, 16, 18]),
    ],
)
def test_a_monster_saves_by_its_hit_dice_unless_it_is_given_a_level(ruleset, given, needs):
    made = [rolled(ruleset, monsters.SAVE, 10, **given, **way.facts) for way in monsters.SAVE.ways]

    assert [each.checks[0].target for each in made] == needs


@pytest.mark.parametrize(
    ("ruleset", "morale", "modifier", "faces", "outcome"),
    [
        ("bx", 7, 0, (3, 4), "holds"),
        ("bx", 7, 0, (4, 4), "breaks"),
        ("bx", 7, 1, (4, 4), "holds"),
        ("bx", 12, -2, (), "holds"),
        ("bx", 2, 2, (), "breaks"),
        ("bfrpg", 12, -2, (), "holds"),
        ("bfrpg", 2, 0, (1, 1), "holds"),
    ],
)
def test_morale_holds_at_or_under_the_score(ruleset, morale, modifier, faces, outcome):
    assert rolled(ruleset, monsters.MORALE, *faces, morale=morale, modifier=modifier).outcome == outcome
