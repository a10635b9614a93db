import pytest

from tests.campaigns.racing import at_once, race
from tests.cast import Person, Table
from tests.characters.pages import OpenForm, errors_in, fresh, text
from tests.play.evening import roll
from tests.rulesets.wastelanders import caps, give


@pytest.fixture
def table(db, dice):
    return Table("wasteland")


@pytest.fixture
def kestrel(table):
    """With 100 caps."""
    return table.player.create("Kestrel", barter=21)


def test_buying_and_selling_move_caps_and_the_item_at_the_barter_price(table, kestrel):
    roll(table.player, kestrel, "buy", subject="Pistol", value=50, kind="weapon", weapon_skill="small_guns")
    pistol = kestrel.items.get()
    assert (caps(kestrel), pistol.name, pistol.kind) == (10, "Pistol", "weapon")

    roll(table.player, kestrel, "sell", item=pistol.pk)

    assert (caps(kestrel), kestrel.items.count()) == (20, 0)


def test_a_weapons_figures_make_it_a_weapon(table, kestrel):
    figures = {"power": 12, "weapon_skill": "energy_weapons", "ammunition": 20}

    roll(table.player, kestrel, "buy", subject="Laser", value=50, **figures)

    assert kestrel.items.get().summary == "durability 100, 20 shots, Energy Weapons, 12 damage, worth 50"


@pytest.mark.parametrize(
    ("figures", "field"),
    [
        ({"kind": "weapon"}, "weapon_skill"),
        ({"ammunition": 6}, "weapon_skill"),
        ({"power": 12}, "kind"),
        ({"kind": "armour", "ammunition": 6}, "kind"),
    ],
)
def test_nothing_is_bought_if_a_figure_would_be_guessed_or_lost(table, kestrel, figures, field):
    form = OpenForm(table.player, "roll_with_options", kestrel.pk, "buy")

    assert set(errors_in(form.send(subject="Relic", value=50, **figures))) == {field}
    assert caps(kestrel) == 100


def test_the_price_is_shown_before_anything_is_paid(table, kestrel):
    preview = table.player.post("roll_odds", kestrel.pk, "buy", data={"value": 50, "kind": "gear"})

    assert "pays 90 caps" in text(preview)
    assert caps(kestrel) == 100


@pytest.mark.parametrize(("barter", "left"), [("rounded", 10), ("exact", 12), ("off", 50)])
def test_the_campaign_chooses_how_barter_counts_and_the_player_cannot(db, dice, barter, left):
    table = Table("wasteland", barter=barter)
    kestrel = table.player.create("Kestrel", barter=24)

    roll(table.player, kestrel, "buy", subject="Rope", value=50, barter="off", skill=100)

    assert caps(kestrel) == left


def test_the_last_cap_can_be_spent_and_no_more(table):
    trader = table.player.create("Trader", barter=100)
    form = OpenForm(table.player, "roll_with_options", trader.pk, "buy")

    assert "only 100 to hand" in errors_in(form.send(subject="Radio", value=101, caps=500))["value"]
    form.save(value=100)

    assert (caps(trader), trader.items.count()) == (0, 1)


def test_one_of_a_pile_is_sold_at_the_value_on_the_sheet(table, kestrel):
    tins = give(table.player, kestrel, "gear", "Tin", quantity=3, value=10)

    roll(table.player, kestrel, "sell", item=tins.pk, value=9999)

    assert (caps(kestrel), fresh(tins).quantity) == (102, 2)


def test_a_player_cannot_sell_anothers_item(table, kestrel):
    radio = give(table.other_player, table.other_player.create("Moss"), "gear", "Radio", value=500)

    reply = OpenForm(table.player, "roll_with_options", kestrel.pk, "sell").send(item=radio.pk)

    assert "item" in errors_in(reply)


def from_six_tabs(person, character, action, **data):
    """Gives how many were accepted."""
    tabs = [Person(person.campaign, person.user, person.member) for _ in range(6)]
    for tab in tabs:
        tab.get("table")
    replies = at_once(6, lambda n: tabs[n].post("roll_with_options", character.pk, action, data=data))
    assert {reply.status_code for reply in replies} == {204, 422}
    return sum(reply.status_code == 204 for reply in replies)


@race
def test_purchases_at_the_same_moment_never_overdraw(table, kestrel):
    assert from_six_tabs(table.player, kestrel, "buy", subject="Rope", value=20, kind="gear") == 2
    assert (caps(kestrel), kestrel.items.get().quantity) == (28, 2)


@race
def test_an_item_is_sold_once_however_many_ask_at_the_same_moment(table, kestrel):
    radio = give(table.player, kestrel, "gear", "Radio", value=50)

    assert from_six_tabs(table.player, kestrel, "sell", item=radio.pk) == 1
    assert caps(kestrel) == 110
