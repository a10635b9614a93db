"""Handing things over. Nothing is ever made or lost by it."""

from collections import Counter

import pytest

from characters.models import Item
from characters.stash import STASH, stash_of
from tests.campaigns.racing import at_once, race, taps_at_once
from tests.cast import Person, Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, refusal
from tests.play.evening import last_card, roll


@pytest.fixture
def hild(table):
    return table.player.create("Hild", "fighter", wares=["sword", "torches"])


def holdings(holder):
    return {item.name: item.quantity for item in holder.items.all()}


def everything(table):
    goods = Counter()
    for holder in (stash_of(table.campaign), *table.campaign.characters.all()):
        goods.update(holder.coins)
    for item in Item.objects.all():
        goods[item.name] += item.quantity
    return goods


def giving(table, character, tag):
    return OpenForm(table.player, "give_item", character.pk, character.items.get(tag=tag).pk)


def fill_stash(table, amount, coin="gp"):
    OpenForm(table.gm, "shift_stash_coins").save(amount=amount, sign=1, coin=coin)


def test_part_of_a_pile_joins_the_pile_of_whoever_is_given_it(table, hild):
    brand = table.other_player.create("Brand", "fighter", wares=["torches"])

    giving(table, hild, "torches").save(to=brand.pk, count=2)

    assert (holdings(hild)["Torches"], holdings(brand)) == (4, {"Torches": 8})
    assert "Hild gives Brand: Torches × 2" in last_card(table.spectator)


def test_an_item_keeps_its_magic_and_notes_through_the_stash(table, hild):
    brand = table.fighter
    OpenForm(table.player, "edit_item", hild.pk, hild.items.get(tag="sword").pk).save(magic=1, notes="Hums")
    giving(table, hild, "sword").save(to=STASH)
    assert "Sword d8, +1 magic · Hums" in read(table.spectator, "stash")

    OpenForm(table.other_player, "take_item", stash_of(table.campaign).items.get().pk).save(to=brand.pk)

    sword = Item.objects.get(tag="sword")
    assert (sword.character, sword.stats["magic"], sword.notes, sword.equipped) == (brand, 1, "Hums", True)


def test_namesakes_that_differ_stay_apart(table, hild):
    for notes in ("Healing", "Poison", ""):
        OpenForm(table.player, "add_item", hild.pk, "gear").save(name="Potion", notes=notes)
    for potion in hild.items.filter(name="Potion"):
        OpenForm(table.player, "give_item", hild.pk, potion.pk).save(to=STASH)

    stashed = stash_of(table.campaign).items.values_list("notes", "quantity")
    assert list(stashed) == [("Healing", 1), ("Poison", 1), ("", 1)]


def test_more_than_is_left_cannot_be_given_from_an_older_page(table, hild):
    form = giving(table, hild, "torches")
    accepted(table.player.post("use_item", hild.pk, hild.items.get(tag="torches").pk))
    before = everything(table)

    assert errors_in(form.send(to=STASH))["count"] == "Hild has 5."
    assert (
        "100 gp"
        in errors_in(OpenForm(table.player, "give_coins", hild.pk).send(to=STASH, amount=101))["amount"]
    )
    assert everything(table) == before


def test_a_gift_that_does_not_fit_stays_with_the_giver(table, hild, monkeypatch):
    fill_stash(table, 999_999_999)
    monkeypatch.setattr("characters.piles.MOST_ITEMS", 0)
    before = everything(table)

    assert errors_in(OpenForm(table.player, "give_coins", hild.pk).send(to=STASH, amount=1))
    assert errors_in(giving(table, hild, "sword").send(to=STASH))
    assert everything(table) == before


def test_a_gift_goes_only_to_another_of_this_party(table, hild):
    OpenForm(table.gm, "edit_identity", table.fighter.pk).save(status="dead")

    for receiver in (hild.pk, table.fighter.pk, 9999):
        assert "to" in errors_in(giving(table, hild, "sword").send(to=receiver))


def test_the_dead_can_leave_their_coins_to_the_living(table, hild):
    OpenForm(table.gm, "edit_identity", table.fighter.pk).save(status="dead")

    OpenForm(table.gm, "give_coins", table.fighter.pk).save(to=hild.pk, amount=100)

    assert (fresh(hild).coins["gp"], fresh(table.fighter).coins["gp"]) == (200, 0)


def test_nobody_gives_away_anothers_things_and_a_spectator_only_looks(table, hild):
    sword, data = hild.items.get(tag="sword"), {"to": table.fighter.pk, "count": 1, "amount": 1, "coin": "gp"}
    fill_stash(table, 10)

    refusal(table.other_player.post("give_item", hild.pk, sword.pk, data=data), 403)
    refusal(table.other_player.post("give_coins", hild.pk, data=data), 403)
    refusal(table.other_player.post("take_item", sword.pk, data=data))
    refusal(table.other_player.post("discard_from_stash", sword.pk))
    for route in ("take_coins", "share_coins", "shift_stash_coins"):
        assert table.spectator.post(route, data=data).status_code in (403, 404)
    assert (fresh(sword).character, stash_of(table.campaign).coins) == (hild, {"gp": 10})


def test_sharing_out_skips_retainers_and_leaves_what_does_not_divide(table, hild):
    brand, porter = table.fighter, table.player.create("Porter", "fighter")
    OpenForm(table.player, "edit_identity", porter.pk).save(employer_id=hild.pk)
    fill_stash(table, 11)
    fill_stash(table, 1, "pp")

    accepted(table.player.post("share_coins"))

    assert [fresh(each).coins["gp"] for each in (hild, brand, porter)] == [105, 105, 100]
    assert stash_of(table.campaign).coins == {"gp": 1, "pp": 1}
    assert "not enough" in refusal(table.player.post("share_coins"))


def test_a_purchase_that_has_been_handed_on_cannot_be_voided_for_its_price(db, dice):
    table = Table("wasteland")
    kestrel = table.player.create("Kestrel")
    bought = roll(table.player, kestrel, "buy", subject="Radio", value=10, kind="gear")
    OpenForm(table.player, "give_item", kestrel.pk, kestrel.items.get().pk).save(to=STASH)
    before = everything(table)
    assert "Get it back first" in refusal(table.gm.post("void_roll", bought.pk))
    assert everything(table) == before

    OpenForm(table.player, "take_item", stash_of(table.campaign).items.get().pk).save(to=kestrel.pk)
    accepted(table.gm.post("void_roll", bought.pk))

    assert everything(table) == {"caps": 100}


@race
def test_eight_hands_in_the_stash_at_once_take_only_what_is_there(table, hild):
    giving(table, hild, "torches").save(to=STASH)
    torches, before = stash_of(table.campaign).items.get(), everything(table)

    statuses = taps_at_once(table.player, "take_item", torches.pk, data={"to": hild.pk, "count": 2})

    assert (statuses.count(204), max(statuses) < 500) == (3, True)
    assert (holdings(hild)["Torches"], everything(table)) == (6, before)


@race
def test_coins_that_cross_in_every_direction_at_once_add_up(table, hild):
    brand = table.fighter
    fill_stash(table, 100)
    moves = 2 * [
        (("give_coins", hild.pk), brand.pk),
        (("give_coins", brand.pk), STASH),
        (("take_coins",), hild.pk),
        (("share_coins",), STASH),
    ]
    tabs = [Person(table.campaign, table.gm.user, table.gm.member) for _ in moves]
    for tab in tabs:
        tab.get("stash")

    replies = at_once(
        8, lambda n: tabs[n].post(*moves[n][0], data={"to": moves[n][1], "amount": 70, "coin": "gp"})
    )

    assert {204} <= {reply.status_code for reply in replies} <= {204, 409, 422}
    assert everything(table)["gp"] == 300


@race
def test_an_item_is_given_once_however_many_ask_at_the_same_moment(table, hild):
    brand, sword, before = table.fighter, hild.items.get(tag="sword"), everything(table)

    statuses = taps_at_once(table.player, "give_item", hild.pk, sword.pk, data={"to": brand.pk, "count": 1})

    assert (statuses.count(204), max(statuses) < 500) == (1, True)
    assert (holdings(brand), everything(table)) == ({"Sword": 1}, before)


def test_what_is_taken_goes_to_ones_own_character_unless_another_is_chosen(table, hild):
    assert table.fighter
    OpenForm(table.gm, "add_to_stash", "gear").save(name="Idol")
    idol = stash_of(table.campaign).items.get()
    assert errors_in(OpenForm(table.gm, "take_item", idol.pk).send()) == {"to": "Choose who gets it."}

    OpenForm(table.player, "take_item", idol.pk).save()

    assert "Idol" in holdings(hild)


def test_a_gain_in_the_stash_is_undone_once_by_whoever_made_it(table):
    OpenForm(table.player, "shift_stash_coins").save(amount=5000, sign=1, coin="gp")
    card = table.campaign.events.latest("number").card
    assert ("Undo" in last_card(table.player), "Undo" in last_card(table.other_player)) == (True, False)
    refusal(table.other_player.post("undo_change", card), 403)

    accepted(table.player.post("undo_change", card))

    assert stash_of(table.campaign).coins["gp"] == 0
    assert "already" in refusal(table.gm.post("undo_change", card))
