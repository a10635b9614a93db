"""Roll20's sheets, each by the names in its own HTML. An export leaves out whatever is at its default."""

import pytest

from tests.cast import Table
from tests.exchange.imports.files import only, roll20, sample
from tests.exchange.imports.pages import Preview, imported

OLD_SCHOOL = {"class": "Fighter", "level": 1, "XP": 0, "HP": 5} | dict.fromkeys(
    ["str", "int", "wis", "dex", "con", "cha"], 10
)
BASIC_FANTASY = {"class": "Magic-User", "STR": 9, "currentxp": 0}


def rows(section, *fields):
    return {
        f"repeating_{section}_-M_{number}_{name}": value
        for number, row in enumerate(fields)
        for name, value in row.items()
    }


def armour(*worn):
    return rows("armor", *({"armorName": name, "armorValue": value} for name, value in worn))


def listed(reading):
    return {each["name"]: (each["quantity"], each["stats"]) for each in reading["items"]}


def test_only_the_armour_class_that_the_sheet_shows_is_read(table):
    character = imported(table.player, sample("roll20-ascending-ac.json"))

    assert character.figures.armour_class == 3
    assert [each.name for each in character.items.all()] == ["Chainmail", "Shield"]


@pytest.mark.parametrize(
    ("attributes", "armour_class"),
    [
        ({"aacAc": 15, "dacAc": 15} | armour(("Chain", 14), ("Shield", 1)), 4),
        ({"armorClassType": "DAC", "aacAc": 4, "dacAc": 4} | armour(("Chain", 5), ("Shield", -1)), 4),
        ({"aacAc": 18, "dacAc": 18} | armour(("Plate +1", 17), ("Lucky ring", 1)), 1),
        ({"armorClassType": "dac", "dacAc": 5} | armour(("Dragon hide", 6), ("Lucky ring", -1)), 5),
        ({"aacAc": 1, "dacAc": 1} | armour(("Shield", 1)), 8),
        (
            {"aacAc": 10, "dacAc": 9}
            | rows("armor", {"armorName": "Plate", "armorValue": 16, "armorWorn": "0"}),
            9,
        ),
    ],
    ids=["ascending by default", "descending", "magic", "descending magic", "a shield alone", "not worn"],
)
def test_the_listed_armour_explains_the_armour_class(table, attributes, armour_class):
    character = imported(table.player, roll20(**OLD_SCHOOL | attributes))

    assert character.figures.armour_class == armour_class
    assert not character.items.exclude(notes="").exists()


def test_the_older_sheets_one_armour_class_may_ascend():
    assert only(roll20(**OLD_SCHOOL, ac=16))["armour_class"] == 3


def test_bonuses_missiles_prepared_spells_and_notes_arrive(table):
    content = sample("roll20-fields-dropped.json")
    assert "(2 prepared)" in Preview(table.player, content).page.text
    character = imported(table.player, content)
    blade, bow = character.items.all()

    assert (blade.name, blade.stats["damage_die"], blade.stats["magic"]) == ("Moonblade", 8, 1)
    assert (bow.stats["damage_die"], bow.stats["melee"]) == (6, False)
    assert list(character.spells.values_list("name", "prepared", "spent")) == [("Sleep", 2, 0)]
    assert character.notes == "Owes the ferryman 40 gp."


def test_unequal_bonuses_are_noted_and_not_taken_for_magic():
    reading = only(roll20(**OLD_SCHOOL | rows("weapons", {"weaponName": "Axe", "weaponAttackBonus": 2})))

    assert (reading["items"][0]["stats"], reading["items"][0]["notes"]) == ({}, "+2 to hit and +0 damage")


def test_items_abilities_and_every_box_of_notes_are_read():
    items = rows(
        "items",
        {"ItemName": "Torches (6)", "ItemWeight": 120},
        {"ItemName": "Arrows (20)", "ItemQuantity": "7"},
        {"ItemName": "Key", "ItemDescription": "Marked <B>"},
    )
    abilities = rows("abilities", {"abilityName": "Infravision"}, {"AbilityName2": "Tracking"})
    reading = only(roll20(**OLD_SCHOOL | items | abilities, generalNotes="Page two", title="Veteran"))

    assert listed(reading) == {"Torches": (6, {"weight": 20}), "Arrows (20)": (7, {}), "Key": (1, {})}
    for words in ("Page two", "Veteran", "Infravision, Tracking", "Marked <B>"):
        assert words in reading["notes"]


def test_basic_fantasys_boxes_of_text_are_read():
    weapons = rows("weapons", {"weaponname": "Dagger", "weaponab": "+2", "weapondamage": "1d4"})
    typed = {
        "equipment": "2 daggers\nRations, Dry, one week",
        "spells": "1st: Sleep x2, Light\n2nd: Web (prepared)",
    }
    reading = only(roll20(**BASIC_FANTASY | weapons | typed))

    assert listed(reading) == {"Dagger": (2, {"damage_die": 4}), "Rations, Dry": (7, {})}
    assert [(each["name"], each["level"], each["prepared"]) for each in reading["spells"]] == [
        *(("Sleep", 1, 2), ("Light", 1, 0), ("Web", 2, 1))
    ]


def test_an_armour_class_in_words_is_kept_in_the_notes(db):
    shown = Preview(Table("bfrpg").gm, roll20(**BASIC_FANTASY, ac="15 or 16 with shield")).page.text

    assert "is not one number" in shown
    assert "<strong>Armour class:</strong> 15 or 16 with shield" in shown


def test_the_expanded_basic_fantasy_sheet_is_read():
    reading = only(
        roll20(
            **{"dexterity": 16, "current_xp": 10, "eqarmor": "15", "AC_shield": "1", "lootnotes": "A ruby"},
            **rows("meleeattacks", {"meleeweaponname": "Spear", "meleedmg": "1d6", "meleemagic": "1"}),
            **rows("rangedattacks", {"rangeweaponname": "Spear"}, {"rangeweaponname": "Blowpipe"}),
            **rows("inventtab2", {"itemname": "Torches", "itemquantity": "3"}),
            **rows("inventtab4", {"itemname": "Ingots", "itemquantity": "4"}),
            **rows("spellbooklvl2", {"spellname": "Web"}),
        )
    )

    assert reading["armour_class"] == 18
    assert listed(reading) == {
        "Torches": (3, {}),
        "Spear": (1, {"melee": True, "magic": 1, "damage_die": 6}),
        "Blowpipe": (1, {"melee": False}),
    }
    assert reading["spells"] == [{"name": "Web", "level": 2, "prepared": 0, "spent": 0}]
    assert reading["notes"] == "**Treasure:** A ruby\n\n**Stored elsewhere:** Ingots × 4"
