import re

import pytest

from characters.stash import STASH
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, main_part, read, refusal, values_in
from tests.play.evening import last_card


def buy(person, character, *wares, **extra):
    return person.post("shop", character.pk, data={"ware": wares, **extra})


def armour_class(person, character):
    return re.search(r"Armour class (\S+ \[\d+\])", read(person, "sheet", character.pk))[1]


def test_buying_takes_the_price_and_supplies_join_their_pile(table):
    for _ in range(2):
        accepted(buy(table.other_player, table.fighter, "torches"))

    assert fresh(table.fighter).coins == {"gp": 98}
    assert list(table.fighter.items.values_list("name", "quantity")) == [("Torches", 12)]


def test_what_cannot_be_paid_for_is_refused_whole_but_can_be_found(table):
    wares = (table.other_player, table.fighter, "plate_mail", "chainmail", "shield")

    assert refusal(buy(*wares)) == "That takes 110 gp, and Brand has 100 gp."
    assert not table.fighter.items.exists()

    accepted(buy(*wares, free="on"))
    assert (table.fighter.items.count(), fresh(table.fighter).coins) == (3, {"gp": 100})


def test_something_off_the_list_is_refused(table):
    assert "not on the price list" in refusal(buy(table.player, table.thief, "jetpack"))


@pytest.mark.parametrize("name", ["cleric", "dwarf", "elf", "fighter", "halfling", "magic-user", "thief"])
def test_the_kit_is_affordable_lawful_and_offered_once(table, name):
    character = table.player.create("Ash", name)
    kit = re.findall(r'hidden" name="ware" value="(\w+)"', main_part(table.player, "shop", character.pk).text)

    accepted(buy(table.player, character, *kit))

    assert fresh(character).figures.cautions == []
    assert "The usual kit" not in read(table.player, "shop", character.pk)


def test_armour_class_follows_what_is_worn(table):
    olga = table.other_player
    brand = olga.create("Brand", "fighter", dex=13)
    assert armour_class(olga, brand) == "8 [11]"

    buy(olga, brand, "leather", "chainmail", "shield")
    assert armour_class(olga, brand) == "5 [14]"

    accepted(olga.post("equip", brand.pk, brand.items.get(tag="chainmail").pk))
    assert armour_class(olga, brand) == "3 [16]"
    assert not brand.items.get(tag="leather").equipped

    accepted(olga.post("unequip", brand.pk, brand.items.get(tag="shield").pk))
    accepted(olga.post("drop_item", brand.pk, brand.items.get(tag="chainmail").pk))
    assert armour_class(olga, brand) == "8 [11]"


def test_a_shield_does_not_count_beside_a_two_handed_weapon(table):
    buy(table.other_player, table.fighter, "shield", "two_handed_sword")

    assert armour_class(table.gm, table.fighter) == "9 [10]"
    assert "The shield does not count" in read(table.gm, "sheet", table.fighter.pk)


def test_an_item_of_ones_own_is_a_record_that_can_be_edited(table):
    brand = table.fighter
    OpenForm(table.gm, "add_item", brand.pk, "armour").save(name="Elven mail", armour_class="5", magic="+1")
    assert armour_class(table.gm, brand) == "4 [15]"

    OpenForm(table.gm, "edit_item", brand.pk, brand.items.get().pk).save(magic="−1")
    assert armour_class(table.gm, brand) == "6 [13]"


def test_a_bad_item_is_refused_beside_its_field(table):
    form = OpenForm(table.player, "add_item", table.thief.pk, "weapon")

    assert set(errors_in(form.send(name="Sting", damage_die="1"))) == {"damage_die"}
    assert form.values["name"] == "Sting"


def test_a_pick_that_snaps_while_its_editor_is_open_stays_snapped(table, dice):
    picks = table.thief.items.get(tag="picks_medium")
    form = OpenForm(table.player, "edit_item", table.thief.pk, picks.pk)
    dice.load(1, 1)
    table.gm.post("roll", table.thief.pk, "open_locks")

    form.save(name="Lucky picks")

    assert (fresh(picks).name, fresh(picks).quantity) == ("Lucky picks", 1)


def test_an_item_cannot_be_reached_through_another_sheet(table):
    picks = table.thief.items.first()

    refusal(table.other_player.post("drop_item", table.fighter.pk, picks.pk))
    refusal(table.other_player.post("drop_item", table.thief.pk, picks.pk), 403)

    assert table.thief.items.filter(pk=picks.pk).exists()


def add(table, kind="gear", **typed):
    OpenForm(table.gm, "add_item", table.fighter.pk, kind).save(**typed)
    return table.fighter.items.last()


def editing(table, item):
    return OpenForm(table.gm, "edit_item", item.character_id, item.pk)


def put_back(table, ware, **extra):
    return table.gm.post("shop", table.fighter.pk, data={"return": ware, **extra})


def undo_last(table):
    return table.gm.post("undo_change", table.campaign.events.latest("number").card)


@pytest.mark.parametrize(
    ("kind", "typed", "shown"),
    [
        ("gear", {"name": "Longsword +1"}, "Longsword +1 d8, +1 magic"),
        ("gear", {"name": "Standard Torches (6)"}, "Standard Torches × 6 Light"),
        ("gear", {"name": "Torches", "quantity": 2}, "Torches × 2 Light"),
        ("gear", {"name": "Torches"}, "Torches Light"),
        ("gear", {"name": "Thieves' picks and tools"}, "Picks for small locks × 2"),
        ("weapon", {"name": "Light crossbow"}, "Light crossbow d6, missile, two-handed"),
        ("weapon", {"name": "Longsword", "damage_die": 6}, "Longsword d6"),
        ("armour", {"name": "Bark cuirass"}, "Armour class 7 [12]"),
    ],
)
def test_what_is_typed_is_known_by_its_name_unless_its_figures_say_otherwise(table, kind, typed, shown):
    add(table, kind, **typed)

    assert shown in read(table.other_player, "sheet", table.fighter.pk)


def test_typed_arrows_are_for_the_bow_that_is_carried(db):
    table = Table("bfrpg")
    add(table, name="Long bow")

    assert add(table, name="Quiver of 12 arrows").tag == "long_bow_arrows"


def test_typed_coins_go_to_the_purse(table):
    assert add(table, name="12 silver pieces") is None
    assert fresh(table.fighter).coins == {"gp": 100, "sp": 12}


def test_what_cannot_be_placed_is_said(table):
    add(table, name="Sword-shaped brooch")

    assert "gains: Sword-shaped brooch (not on the price list)" in last_card(table.spectator)
    assert "Sword-shaped brooch plain gear" in read(table.spectator, "sheet", table.fighter.pk)


def test_too_many_in_a_name_are_refused(table):
    form = OpenForm(table.gm, "add_item", table.fighter.pk, "gear")

    assert "A pile holds at most" in errors_in(form.send(name="5,000,000 torches"))[None]


@pytest.mark.parametrize(
    ("name", "kind", "shown"),
    [
        ("Moonblade +1", "weapon", "Moonblade +1 d6, +1 magic"),
        ("Moonblade", "weapon:two_handed_sword", "Moonblade d10, two-handed"),
        ("Pitch brand", "gear:torches", "Pitch brand Light"),
        ("Bent wires", "gear:thieves_tools", "Picks for large locks"),
        ("Golf club", "gear", "Golf club plain gear"),
    ],
)
def test_an_items_kind_can_be_changed(table, name, kind, shown):
    item = add(table, name=name)

    editing(table, item).save(kind=kind)
    editing(table, item).save()

    assert shown in read(table.other_player, "sheet", table.fighter.pk)
    assert editing(table, item).values["kind"] == kind


def test_choosing_a_kind_brings_its_figures_and_keeps_what_was_typed(table):
    form = editing(table, item := add(table, name="Moonblade"))
    so_far = form.values | {"kind": "weapon", "notes": "Glows"}

    form.values = values_in(table.gm.client.get(table.gm.url(*form.address), so_far))
    form.save(damage_die=12)

    assert (fresh(item).summary, fresh(item).notes) == ("d12", "Glows")


def test_an_item_that_was_stored_unrecognised_works_once_it_is_saved_or_handed_over(table):
    sword, torch = (table.fighter.items.create(name=name, kind="gear") for name in ("Short sword", "Torch"))

    editing(table, sword).save()
    OpenForm(table.gm, "give_item", table.fighter.pk, torch.pk).save(to=table.thief.pk)

    assert (fresh(sword).kind, fresh(sword).summary) == ("weapon", "d6")
    assert table.thief.items.get(name="Torch").tag == "torches"


def test_an_item_in_the_stash_can_be_changed_too(table):
    OpenForm(table.gm, "give_item", table.fighter.pk, add(table, name="Moonblade").pk).save(to=STASH)

    OpenForm(table.player, "edit_in_stash", table.campaign.stash.items.get().pk).save(kind="weapon:sword")

    assert "Moonblade d8" in read(table.spectator, "stash")


def test_a_refund_is_what_was_paid(table):
    buy(table.gm, table.fighter, "lantern", "torches")
    buy(table.gm, table.fighter, "plate_mail", "torches", free="on")
    table.campaign.house_rules = {"equipment": {"lantern": {"price_gp": 50}}}
    table.campaign.save(update_fields=["house_rules"])

    for ware, gold in (("lantern", 99), ("plate_mail", 99), ("torches", 99), ("torches", 100)):
        accepted(put_back(table, ware, free="on"))
        assert fresh(table.fighter).coins["gp"] == gold
    assert not table.fighter.items.exists()


def test_the_shop_takes_back_only_what_came_from_it(table):
    add(table, name="Sword +1")

    assert "Put back" not in read(table.gm, "shop", table.fighter.pk)
    assert "did not come from the shop" in refusal(put_back(table, "sword"))


def test_undoing_a_find_leaves_the_refund_for_what_was_bought(table):
    buy(table.gm, table.fighter, "torches")
    buy(table.gm, table.fighter, "torches", free="on")

    accepted(undo_last(table))
    accepted(put_back(table, "torches"))

    assert (fresh(table.fighter).coins["gp"], table.fighter.items.count()) == (100, 0)


def test_undoing_a_removal_puts_armour_back_on(table):
    accepted(table.gm.post("drop_item", table.fighter.pk, add(table, name="Plate").pk))

    accepted(undo_last(table))

    assert armour_class(table.gm, table.fighter) == "3 [16]"


def test_the_last_ration_can_be_eaten_with_the_same_button(table):
    wren = table.player.create("Wren", wares=["rations_iron", "backpack"])
    wren.items.update(quantity=1)

    buttons = re.findall(r'aria-label="Use one: ([^"]+)"', main_part(table.player, "sheet", wren.pk).text)

    assert buttons == [wren.items.get(tag="rations_iron").name]
