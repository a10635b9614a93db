"""What must not outlast its moment: a block on a lock, a seat's private view, a retried sale."""

from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, read
from tests.play.evening import close, last_card, name_target, roll, start
from tests.rulesets.wastelanders import caps, give


def test_a_failed_rush_outlasts_one_break_between_sessions_and_no_more(db, dice):
    table = Table("bfrpg", advancement="roll")
    wren, session = table.thief, start(table)
    dice.load(40)
    roll(table.player, wren, "open_locks", subject="The chest")

    accepted(close(table, session, {wren: "away"}))
    assert "“The chest” resisted" in read(table.player, "sheet", wren.pk)
    accepted(close(table, start(table), {wren: "away"}))
    assert "The chest" not in read(table.player, "sheet", wren.pk)


def test_a_player_who_becomes_a_spectator_no_longer_sees_their_veiled_dice(table, dice):
    dice.load(3, 4)
    roll(table.player, table.thief, "pick_pockets")
    assert "Total" in last_card(table.player)

    table.player.member.role = "spectator"

    assert last_card(table.player) == last_card(table.spectator)


def test_a_veiled_speech_does_not_show_whether_a_roll_was_needed(db, dice):
    table, cards = Table("wasteland"), []
    talker = table.player.create("Kestrel")
    for name, stance in ("Ann", "unsure"), ("Bob", "disagrees"):
        name_target(table, name, stance=stance, visibility="veiled")
        roll(table.player, talker, "speech", subject=name)
        cards.append(last_card(table.player).replace(name, ""))

    assert cards[0] == cards[1]


def test_the_retry_of_a_sale_that_went_through_sells_nothing_more(db, dice):
    table = Table("wasteland")
    trader = table.player.create("Kestrel", barter=50)
    for name in "Toaster", "Kettle":
        give(table.player, trader, "gear", name, value=20)
    before, sale = caps(trader), OpenForm(table.player, "roll_with_options", trader.pk, "sell")

    for _ in range(2):
        sale.save(key="one-sale-only")

    assert (caps(trader) - before, trader.items.get().name) == (10, "Kettle")


def test_what_is_bought_arrives_ready_to_use(db, dice):
    table = Table("wasteland")
    buyer = table.player.create("Kestrel")

    roll(
        table.player,
        buyer,
        "buy",
        subject="Laser",
        value=5,
        kind="weapon",
        power=9,
        weapon_skill="energy_weapons",
    )

    assert "Energy Weapons, 9 damage" in buyer.items.get().summary


def test_a_guest_needs_a_password_before_running_even_a_demo(table):
    table.player.user.allowed_to_start = True
    table.player.user.save()

    assert table.player.client.post("/demo/").url == "/account/"
    assert table.player.user.seats.count() == 1
