"""The dungeon clock."""

import re

import pytest

from play.models import Clock, Timer
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, read, refusal, text
from tests.play.evening import last_card, roll, start, what_players_get


@pytest.fixture(autouse=True)
def _running(table):
    accepted(table.gm.post("start_clock"))


@pytest.fixture
def bearer(table):
    return table.player.create("Moss", wares=["torches", "oil"])


@pytest.fixture
def torch(table, bearer):
    accepted(table.player.post("light", bearer.pk, "torches"))
    return Timer.objects.get()


def advance(table, turns=1):
    accepted(table.gm.post("advance_clock", turns))


def offer(table):
    page = read(table.gm, "table")
    found = re.search(
        r"(Advance \d+ turns?)(?: Rest)?(?: Undo)?( To pay for: .*?(?= Next check| Moss’s| Wren’s))?", page
    )
    return found[1] + (found[2] or "")


def checks(table):
    """The turns of the wandering checks that stand."""
    cards = text(table.gm.get("table"))
    return sorted(map(int, re.findall(r"Wandering monsters Turn (\d+) (?!Voided)", cards)))


def test_the_offer_is_what_the_busiest_has_spent_and_one_tap_pays_it(table):
    for _ in range(2):
        roll(table.player, table.thief, "open_locks")
    roll(table.other_player, table.fighter, "find_traps")
    assert re.fullmatch(r"Advance 2 turns To pay for: Brand: .* · Wren: Open Locks × 2", offer(table))

    advance(table, 2)

    assert offer(table) == "Advance 1 turn"
    assert "Turn 2 20 min" in read(table.spectator, "table")


def test_a_second_tap_on_advance_does_not_pay_the_offer_again(table):
    for _ in range(3):
        roll(table.player, table.thief, "open_locks")
    [address] = re.findall(r'id="advance"[^>]* hx-post="([^"]+)"', table.gm.get("table").text)

    for _ in range(2):
        table.gm.client.post(address)

    assert Clock.objects.get().turn == 4


def test_voided_and_unseen_rolls_cost_nothing_and_a_fight_costs_a_turn(table):
    accepted(table.gm.post("void_roll", roll(table.player, table.thief, "open_locks").pk))
    accepted(table.gm.post("roll_for_party", "find_traps"))
    assert offer(table) == "Advance 1 turn"

    accepted(table.gm.post("begin_round", 1))
    accepted(table.gm.post("end_fight"))

    assert offer(table) == "Advance 1 turn To pay for: A fight"


def test_a_torch_leaves_the_pack_burns_down_with_a_warning_and_is_cleared_away(table, bearer, torch):
    assert bearer.items.get(tag="torches").quantity == 5

    advance(table, 5)
    assert "Moss’s torch has one turn left" in last_card(table.spectator)
    advance(table)
    assert "Moss’s torch is out" in last_card(table.spectator)
    refusal(table.player.post("relight", torch.pk))
    advance(table)
    assert "torch" not in last_card(table.spectator) + read(table.spectator, "table")


def test_a_light_that_is_put_out_keeps_what_it_had(table, torch):
    advance(table, 2)
    accepted(table.player.post("put_out", torch.pk))
    advance(table, 10)
    accepted(table.player.post("relight", torch.pk))
    advance(table)

    assert "Moss’s torch: 3 turns" in read(table.spectator, "table")


def test_oil_needs_a_lantern_and_the_dead_light_nothing(table, bearer):
    refusal(table.player.post("light", bearer.pk, "oil"))
    table.player.post("shop", bearer.pk, data={"ware": "lantern"})
    accepted(table.player.post("light", bearer.pk, "oil"))
    assert "Moss’s lantern: 24 turns" in read(table.spectator, "table")

    OpenForm(table.player, "edit_identity", bearer.pk).save(status="dead")
    refusal(table.player.post("light", bearer.pk, "torches"))


def test_a_spell_is_timed_and_only_the_gm_ends_it(table):
    OpenForm(table.gm, "add_timer").save(name="Light", turns=3)
    refusal(table.player.post("drop_timer", Timer.objects.get().pk), 403)

    advance(table, 3)

    assert "Light is out" in last_card(table.player)


def test_rest_falls_due_then_wearies_until_it_is_taken(table):
    advance(table, 5)
    assert "Rest is due" in read(table.player, "table")
    advance(table)
    assert "Weary: −1 to attack" in read(table.player, "table")

    accepted(table.gm.post("rest_a_turn"))

    assert "Turn 7 1 h 10 · rest in 5" in read(table.player, "table")


def test_wandering_checks_come_at_the_gms_interval(table):
    advance(table, 5)
    OpenForm(table.gm, "set_wandering").save(wander_every=3)
    advance(table, 4)
    OpenForm(table.gm, "set_wandering").save(wander_every=0)
    advance(table, 12)

    assert checks(table) == [2, 4, 6, 9]


def test_players_learn_neither_the_interval_nor_the_checks_nor_what_came(table, dice):
    wren = table.thief
    start(table)

    def evening(faces, **settings):
        def scene():
            OpenForm(table.gm, "set_wandering").save(**settings)
            dice.load(*faces)
            advance(table, 2)
            if faces:
                assert "Something comes It is 70 ft away" in last_card(table.gm)
                accepted(table.gm.post("check_wandering"))
            accepted(table.gm.post("rewind_clock"))

        return what_players_get(table, wren, scene)

    assert evening([3, 3, 4], wander_in_6=3) == evening([], wander_every=0)


def test_undoing_an_advance_brings_back_the_light_and_the_offer_and_voids_its_checks(table, torch):
    roll(table.player, table.thief, "open_locks")
    before = offer(table)
    advance(table, 6)

    accepted(table.gm.post("rewind_clock"))

    assert (offer(table), checks(table)) == (before, [])
    assert "Moss’s torch: 6 turns" in read(table.player, "table")
    refusal(table.gm.post("rewind_clock"))


def test_undoing_an_advance_keeps_a_fight_that_ended_since(table):
    advance(table)
    accepted(table.gm.post("begin_round", 1))
    accepted(table.gm.post("end_fight"))

    accepted(table.gm.post("rewind_clock"))

    assert "A fight" in offer(table)


@pytest.mark.parametrize(
    ("before", "after", "left", "is_lit"),
    [
        ([], ["put_out"], 6, False),
        ([], ["put_out", "put_out", "relight"], 6, True),
        (["put_out"], ["relight"], 6, True),
        (["put_out"], [], 6, False),
    ],
)
def test_undoing_an_advance_gives_a_light_back_only_what_it_burnt(table, torch, before, after, left, is_lit):
    for route in before:
        accepted(table.player.post(route, torch.pk))
    advance(table, 3)
    for route in after:
        accepted(table.player.post(route, torch.pk))

    accepted(table.gm.post("rewind_clock"))

    torch = Timer.objects.get()
    assert (torch.clock.turn, torch.left, not torch.paused_with) == (0, left, is_lit)


def test_timing_a_spell_leaves_the_clock_its_undo(table):
    advance(table, 3)
    OpenForm(table.gm, "add_timer").save(name="Shield", turns=2)
    assert table.gm.url("rewind_clock") in table.gm.get("table").text

    accepted(table.gm.post("rewind_clock"))

    assert "Turn 0" in read(table.gm, "table")
    assert "Shield: 2 turns" in read(table.gm, "table")


def test_a_second_torch_lit_by_mistake_can_be_undone(table, bearer, torch):
    accepted(table.player.post("light", bearer.pk, "torches"))
    undo = table.player.url("undo_change", Timer.objects.last().card)
    assert undo in table.player.get("table").text
    assert undo not in table.other_player.get("table").text

    table.player.client.post(undo)

    assert list(Timer.objects.all()) == [torch]
    assert bearer.items.get(tag="torches").quantity == 5


@pytest.mark.parametrize("whose", ["the party’s", "one character’s"])
def test_a_nights_sleep_ends_weariness_and_the_clock_can_take_that_back(table, bearer, whose):
    advance(table, 7)
    assert "Weary" in read(table.player, "table")

    sleep = ("rest_party", "night") if whose == "the party’s" else ("rest", bearer.pk, "night")
    accepted(table.gm.post(*sleep))
    assert "Turn 7 1 h 10 · rest in 5" in read(table.player, "table")

    accepted(table.gm.post("rewind_clock"))
    assert "Turn 7 1 h 10 Weary" in read(table.player, "table")


def test_undoing_the_only_rest_leaves_the_party_weary(table, bearer):
    advance(table, 7)
    accepted(table.player.post("rest", bearer.pk, "night"))
    rest = table.campaign.events.filter(kind="sheet_shifted").latest("number")

    accepted(table.player.post("undo_change", rest.card))

    assert "Weary" in read(table.player, "table")


def test_the_clock_moves_a_day_at_most_and_only_while_it_runs(table, torch):
    for turns in (0, 145):
        refusal(table.gm.post("advance_clock", turns))
        assert "turns" in errors_in(table.gm.post("pass_time", data={"turns": turns}))
    refusal(table.gm.post("start_clock"))

    accepted(table.gm.post("stop_clock"))

    assert "not running" in refusal(table.gm.post("advance_clock", 1))
    assert not Timer.objects.exists()


class TestOtherRules:
    @pytest.fixture(autouse=True)
    def _running(self):
        """Each has a table of its own."""

    def test_in_basic_fantasy_care_takes_a_turn_and_a_torch_starts_the_clock(self, db, dice):
        table = Table("bfrpg")
        wren = table.player.create("Wren", wares=["torches", "thieves_tools"])
        dice.load(3)
        accepted(table.player.post("light", wren.pk, "torches"))

        roll(table.player, wren, "open_locks", pace="careful")

        assert "Wren’s torch: 7 turns" in read(table.player, "table")
        assert offer(table) == "Advance 1 turn To pay for: Wren: Open Locks"

    def test_the_wasteland_counts_no_turns(self, db, dice):
        refusal(Table("wasteland").gm.post("start_clock"))

        assert not Clock.objects.exists()
