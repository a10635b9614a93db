"""Gear that was imported can be lit, shot, swung and worn."""

import pytest

from tests.cast import Table
from tests.characters.pages import accepted, fresh
from tests.exchange.imports.files import delimited, item, only, sample, wren
from tests.exchange.imports.pages import Preview, imported, upload
from tests.play.evening import roll


def fighter(**columns):
    cells = {"Name": "Pip", "Class": "Fighter", "Level": 1, "HP": 6}
    cells |= dict.fromkeys(["STR", "INT", "WIS", "DEX", "CON", "CHA"], 10) | columns
    return delimited([cells, cells.values()])


def counts(character):
    return {each.tag or each.name: each.quantity for each in character.items.all()}


def test_torches_and_arrows_under_other_names_are_lit_and_shot(table):
    fenn = imported(table.player, sample("gear-unmatched.json"))
    assert counts(fenn) == {"short_bow": 1, "arrows": 17, "torches": 4}

    accepted(table.player.post("light", fenn.pk, "torches"))
    roll(table.player, fenn, "attack")

    assert counts(fenn) == {"short_bow": 1, "arrows": 16, "torches": 3}


def test_a_number_under_armour_is_the_armour_class_and_the_sword_is_swung(table):
    ada = imported(table.player, sample("armour-column.csv"))

    assert ada.figures.armour_class == 3
    assert counts(ada) == {"oil": 3, "arrows": 20} | dict.fromkeys(
        ["sword", "chainmail", "shield", "lantern", "short_bow"], 1
    )
    assert roll(table.player, ada, "attack").facts["weapon_die"] == 8
    accepted(table.player.post("light", ada.pk, "oil"))


@pytest.mark.parametrize(
    ("columns", "armour_class", "tags"),
    [
        ({"Armour": "Chain mail (5)", "Shield": "yes"}, 4, ["chainmail", "shield"]),
        ({"Armour": "Leather (AC 7)", "Shield": "no"}, 7, ["leather"]),
        ({"Armour": "1 [18]", "Shield": "+2", "Gear": "Plate"}, 1, ["shield", "plate_mail"]),
        ({"AAC": "-", "Armour": "Leather (7 [12])"}, 7, ["leather"]),
        ({"AC": 7, "Armour": 2, "Gear": "Leather"}, 7, ["leather"]),
    ],
)
def test_columns_for_armour_and_shield(table, columns, armour_class, tags):
    character = imported(table.player, fighter(**columns))

    assert (character.figures.armour_class, counts(character)) == (armour_class, dict.fromkeys(tags, 1))


def test_whatever_is_under_weapon_is_one_unless_it_is_known_to_be_something_else(table):
    pip = imported(table.player, fighter(Weapon="Zorbel +1 (d10), Sword (1d6), 5 arrows, Fists"))

    assert [
        (each.kind, each.stats.get("damage_die"), each.stats.get("magic")) for each in pip.items.all()
    ] == [*(("weapon", 10, 1), ("weapon", 6, None), ("gear", None, None))]


def test_a_bag_and_what_is_in_it_all_arrive(table):
    assert counts(imported(table.player, sample("gear-list.csv"))) == {
        **{"backpack": 1, "torches": 4, "oil": 3, "sling": 1, "sling_stones": 20}
    }


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Rations, Dry, one week; Oil (3 flasks)", {"Rations, Dry": 7, "Oil (flasks)": 3}),
        ("Cloak, leather; Map, torn and stained", {"Cloak, leather": 1, "Map, torn and stained": 1}),
        ("Rations, iron, 3 days, Rope, 50', Torches, 2", {"Rations, iron": 3, "Rope, 50'": 1, "Torches": 2}),
        ("Sword +1, +3 vs dragons, and a hat", {"Sword +1, +3 vs dragons": 1, "a hat": 1}),
        (
            "Worn: Cloak\nBackpack:\n- Rope\n- Flint and steel",
            dict.fromkeys(["Cloak", "Backpack", "Rope", "Flint and steel"], 1),
        ),
        ("Sack (Rope, 2 Candles), Sack (large)", {"Sack": 1, "Rope": 1, "Candles": 2, "Sack (large)": 1}),
        ("Sword and 3 Potions, Scroll: Sleep", {"Sword": 1, "Potions": 3, "Scroll: Sleep": 1}),
        ("Pouch (1.200 gp), 12 silver", {"Pouch": 1, "gp": 1200, "sp": 12}),
        (
            "Axe, battle, Bow, long +1, Oil, burning",
            dict.fromkeys(["Axe, battle", "Bow, long +1", "Oil, burning"], 1),
        ),
        (
            "Sword, short bow, Mace, Light stone",
            dict.fromkeys(["Sword", "short bow", "Mace", "Light stone"], 1),
        ),
        ("Sword, shield, hat; Bolts, crossbow, 9", {"Sword": 1, "shield": 1, "hat": 1, "Bolts, crossbow": 9}),
        ("• Sword • Shield | 6 Torches", {"Sword": 1, "Shield": 1, "Torches": 6}),
        ("3", {}),
    ],
)
def test_a_list_is_split_as_its_writer_meant(typed, expected):
    reading = only(fighter(Gear=typed))

    assert {each["name"]: each["quantity"] for each in reading["items"]} | reading["coins"] == expected


def test_arrows_are_those_that_the_bow_takes(db):
    gm = Table("bfrpg").gm
    archer = imported(gm, fighter(Race="Human", Gear="10 arrows, Longbow"))

    roll(gm, archer, "attack")

    assert counts(archer) == {"long_bow_arrows": 9, "long_bow": 1}


def test_the_preview_says_what_it_could_not_place(table):
    shown = Preview(table.gm, fighter(Gear="Rope, Zorbel, Bagpipes")).page.text

    assert "only carried: Zorbel; Bagpipes." in shown


def test_a_preview_takes_only_so_much_gear_over_all_its_files(table):
    laden = fighter(Gear="Rope;" * 500)

    assert "file13: There are more than 6,000 items" in upload(table.gm, *[laden] * 13).text


def test_a_shield_beside_a_two_handed_weapon_counts_once_a_hand_is_free(table):
    content = sample("two-handed-shield.json")
    assert "shield does not count while Crossbow is in hand" in Preview(table.player, content).page.text
    aldith = imported(table.player, content)
    assert (aldith.figures.armour_class, aldith.items.count()) == (5, 4)

    accepted(table.player.post("equip", aldith.pk, aldith.items.get(name="Mace").pk))

    assert fresh(aldith).figures.armour_class == 4


def test_a_modifier_to_armour_class_does_not_put_a_magic_user_in_armour(table):
    corwen = imported(table.player, sample("foundry-ascending-ac.json"))

    assert (corwen.figures.armour_class, corwen.items.get().kind) == (6, "ward")


def test_a_listed_ring_explains_the_modifier_and_magic_is_counted_once(table):
    items = [
        item("Ring of protection +1", equipped=False),
        item("Leather +1", "armor", type="light", ac=6, equipped=True),
        item("Sword +2", "weapon", damage="1d8", bonus=0),
    ]
    character = imported(table.player, wren(items=items, system__ac__mod=1), favoured="open_locks")

    assert character.figures.armour_class == 3
    assert [each.stats.get("magic") for each in character.items.all()] == [1, None, 2]
