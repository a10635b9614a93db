"""Foundry VTT and Roll20."""

import json

import pytest

from rules.errors import Refused
from tests.exchange.imports.files import document, item, odo, only, readings, roll20, sample, wren


def armour(name, ac, kind="light", equipped=True):
    return item(name, "armor", ac=ac, type=kind, equipped=equipped)


@pytest.mark.parametrize("name", ["fvtt-Actor-wren.json", "fvtt-Actor-odo.json"])
def test_an_export_from_before_foundry_10_is_told_by_its_shape(name):
    old = json.loads(sample(name).replace(b'"system"', b'"data"'))
    del old["_stats"]

    assert readings(old) == readings(sample(name))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_json_saved_in_another_encoding_reads_the_same(encoding):
    clean = sample("fvtt-Actor-wren.json")

    assert readings(clean.decode().encode(encoding)) == readings(clean)


@pytest.mark.parametrize(
    ("items", "dexterity", "modifier", "expected"),
    [
        ([], 10, 0, 9),
        ([], 3, 0, 12),
        ([], 18, "1", 5),
        ([armour("Plate", {"value": 3}), armour("Shield +1", {"value": 2}, "shield")], 13, 1, -1),
        ([armour("Chain", 5), armour("Shield", "1", "shield")], 8, None, 5),
        ([armour("Plate +3", {"value": 0})], 12, 0, 0),
    ],
)
def test_armour_class_is_derived(items, dexterity, modifier, expected):
    actor = wren(items=items, system__scores__dex__value=dexterity, system__ac__mod=modifier)

    assert only(actor)["armour_class"] == expected


@pytest.mark.parametrize("unset", [9, 0, None])
def test_a_world_with_ascending_armour_class_fills_in_only_that(unset):
    items = [
        item("Chain", "armor", type="heavy", equipped=True, ac={"value": unset}, aac={"value": 14}),
        item("Shield +1", "armor", type="shield", equipped=True, ac={"value": unset}, aac={"value": 2}),
    ]

    assert only(wren(items=items, system__scores__dex__value=10, system__aac__mod=1))["armour_class"] == 2


def test_a_compendiums_coins_go_to_the_purse():
    reading = only(sample("foundry-coins.json"))

    assert (reading["coins"], reading["items"]) == ({"gp": 85, "sp": 12}, [])


def test_coins_need_not_be_marked_as_treasure_and_a_name_may_hold_the_count():
    items = [
        item("Gold Pieces (gp)", quantity={"value": 7}),
        item("Copper coins", quantity={"value": 0}),
        item("30 sp", quantity={"value": 1}),
        item("Torches (6)", quantity={"value": 1, "max": 0}),
        item("Iron spikes (12)", quantity={"value": 1, "max": 12}),
        item("7 League Boots", quantity={"value": 1}),
    ]
    reading = only(wren(items=items))

    assert reading["coins"] == {"gp": 7, "sp": 30}
    assert [each["quantity"] for each in reading["items"]] == [6, 1, 1]


@pytest.mark.parametrize(
    ("memorized", "cast", "prepared", "spent"),
    [(2, 0, 2, 2), (2, 1, 2, 1), (2, 2, 2, 0), (0, 1, 1, 0), (1, -1, 1, 1)],
)
def test_cast_is_the_number_of_castings_left(memorized, cast, prepared, spent):
    [spell] = only(wren(items=[item("Sleep", "spell", lvl=1, memorized=memorized, cast=cast)]))["spells"]

    assert (spell["prepared"], spell["spent"]) == (prepared, spent)


def test_armour_that_is_only_carried_does_not_count_and_is_mentioned():
    reading = only(wren(items=[armour("Plate", 3, equipped=False)]))

    assert reading["armour_class"] == 7
    assert "Plate is carried but not equipped" in reading["warnings"][0]


def test_coins_gear_and_spells_are_told_apart():
    actor = wren()
    actor["items"] += [
        item("GP", treasure=True, quantity={"value": "3"}),
        item("Silver (sp)", treasure=True, quantity={"value": 8}),
        item("Gold ring", treasure=True, quantity={"value": 1}),
        item("Oil", quantity={"value": 0, "max": 4}),
        item(
            "Flail",
            "weapon",
            damage="2d4",
            bonus=1,
            tags=[{"value": "Two-handed"}],
            description="<p>It <b>hums</b></p>",
        ),
        item("Web", "spell", lvl=2, memorized=1),
    ]
    reading = only(actor)
    items = {each["name"]: each for each in reading["items"]}

    assert reading["coins"] == {"gp": 40, "sp": 8}
    assert [items[name]["quantity"] for name in ("Arrows", "Backpack", "Gold ring", "Oil")] == [20, 1, 1, 0]
    assert (items["Flail"]["stats"], items["Flail"]["notes"]) == (
        {"magic": 1, "two_handed": True},
        "Damage 2d4",
    )
    assert reading["spells"] == [{"name": "Web", "level": 2, "prepared": 1, "spent": 0}]
    assert "It **hums**" in reading["notes"]


def test_notes_become_markdown_and_links_keep_their_labels():
    html = (
        "<ul><li>Ask @Compendium[a.b]{Mab} &amp; roll [[/r 1d6]]</li></ul><script>go()</script><img src='x'>"
    )

    assert only(odo(system__biography=html))["notes"] == "- Ask Mab & roll 1d6"


def test_level_xp_and_an_unknown_class_are_kept_as_they_are():
    reading = only(
        wren(system__details__class="Acrobat", system__details__level="7", system__details__xp__value="335")
    )

    assert (reading["class"], reading["level"], reading["classic_xp"]) == ("Acrobat", 7, 335)


def test_a_score_that_was_never_filled_in_is_missing():
    assert only(wren(system__scores__wis__value=0))["missing"] == ["wis"]


@pytest.mark.parametrize("version", [1, 2])
def test_roll20s_earlier_schemas_have_the_character_at_the_top(version):
    current = document("roll20-odo.json")

    assert readings({"schema_version": version, **current["character"]}) == readings(current)


@pytest.mark.parametrize(
    ("attributes", "armour_class", "ascends"),
    [
        ({"strength": "14", "AC": "15", "HP": 4, "HP_max": "6", "current_xp": "1,250"}, 15, True),
        ({"str": 14, "ac": "5", "HP": "4", "hp_max": 6, "XP": 1250}, 5, False),
        ({"str": 14, "aacAc": "14", "HP": "4/6", "XP": "1250"}, 5, False),
    ],
)
def test_each_roll20_sheet_is_read(attributes, armour_class, ascends):
    reading = only(roll20(**attributes))

    assert (reading["abilities"], reading["hp"], reading["max_hp"]) == ({"str": 14}, 4, 6)
    assert (reading["armour_class"], reading["armour_class_ascends"]) == (armour_class, ascends)
    assert reading["classic_xp"] == 1250


def test_roll20s_lists_and_escaped_notes_are_read():
    export = roll20(
        STR=9, equipment="Rope\n3 torches", money="12", **{"repeating_weapons_-Ab1_weaponName": "Axe"}
    )
    export["character"] |= {"bio": "%3Cp%3EZo%EB%u2019s%20%uD83D%uDC09%3C/p%3E", "gmnotes": "<p>A spy</p>"}
    reading = only(export)

    assert [each["name"] for each in reading["items"]] == ["Rope", "torches", "Axe"]
    assert (reading["coins"], reading["notes"], reading["gm_notes"]) == ({"gp": 12}, "Zoë’s 🐉", "A spy")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (wren(_stats__systemId="pf2e"), "from Pathfinder 2e"),
        (wren(_stats__systemId="mausritter"), "from mausritter"),
        (wren(_stats={}, flags__exportSource__system="acks"), "from Adventurer Conqueror King"),
        ({"name": "A", "type": "character", "data": {"attributes": {"death": {}}}}, "Dragons 5e"),
        (wren(type="monster"), "“monster”, and not a character"),
        (wren(system={}), "no ability scores"),
        (wren(system__hp__max="lots"), "Maximum hit points: “lots” is not a number"),
        (wren(items=[item("Rope")] * 501), "more than 500 items"),
        (wren(system__details__notes="<div>" * 2000), "nested too deeply"),
        (wren(system__details__notes="<br>" * 10_001), "more than 10,000 HTML tags"),
        (roll20(strength=15, level=3, hp=20, ac=16, pb=2), "for Dungeons & Dragons 5e"),
        (roll20(strength=15, level=3, hp=20, ac=16), "for another game"),
        (roll20(grit=3, character_sheet="Deadlands"), "for Deadlands"),
        ({"schema_version": 3, "type": "handout", "handout": {}}, "is a handout"),
        ({"name": "left-pad"}, "not a character that Tenfoot knows"),
        (sample("roll20-odo.json")[:200], "cut short, at line"),
        (b"// Odo\n" + sample("roll20-odo.json"), "JSON is damaged or cut short, at line 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_such_a_character_is_refused_by_name(content, cause):
    with pytest.raises(Refused, match=cause):
        readings(content)
