"""The ordinary attack, from the weapons on a sheet."""

import pytest

from play.models import Roll
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, refusal
from tests.play.evening import last_card, name_target, roll
from tests.rulesets.single_cases import answer


@pytest.fixture
def basic(db, dice):
    return Table("bfrpg")


def fighter(table, *wares, **traits):
    """Strength +2 and Dexterity +1."""
    return table.player.create("Hild", "fighter", wares=wares, **{"str": 16, "dex": 13} | traits)


def item(character, tag):
    return character.items.get(tag=tag)


def tap(table, character, tag):
    accepted(table.player.post("roll_with_item", character.pk, "attack", item(character, tag).pk))
    return Roll.objects.latest("number")


def bonuses(made):
    """To hit, and to damage."""
    return tuple(check.bonus for check in made.result.checks)


def test_each_weapon_has_a_button_that_rolls_to_hit_and_its_own_damage(table, dice):
    hild = fighter(table, "sword", "dagger", "long_bow")
    sheet = read(table.player, "sheet", hild.pk)
    assert "Sword d20+2 to hit, d8+2 damage" in sheet
    assert "Dagger d20+2 to hit, d4+2 damage" in sheet
    assert "Long bow d20+1 to hit, d6 damage" in sheet
    dice.load(8, 4)

    made = tap(table, hild, "dagger")

    assert [die.sides for die in made.result.own_dice] == [20, 4]
    assert "Weapon: Dagger" in last_card(table.spectator)
    assert "strikes for 6 damage" in last_card(table.spectator)


def test_the_options_of_a_weapon_open_on_that_weapon(table):
    hild = fighter(table, "sword", "dagger")
    dagger = item(hild, "dagger")

    form = OpenForm(table.player, "roll_with_options", hild.pk, "attack", dagger.pk)

    assert form.values["weapon"] == str(dagger.pk)


def test_a_magic_weapon_adds_to_both_rolls(table, dice):
    hild = fighter(table, "sword")
    OpenForm(table.player, "edit_item", hild.pk, item(hild, "sword").pk).save(magic=2)
    dice.load(15, 1)

    assert bonuses(tap(table, hild, "sword")) == (4, 4)


@pytest.mark.parametrize(("ruleset", "sides"), [("bx", 2), ("bfrpg", 3)])
def test_bare_hands_can_be_chosen_over_a_weapon(db, dice, ruleset, sides):
    table = Table(ruleset)
    dice.load(20, 1)

    made = roll(table.player, fighter(table, "sword"), "attack", weapon="")

    assert (made.result.own_dice[1].sides, made.result.blow.damage) == (sides, 3)
    assert "Bare hands" in last_card(table.player)


@pytest.mark.parametrize(
    ("ruleset", "weapon", "options", "expected"),
    [
        ("bx", "dagger", {"thrown": "on", "range": "short"}, (2, 0)),
        ("bx", "sling", {"range": "long"}, (0, 0)),
        ("bx", "sword", {"range": "long"}, (2, 2)),
        # Basic Fantasy adds the attack bonus to the die, and Strength to whatever an arm has hurled.
        ("bfrpg", "dagger", {"thrown": "on", "range": "short"}, (3, 2)),
        ("bfrpg", "sling", {"range": "medium"}, (2, 2)),
        ("bfrpg", "long_bow", {"range": "long"}, (0, 0)),
        ("bfrpg", "long_bow", {"thrown": "on"}, (2, 0)),
    ],
)
def test_a_missile_goes_by_dexterity_and_range(db, dice, ruleset, weapon, options, expected):
    table = Table(ruleset)
    hild = fighter(table, weapon)
    dice.load(20, 1)

    assert bonuses(roll(table.player, hild, "attack", **options)) == expected
    assert item(hild, weapon).quantity == 1


def test_a_halfling_has_a_keen_eye_with_missiles_only(table, dice):
    pip = table.player.create("Pip", "halfling", wares=["sling", "dagger"])
    dice.load(20, 1, 20, 1)

    assert [bonuses(tap(table, pip, tag)) for tag in ("sling", "dagger")] == [(1, 0), (0, 0)]


def test_a_shot_spends_its_own_kind_of_ammunition_even_on_a_miss_and_voiding_returns_it(basic, dice):
    hild = fighter(basic, "long_bow", "arrows", "long_bow_arrows")
    dice.load(1)

    shot = tap(basic, hild, "long_bow")
    assert (item(hild, "arrows").quantity, item(hild, "long_bow_arrows").quantity) == (20, 19)

    accepted(basic.gm.post("void_roll", shot.pk))
    assert item(hild, "long_bow_arrows").quantity == 20


def test_the_last_arrow_stops_the_bow_and_no_other_weapon(table):
    hild = fighter(table, "short_bow", "arrows", "dagger")
    OpenForm(table.player, "edit_item", hild.pk, item(hild, "arrows").pk).save(quantity=1)
    tap(table, hild, "short_bow")

    again = table.player.post("roll_with_item", hild.pk, "attack", item(hild, "short_bow").pk)

    assert "None left: Arrows" in refusal(again)
    assert "Short bow None left: Arrows" in read(table.player, "sheet", hild.pk)
    OpenForm(table.player, "roll_with_options", hild.pk, "attack", item(hild, "dagger").pk).save()


def test_only_a_weapon_on_ones_own_sheet_will_do(table):
    hild = fighter(table, "rope")
    theirs = table.other_player.create("Brand", "fighter", wares=["sword"]).items.get()

    assert "will not do" in refusal(
        table.player.post("roll_with_item", hild.pk, "attack", hild.items.get().pk)
    )
    assert "no longer" in refusal(table.player.post("roll_with_item", hild.pk, "attack", theirs.pk))


@pytest.mark.parametrize(
    ("ruleset", "level", "armour_class", "needs"),
    [("bx", 1, 9, 10), ("bx", 1, 2, 17), ("bx", 4, -1, 18), ("bfrpg", 1, 11, 10), ("bfrpg", 4, 17, 14)],
)
def test_a_hit_needs_exactly_enough_for_the_armour_class(ruleset, level, armour_class, needs):
    given = {"class": "fighter", "level": level, "armour_class": armour_class}

    assert answer(ruleset, "attack", needs, 3, **given)["damage"] == 3
    assert answer(ruleset, "attack", needs - 1, **given)["outcome"] == "miss"


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg"])
def test_a_natural_20_hits_for_at_least_1_and_a_natural_1_misses(ruleset):
    assert answer(ruleset, "attack", 20, 1, modifier=-30, str=3)["damage"] == 1
    assert answer(ruleset, "attack", 1, modifier=30)["outcome"] == "miss"


@pytest.mark.parametrize("armour", [{"armour_class": 4}, {"aac": 15}, {"armour_class": 4, "aac": 15}])
def test_a_bx_monster_is_as_hard_to_hit_whichever_way_its_armour_is_given(table, dice, armour):
    name_target(table, "Ogre", hit_points=19, **armour)
    hild = fighter(table, "sword")
    dice.load(12, 13, 5)

    miss, hit = (roll(table.player, hild, "attack", subject="Ogre") for _ in range(2))
    accepted(table.gm.post("land_blow", hit.pk))

    assert (miss.result.outcome, table.campaign.targets.get().hit_points_left) == ("miss", 12)


def test_two_armour_classes_that_disagree_are_refused(table):
    sent = OpenForm(table.gm, "edit_target").send(name="Ogre", armour_class=5, aac=15)

    assert "armour class 4" in errors_in(sent)["aac"]


def test_an_attack_gives_away_a_hidden_thief(basic):
    roll(basic.player, basic.thief, "hide")
    assert fresh(basic.thief).states

    roll(basic.player, basic.thief, "attack")

    assert not fresh(basic.thief).states


@pytest.mark.parametrize("wares", [[], ["short_bow"]])
@pytest.mark.parametrize(
    ("ruleset", "action", "sides"), [("bfrpg", "sneak_attack", 3), ("bx", "backstab", 2)]
)
def test_a_blow_from_behind_with_no_melee_weapon_is_bare_handed(db, dice, ruleset, action, sides, wares):
    table = Table(ruleset)
    ash = table.player.create("Ash", wares=wares)
    dice.load(20, 2)

    made = roll(table.player, ash, action)

    assert [die.sides for die in made.result.own_dice] == [20, sides]
