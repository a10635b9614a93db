"""Saves, ability checks, doors, turning, reactions and falls."""

import pytest

from play.models import Roll
from rules.catalogue import ruleset_for
from rules.classic.feats import reaction_ladder
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, fresh, read, refusal
from tests.play.evening import frames, last_card, name_target, roll
from tests.rulesets.single_cases import answer

SCORES = (3, 5, 8, 12, 15, 17, 18)
"""The top of each band."""


def save_by_button(table, character, label):
    labels = [way.label for way in table.campaign.rules.action("save").ways]
    accepted(table.player.post("roll_one_way", character.pk, "save", labels.index(label)))
    return Roll.objects.latest("number").result.own_check.needs_on_dice


def test_in_bx_wisdom_helps_against_wands_and_spells(table):
    hild = table.player.create("Hild", "fighter", wis=16, con=18)
    labels = ["Death, poison", "Wands", "Paralysis, stone", "Breath", "Spells, staves"]

    assert [save_by_button(table, hild, label) for label in labels] == [12, 11, 14, 15, 14]
    assert "Save: spells, staves" in last_card(table.spectator)


@pytest.mark.parametrize(
    ("against", "effect", "needs"), [("paralysis", "magic", 17), ("spells", "plain", 16)]
)
def test_the_options_say_whether_an_effect_is_magical(table, against, effect, needs):
    hild = table.player.create("Hild", "fighter", wis=3)

    made = roll(table.player, hild, "save", against=against, effect=effect)

    assert made.result.own_check.needs_on_dice == needs


def test_in_basic_fantasy_a_dwarf_saves_as_the_sheet_says_and_constitution_helps_against_poison(db, dice):
    table = Table("bfrpg")
    dwarf = table.player.create("Dain", "fighter", race="dwarf", con=16, wis=18)
    labels = ["Death ray", "Poison", "Wands", "Paralysis, stone", "Breath", "Spells, staves"]

    assert [save_by_button(table, dwarf, label) for label in labels] == [8, 6, 9, 10, 12, 13]
    assert list(dwarf.figures.saves.values()) == [8, 9, 10, 12, 13]


@pytest.mark.parametrize(
    ("effect", "total"), [("poison", 11), ("illusion", 12), ("charm", 13), ("plain", 10)]
)
def test_in_basic_fantasy_each_kind_of_effect_has_its_ability(effect, total):
    assert answer("bfrpg", "save", 10, effect=effect, con=13, int=16, wis=18)["total"] == total


def test_an_effect_that_the_rules_do_not_know_is_an_error():
    assert "Choose from: magic, plain" in answer("bx", "save", 10, effect="poison")["error"]


@pytest.mark.parametrize(("ruleset", "natural"), [("bx", False), ("bfrpg", True)])
def test_a_natural_20_or_1_settles_a_save_only_in_basic_fantasy(ruleset, natural):
    assert answer(ruleset, "save", 20, modifier=-30)["success"] is natural
    assert answer(ruleset, "save", 1, modifier=30)["success"] is not natural


@pytest.mark.parametrize(
    ("given", "chance"),
    [
        ({"wis": 13}, "13/20"),
        ({"wis": 13, "modifier": -4}, "9/20"),
        ({"wis": 18, "modifier": 4}, "19/20"),
        ({"wis": 3, "modifier": -4}, "1/20"),
    ],
)
def test_a_bx_ability_check_is_under_the_score_and_never_certain(given, chance):
    assert answer("bx", "ability_check", 1, ability="wis", **given)["chance"] == chance


def test_a_basic_fantasy_ability_check_gets_easier_every_second_level():
    made = [
        answer("bfrpg", "ability_check", 14, ability="cha", cha=16, level=n) for n in (1, 2, 3, 4, 19, 20)
    ]

    assert [each["target"] for each in made] == [17, 16, 16, 15, 8, 7]
    assert [each["success"] for each in made[:2]] == [False, True]


def test_each_ability_has_a_button(table, dice):
    hild = table.player.create("Hild", "fighter", dex=15)
    dice.load(15)

    accepted(table.player.post("roll_one_way", hild.pk, "ability_check", 3))

    assert "Dexterity check" in last_card(table.spectator)
    assert "manages it" in last_card(table.spectator)


@pytest.mark.parametrize(
    ("ruleset", "in_six"), [("bx", [1, 1, 1, 2, 3, 4, 5]), ("bfrpg", [1, 1, 1, 1, 2, 3, 4])]
)
def test_a_door_is_forced_by_strength(ruleset, in_six):
    assert [answer(ruleset, "force_door", 1, str=score)["target"] for score in SCORES] == in_six
    assert answer(ruleset, "force_door", in_six[3] + 1)["outcome"] == "stuck"
    assert answer(ruleset, "force_door", in_six[3] + 1, modifier=1)["outcome"] == "forced"


@pytest.mark.parametrize(
    ("ruleset", "ladder", "levels"),
    [
        ("bx", "- 11 9 7 T T D", 11),
        ("bfrpg", "- 20 19 18 17 15 13 11 9 7 5 3 2 T T T D", 20),
    ],
)
def test_the_turning_table_only_improves_with_level_and_worsens_with_the_undead(ruleset, ladder, levels):
    needs = ruleset_for(ruleset).tables.turning.needs
    rows = [[ladder.split().index(str(cell)) for cell in row] for row in needs.values()]

    assert list(needs) == list(range(1, levels + 1))
    assert all(row == sorted(row, reverse=True) for row in rows)
    assert all(list(column) == sorted(column) for column in zip(*rows, strict=True))


@pytest.mark.parametrize(
    ("ruleset", "level", "undead", "faces", "expected"),
    [
        ("bx", 1, 1, (3, 3), {"outcome": "unmoved", "chance": "7/12"}),
        ("bx", 1, 1, (3, 4, 2, 6), {"outcome": "turned", "hit_dice": 8}),
        ("bx", 1, 4, (6, 6), {"outcome": "unmoved", "chance": "0"}),
        ("bx", 2, 1, (1, 1, 1, 1), {"outcome": "turned", "chance": "1"}),
        ("bx", 14, 9, (1, 1, 5, 5), {"outcome": "destroyed", "hit_dice": 10}),
        ("bfrpg", 1, 3, (18,), {"outcome": "unmoved", "chance": "1/10"}),
        ("bfrpg", 8, 1, (1, 2, 2), {"outcome": "turned", "hit_dice": 4}),
        ("bfrpg", 11, 1, (1, 2, 2, *[8] * 11), {"outcome": "damaged", "damage": 88}),
    ],
)
def test_turning_follows_the_table(ruleset, level, undead, faces, expected):
    assert answer(ruleset, "turn_undead", *faces, level=level, undead=undead).items() >= expected.items()


def test_only_a_cleric_turns_undead(table):
    assert "Turn Undead" in read(table.player, "sheet", table.player.create("Osric", "cleric").pk)
    assert "Turn Undead" not in read(table.player, "sheet", table.thief.pk)
    assert "Only a cleric" in refusal(table.player.post("roll", table.thief.pk, "turn_undead"))


@pytest.mark.parametrize(("hit_dice", "needs"), [("1/2", "T"), ("2", 7), ("2*", 9), ("3+1", 11), ("12", "-")])
def test_the_undeads_hit_dice_choose_the_column_and_stay_secret(table, dice, hit_dice, needs):
    osric = table.player.create("Osric", "cleric", level=2)
    name_target(table, "Shape", hit_dice=hit_dice, is_undead="on")
    dice.load(1, 1)

    result = roll(table.player, osric, "turn_undead", subject="Shape").result

    assert (result.own_check.target or ("T" if result.success else "-")) == needs
    assert "needs" not in last_card(table.player)
    assert " HD" not in last_card(table.player)


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg"])
@pytest.mark.parametrize(
    ("facts", "in_force", "is_turned"),
    [
        ({"hit_dice": "1"}, False, False),
        ({"hit_dice": "1"}, True, False),
        ({"hit_points": 4}, False, False),
        ({"hit_dice": "1", "is_undead": "on"}, False, True),
        ({"undead": 1}, False, True),
        ({}, True, True),
    ],
)
def test_only_what_is_marked_as_undead_can_be_turned(db, dice, ruleset, facts, in_force, is_turned):
    """A mere difficulty that is in force says nothing about what the cleric faces."""
    table = Table(ruleset)
    osric = table.player.create("Osric", "cleric", level=11)
    name_target(table, "Goblin", **facts)
    if in_force:
        accepted(table.gm.post("put_in_force", table.campaign.targets.get().pk))

    made = roll(table.player, osric, "turn_undead", subject="" if in_force else "Goblin")

    assert made.result.success == is_turned


@pytest.mark.parametrize(
    ("ruleset", "from_2_to_12", "by_charisma"),
    [
        ("bx", "attacks" + " hostile" * 3 + " uncertain" * 3 + " willing" * 3, [-2, -1, -1, 0, 1, 1, 2]),
        ("bfrpg", "attacks" + " hostile" * 5 + " willing" * 4, [-3, -2, -1, 0, 1, 2, 3]),
    ],
)
def test_a_reaction_is_2d6_and_charisma(ruleset, from_2_to_12, by_charisma):
    outcomes = [answer(ruleset, "reaction", 1, 1, modifier=n)["outcome"] for n in range(11)]

    assert outcomes == [*from_2_to_12.split(), "friendly"]
    assert [answer(ruleset, "reaction", 3, 4, cha=score)["total"] - 7 for score in SCORES] == by_charisma


def test_a_reaction_that_a_house_rule_adds_takes_its_place_on_the_ladder():
    tables = ruleset_for("bfrpg", {"reactions": {"hostile": 5, "uncertain": 8}}).tables

    assert reaction_ladder(tables) == reaction_ladder(ruleset_for("bx").tables)


def test_only_the_gm_rolls_or_sees_a_reaction(table):
    wren = table.thief
    before = frames(table.player)

    roll(table.gm, wren, "reaction")

    assert frames(table.player) == before
    refusal(table.player.post("roll", wren.pk, "reaction"), 403)


@pytest.mark.parametrize(
    ("ruleset", "dice_by_height"),
    [("bx", {9: 0, 10: 1, 19: 1, 20: 2, 300: 30}), ("bfrpg", {4: 0, 5: 1, 14: 1, 15: 2, 300: 20})],
)
def test_a_fall_does_a_d6_for_every_ten_feet(ruleset, dice_by_height):
    for height, count in dice_by_height.items():
        assert answer(ruleset, "fall", *[6] * count, height_ft=height)["damage"] == 6 * count


def test_a_fall_comes_off_the_sheet_and_voiding_puts_it_back(table, dice):
    wren = table.thief
    dice.load(2, 3)

    made = roll(table.player, wren, "fall", height_ft=20)
    assert fresh(wren).hit_points == 3

    accepted(table.gm.post("void_roll", made.pk))
    assert fresh(wren).hit_points == 8


@pytest.mark.parametrize(
    ("ruleset", "options", "faces"),
    [("bx", {"height_ft": 60}, (1, 1)), ("bfrpg", {"distance_ft": 60}, (100, 3))],
)
def test_a_failed_climb_offers_one_fall_from_where_it_failed(db, dice, ruleset, options, faces):
    table = Table(ruleset)
    wren = table.thief
    dice.load(*faces, 1, 2, 4)
    climb = roll(table.player, wren, "climb", **options)
    assert "Falling Damage" in last_card(table.player)

    OpenForm(table.player, "follow_up_options", climb.pk).save(height_ft=1)

    assert "has passed" in refusal(table.player.post("follow_up", climb.pk))
    assert fresh(wren).hit_points == 1
