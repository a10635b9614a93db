from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.catalogue import RULESETS, ruleset_for
from rules.gear_names import comes_with, is_plain, recognise

BX, BFRPG, WASTELAND = ruleset_for("bx"), ruleset_for("bfrpg"), ruleset_for("wasteland")


def counted(written, rules=BX, **known):
    return {gear.tag: gear.quantity for gear in recognise(written, rules, **known).gear}


@pytest.mark.parametrize(
    ("tag", "names"),
    [
        (
            "sword",
            "Long sword; LONGSWORD; Sword, normal; Broadsword; Rusty sword; Sword of Sharpness; Scimitar",
        ),
        (
            "sword",
            "Sword (1d8); Sword with a jewelled hilt; Sword and scabbard; Father’s sword; Sword (10 gp)",
        ),
        ("short_sword", "Shortsword; Sword, short; Sword (Short); short-sword"),
        ("two_handed_sword", "2-handed sword; Sword, two handed; Greatsword; 2H sword; Zweihänder"),
        ("staff", "Quarterstaff; Quarter staff; Oak staff; Staff of healing (12 charges)"),
        ("crossbow", "Light crossbow; Crossbow, heavy; Cross bow"),
        ("hand_axe", "Axe; Handaxe; Ax, hand; Throwing axe; Hatchet"),
        ("battle_axe", "Battleaxe; Axe, Battle (two-handed)"),
        ("short_bow", "Bow; Shortbow; Bow, short"),
        ("long_bow", "Elven longbow; Bow (long)"),
        ("pole_arm", "Polearm; Halberd; Pole-axe"),
        ("war_hammer", "Warhammer; Hammer, war; Hammer +1"),
        ("silver_dagger", "Dagger, silver; Silvered dagger"),
        ("leather", "Leather; Leather Armor; Armor, leather; Studded leather"),
        ("chainmail", "Chain; Chain mail; Chain Mail Armor; Chain (AC 5); Suit of chainmail"),
        ("plate_mail", "Plate; Platemail; Plate armor; a suit of plate"),
        ("shield", "Wooden shield; Shield, large; Buckler"),
        (
            "thieves_tools",
            "Thieves' picks and tools; Thief's tools; thieves tools; Tools, Thieves’; Lockpicks",
        ),
        ("thieves_tools", "Set of lock picks; Thieves' picks & tools"),
        ("torches", "Torch; a torch; 1 torch"),
        (
            "oil",
            "Oil (1 flask); Flask of oil; Oil flask; Flask of lamp oil; Lamp oil; Oil, lantern; Flask (oil)",
        ),
        ("oil", "Oil flask, burning; Oil (per flask); Oil (2 gp); Oil flask (full)"),
        ("torches", "Torch (6 turns); Torch (30' radius)"),
        ("lantern", "Hooded lantern; Lantern (4 hours); Oil lamp; Oil lantern; Brass oil lamp"),
        ("rope", "Rope (50'); 50' rope; 50 ft. of hemp rope; Coil of rope"),
        ("pole", "10' pole; Ten-foot pole; Pole (10’ long, wooden); Wooden Pole (10')"),
        ("tinder_box", "Tinderbox; Flint and steel; Tinder box (flint & steel)"),
        ("waterskin", "Wineskin; Water skin; Water/Wine Skin"),
        ("sack_large", "Large sack; Sack (large)"),
        ("stakes_and_mallet", "Stakes & mallet; Mallet and stakes; Stakes (3) and mallet"),
    ],
)
def test_one_thing_has_many_names(tag, names):
    assert {name: counted(name) for name in names.split("; ")} == {
        name: {tag: 1} for name in names.split("; ")
    }


@pytest.mark.parametrize(
    ("written", "name", "tag", "count"),
    [
        ("Standard Torches (6)", "Standard Torches", "torches", 6),
        ("Torch x3", "Torch", "torches", 3),
        ("4× torch", "Torch", "torches", 4),
        ("Torches: 4/6", "Torches", "torches", 4),
        ("Torches (0)", "Torches", "torches", 0),
        ("12 torch", "Torch", "torches", 12),
        ("Torches", "Torches", "torches", 6),
        ("two daggers", "Daggers", "dagger", 2),
        ("3 flasks of oil", "Flasks of oil", "oil", 3),
        ("Oil (3 flasks)", "Oil (flasks)", "oil", 3),
        ("Quiver of 20 arrows", "Quiver of arrows", "arrows", 20),
        ("Quiver with 12 arrows", "Quiver with arrows", "arrows", 12),
        ("Arrows (quiver of 18)", "Arrows (quiver)", "arrows", 18),
        ("Arrow quiver", "Arrow quiver", "arrows", 20),
        ("Case with 30 quarrels", "Case with quarrels", "crossbow_bolts", 30),
        ("Arrows 17", "Arrows", "arrows", 17),
        ("a dozen iron spikes", "Iron spikes", "iron_spikes", 12),
        ("Rations, Dry, one week", "Rations, Dry", "rations_iron", 7),
        ("2 weeks of iron rations", "Iron rations", "rations_iron", 14),
        ("Rations (standard, 5 days)", "Rations (standard)", "rations_standard", 5),
        ("1 wk iron rations", "Iron rations", "rations_iron", 7),
        ("Lamp oil (2 pints)", "Lamp oil (pints)", "oil", 2),
        ("Oil (1 flask) x3", "Oil (flask)", "oil", 3),
        ("2 x Torches (6)", "Torches", "torches", 12),
        ("2 quivers of 12 arrows", "Quivers of arrows", "arrows", 24),
        ("Arrows (2 quivers)", "Arrows (quivers)", "arrows", 40),
        ("1 bundle of torches", "Bundle of torches", "torches", 6),
        ("Rations x7 (1 week)", "Rations (1 week)", "rations_standard", 7),
        ("Oil 3", "Oil", "oil", 3),
        ("Oil, 2 flasks (burning)", "Oil, flasks (burning)", "oil", 2),
        ("Arrows (12) and quiver", "Arrows and quiver", "arrows", 12),
        ("Leather armour (2)", "Leather armour", "leather", 2),
        ("3 daggers (1d4, 10/20/30)", "Daggers (1d4, 10/20/30)", "dagger", 3),
        ("3 rubies", "Rubies", "", 3),
        ("Key to room 12", "Key to room 12", "", 1),
        ("Potion no. 3", "Potion no. 3", "", 1),
        ("Wand (9 charges)", "Wand (9 charges)", "", 1),
        ("Seven league boots", "Seven league boots", "", 1),
        ("44 Magnum", "44 Magnum", "", 1),
        ("50 gp gem", "50 gp gem", "", 1),
    ],
)
def test_a_count_moves_from_the_name_to_the_quantity(written, name, tag, count):
    [gear] = recognise(written, BX).gear
    assert (gear.name, gear.tag, gear.quantity) == (name, tag, count)


@pytest.mark.parametrize(
    ("tag", "names"),
    [
        (
            "chainmail",
            "Chain (AC 5 [14]); Chain mail (AC: 5); Chainmail 5 [14]; Chainmail (5); Chain mail [14]",
        ),
        ("shield", "Shield (+1 AC); Shield (AC -1); Shield (+1 to armour class)"),
        ("short_bow", "Short bow (50/100/150); Short bow (range: 150)"),
        ("sword", "Sword (weight: 60); Sword (d8 +1); Sword (1d8, +2 STR); Sword (+2 to hit, 1d8+1)"),
        ("rope", "Rope (50); Rope 50"),
        ("staff", "Staff of healing (12)"),
    ],
)
def test_statistics_beside_a_name_are_neither_a_count_nor_magic(tag, names):
    for name in names.split("; "):
        assert recognise(name, BX).gear == (replace(BX.wares()[tag].gear, name=name),)


@pytest.mark.parametrize(
    ("written", "things"),
    [
        ("Chain/shield", {"chainmail": 1, "shield": 1}),
        ("Sword / Mace / Shield / 4 torches", {"sword": 1, "mace": 1, "shield": 1, "torches": 4}),
        ("Sling/20 stones", {"sling": 1, "sling_stones": 20}),
        ("Chain mail and shield", {"chainmail": 1, "shield": 1}),
        ("Sling & 20 stones", {"sling": 1, "sling_stones": 20}),
        ("Crossbow and 12 bolts", {"crossbow": 1, "crossbow_bolts": 12}),
        ("Short bow (15 arrows)", {"short_bow": 1, "arrows": 15}),
        ("Lantern with 2 flasks of oil", {"lantern": 1, "oil": 2}),
    ],
)
def test_a_line_may_name_several_things(written, things):
    assert counted(written) == things


@pytest.mark.parametrize("rules", [BX, BFRPG])
def test_a_name_that_only_mentions_gear_is_plain(rules):
    names = (
        "Torch bearer's hat; Sword-shaped brooch; Brooch (sword); Sword and shield brooch; "
        "Toy sword; Gold chain; "
        "Chain (10 ft); Silver plate; Leather boots; Boots, leather; Leather case; Bolt of silk; Olive oil; "
        "Oil of slipperiness; Oil painting; Scroll of shield; Empty oil flask; Rope of pearls; Pickaxe; "
        "Arrowhead; Dagger sheath; Bow string; Broken sword; Gold ring; Gem worth 50 gp; Gold; 2d6 gp; 1.5 gp"
    )
    for name in names.split("; "):
        [gear] = recognise(name, rules).gear
        assert (gear.name, gear.quantity, is_plain(gear)) == (name, 1, True)


@pytest.mark.parametrize(
    ("written", "kind", "magic"),
    [
        ("Sword +1", "weapon", 1),
        ("+2 longsword", "weapon", 2),
        ("Sword+1, +3 vs undead", "weapon", 1),
        ("Cursed mace -1", "weapon", -1),
        ("Sting (short sword +1)", "weapon", 1),
        ("Sword –1", "weapon", -1),
        ("Sword (+1 to hit and damage)", "weapon", 1),
        ("Chain mail +1 (AC 4 [15])", "armour", 1),
        ("Ring of protection (+1 AC)", "ward", 1),
        ("Plate (+1)", "armour", 1),
        ("Ring of Protection +1", "ward", 1),
        ("Arrows +1", "gear", None),
    ],
)
def test_a_magic_bonus_is_read(written, kind, magic):
    [gear] = recognise(written, BX).gear
    assert (gear.name, gear.kind, gear.stats.get("magic")) == (written, kind, magic)


@pytest.mark.parametrize(
    ("written", "rules", "coins"),
    [
        ("5 gold pieces", BX, {"gp": 5}),
        ("1,200GP", BX, {"gp": 1200}),
        ("12 gp, 3 sp and 4 coppers", BX, {"gp": 12, "sp": 3, "cp": 4}),
        ("a purse of ten silver coins", BFRPG, {"sp": 10}),
        ("Gold pieces (85)", BX, {"gp": 85}),
        ("30 g.p.", BX, {"gp": 30}),
        ("Money: 12gp", BX, {"gp": 12}),
        ("GP 30", BX, {"gp": 30}),
        ("a platinum piece", BX, {"pp": 1}),
        ("20 bottle caps", WASTELAND, {"caps": 20}),
        ("5 silver daggers", BX, {}),
        ("5 gold pieces", WASTELAND, {}),
    ],
)
def test_coins_are_money_and_not_gear(written, rules, coins):
    goods = recognise(written, rules)
    assert (goods.coins, bool(goods.gear)) == (coins, not coins)


def test_what_is_already_known_overrules_the_name():
    assert counted("Standard Torches (6)", quantity=4) == {"torches": 4}
    assert recognise("Gold Pieces", BX, quantity=85).coins == {"gp": 85}
    assert counted("Hammer", kind="weapon") == {"war_hammer": 1}
    assert recognise("Moonblade +1", BX, kind="weapon").gear[0].stats == {"magic": 1}


def test_each_price_list_is_matched_in_its_own_terms():
    assert counted("Crossbow", BFRPG) == {"light_crossbow": 1}
    assert counted("Heavy crossbow bolts (9)", BFRPG) == {"heavy_quarrels": 9}
    assert counted("Quiver of 20 arrows", BFRPG) == {"arrows": 20}
    assert counted("20 arrows", BFRPG, wanted={"long_bow_arrows"}) == {"long_bow_arrows": 20}
    assert counted("Longbow with 20 arrows", BFRPG) == {"long_bow": 1, "long_bow_arrows": 20}
    assert len(counted("Longsword/Scimitar", BFRPG)) == 1
    assert counted("Javelins (3)", BFRPG) == {"spear": 3}
    assert counted("Iron rations (7 days)", BFRPG) == {"rations": 7}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_listed_name_is_itself(ruleset):
    rules = ruleset_for(ruleset)
    for gear in (gear for ware in rules.wares().values() for gear in ware.contents):
        assert [(each.name, each.tag) for each in recognise(gear.name, rules).gear] == [(gear.name, gear.tag)]


def test_thieves_tools_come_with_their_picks():
    [tools] = recognise("Lockpicks", BX).gear
    assert comes_with(tools, BX) == list(BX.wares()["thieves_tools"].contents[1:]) != []


@given(
    st.lists(st.sampled_from([*"()+,x'²٣İſ ", " and ", " of ", "7", "ſix", "gp", "oil", "sword"]), min_size=1)
)
def test_any_line_gives_gear_that_the_rules_can_read(pieces):
    for gear in recognise("".join(pieces), BX).gear:
        BX.gear_stats.read(gear.stats)


def test_only_the_first_numbers_of_a_name_are_tried_as_its_count():
    assert counted("Map of level 1 room 2 door, x4") == {"": 4}
    assert counted("Map of level 1 room 2 door 3 lock, x4") == {"": 1}
