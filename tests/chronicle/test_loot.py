"""A recap's loot follows corrections. Spending and using up are not corrections."""

import pytest

from play.rolls import goods
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, fresh
from tests.chronicle.pages import gain_coins, section
from tests.play.evening import close, roll, start


@pytest.fixture
def wren(table, session):
    return table.thief


def loot(table):
    return section(table.spectator, "Loot").removeprefix("- **Wren**: ")


def add(table, **typed):
    OpenForm(table.player, "add_item", table.thief.pk, "gear").save(**typed)
    return table.thief.items.last()


def set_purse(table, **coins):
    OpenForm(table.player, "edit_coins", table.thief.pk).save(**coins)


def last(table):
    return table.campaign.events.latest("number").card


def test_editing_a_purse_is_a_find_or_a_correction(table, wren):
    gold = fresh(wren).coins["gp"]
    gain_coins(table.player, wren, 5000)

    set_purse(table, gp=gold + 500, sp=7)

    assert loot(table) == "500 gp; 7 sp"


def test_emptying_a_purse_or_changing_coins_takes_nothing_from_a_find(table, wren):
    set_purse(table, gp=0)
    gain_coins(table.player, wren, 30)
    set_purse(table, gp=0, pp=6)

    assert loot(table) == "30 gp"


def test_a_gain_can_be_undone_on_a_later_night(table, session, wren):
    gold = fresh(wren).coins["gp"]
    gain_coins(table.player, wren, 5000)
    cards = [last(table)]
    add(table, name="Opal")
    cards.append(last(table))
    OpenForm(table.player, "add_to_stash", "gear").save(name="Idol")
    cards.append(last(table))
    accepted(close(table, session, {wren: 0}))
    start(table)

    for card in cards:
        accepted(table.player.post("undo_change", card))

    assert (loot(table), fresh(wren).coins["gp"], wren.items.filter(name="Opal").count()) == ("", gold, 0)


def test_an_item_is_followed_through_its_corrections(table, wren):
    opals = add(table, name="Opla", quantity=30)
    OpenForm(table.player, "edit_item", wren.pk, opals.pk).save(name="Opal", quantity=3)
    assert loot(table) == "Opal × 3"

    accepted(table.player.post("drop_item", wren.pk, opals.pk))
    assert loot(table) == ""

    accepted(table.player.post("undo_change", last(table)))
    assert loot(table) == "Opal × 3"


def test_what_is_used_up_was_still_found(table, wren):
    potion = add(table, name="Potion")

    accepted(table.player.post("use_item", wren.pk, potion.pk))
    accepted(table.player.post("drop_item", wren.pk, potion.pk))

    assert loot(table) == "Potion"


def test_stolen_goods_are_counted_and_corrected_like_any_others(db, dice):
    table = Table("throw")
    wren = table.thief
    start(table)
    dice.load(1)
    theft = roll(table.player, wren, "pickpocket")
    pocket = [{"name": name, "weight": 0} for name in ("5 gold pieces", "3 rubies")]
    goods.list_goods(table.gm.actor, roll_id=theft.pk, goods=pocket)
    goods.choose_goods(table.player.actor, roll_id=theft.pk, names=["5 gold pieces", "3 rubies"])
    accepted(table.gm.post("release_roll", theft.pk))

    gain_coins(table.player, wren, 10)
    accepted(table.player.post("drop_item", wren.pk, wren.items.get(name="Rubies").pk))

    assert loot(table) == "15 gp"
