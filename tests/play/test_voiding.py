"""A voided roll counts for nothing, and whatever has happened since still stands."""

import json

import pytest

from play.models import Roll
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, read, refusal
from tests.play.evening import ask, frames, last_card, monsters, name_target, roll, start, what_players_get
from tests.rulesets.throwers import POCKET, carried, choose, list_goods, pluses, release
from tests.rulesets.wastelanders import caps, give, hurt


@pytest.fixture
def table(request, db, dice):
    return Table(getattr(request, "param", "bx"))


def under(ruleset):
    return pytest.mark.parametrize("table", [ruleset], indirect=True)


def void(table, made):
    accepted(table.gm.post("void_roll", made.pk))


def count(character, tag):
    return character.items.get(tag=tag).quantity


def topics(person):
    return json.loads(frames(person)[-1])["topics"]


def test_everyone_sees_that_it_was_voided(table):
    void(table, roll(table.player, table.thief, "climb"))

    for person in (table.gm, table.player, table.spectator):
        assert "Wren Climb Voided by the GM" in last_card(person)


def test_only_the_pick_that_it_snapped_comes_back(table, dice):
    wren = table.thief
    dice.load(1, 1, 1, 1)
    first, _ = (roll(table.player, wren, "open_locks") for _ in range(2))

    void(table, first)

    assert count(wren, "picks_medium") == 1
    assert f"character-{wren.pk}" in topics(table.player)


@pytest.mark.parametrize("visibility", ["open", "blind", "unseen"])
def test_an_arrow_comes_back_once(table, visibility):
    archer = table.player.create("Robin", "fighter", wares=["short_bow", "arrows"])
    shot = roll(table.gm, archer, "attack", visibility=visibility)
    roll(table.player, archer, "attack")

    void(table, shot)

    assert count(archer, "arrows") == 19


def test_a_fall_is_healed_and_a_later_wound_is_not(table, dice):
    wren = table.thief
    dice.load(2, 3)
    fall = roll(table.player, wren, "fall", height_ft=20)
    hurt(table.player, wren, 1)
    assert fresh(wren).hit_points == 2

    void(table, fall)

    assert fresh(wren).hit_points == 7


def test_a_blow_comes_off_its_monster_who_stands_again(table, dice):
    brand = table.fighter
    name_target(table, "Orc", hit_points=3)
    dice.load(20, 2, 20, 1)
    blows = [roll(table.other_player, brand, "attack", subject="Orc") for _ in range(2)]
    for blow in blows:
        accepted(table.gm.post("land_blow", blow.pk))
    assert "(down)" in read(table.player, "table")

    void(table, blows[0])

    assert table.campaign.targets.get().damage == 1
    assert "targets" in topics(table.player)


def test_a_blow_on_a_monster_that_has_gone_can_be_voided(table, dice):
    brand = table.fighter
    monsters(table, "Orc", hit_points=9, shown="on")
    dice.load(20, 2)
    blow = roll(table.other_player, brand, "attack", subject="Orc")
    accepted(table.gm.post("land_blow", blow.pk))
    accepted(table.gm.post("remove_target", table.campaign.targets.get().pk))

    void(table, blow)

    assert not table.campaign.targets.exists()


def test_the_bar_that_it_made_is_lifted(table, dice):
    wren = table.player.create("Wren", level=5)
    dice.load(1, 1)

    void(table, roll(table.player, wren, "read_languages", subject="A map"))

    assert "bars" in topics(table.player)
    roll(table.player, wren, "read_languages", subject="A map")


@under("bfrpg")
@pytest.mark.parametrize("failure_stands", [True, False])
def test_the_bar_that_it_lifted_comes_back_if_its_own_roll_stands(table, dice, failure_stands):
    wren = table.thief
    dice.load(40)
    rushed = roll(table.player, wren, "open_locks", subject="Chest", pace="hurried")
    opened = roll(table.player, wren, "open_locks", subject="Chest", pace="careful")
    assert not table.campaign.bars.exists()
    if not failure_stands:
        void(table, rushed)

    void(table, opened)

    assert ("“Chest” resisted" in read(table.player, "sheet", wren.pk)) == failure_stands


@under("bfrpg")
def test_the_state_that_it_set_ends_and_the_one_that_it_ended_returns(table, dice):
    wren = table.thief
    dice.load(1)
    hiding = roll(table.player, wren, "hide")
    assert list(fresh(wren).states) == ["hidden"]
    attack = roll(table.player, wren, "sneak_attack")
    assert "hidden" not in fresh(wren).states

    void(table, attack)
    assert list(fresh(wren).states) == ["hidden"]

    void(table, hiding)
    assert not fresh(wren).states


@pytest.fixture
def theft(table, dice):
    wren = table.player.create("Wren")
    dice.load(7)
    made = roll(table.player, wren, "pickpocket")
    accepted(list_goods(table, made, POCKET))
    accepted(choose(table.player, made, "12 gp", "Brass key"))
    release(table, made)
    assert (carried(wren), fresh(wren).coins["gp"], pluses(wren, "pickpocket")) == (["Brass key"], 112, 1)
    return made


@under("throw")
def test_stolen_goods_coins_and_the_plus_are_taken_back(table, theft):
    wren = theft.character
    OpenForm(table.player, "shift_coins", wren.pk).save(amount=5, sign=-1, coin="gp")

    void(table, theft)

    assert (carried(wren), fresh(wren).coins["gp"], pluses(wren, "pickpocket")) == ([], 95, 0)


@under("throw")
def test_it_is_refused_whole_while_what_it_gave_is_gone(table, theft):
    wren = theft.character
    accepted(table.player.post("drop_item", wren.pk, wren.items.get().pk))

    assert "Brass key" in refusal(table.gm.post("void_roll", theft.pk))
    assert (fresh(wren).coins["gp"], fresh(theft).voided) == (112, False)


@pytest.fixture
def ambush(table, dice):
    """A throw from behind, and the blow that it earned, landed."""
    wren = table.player.create("Wren", wares=["sword"])
    name_target(table, "Guard", hit_points=30)
    dice.load(10, 20, 4)
    throw = roll(table.player, wren, "attack_from_behind", subject="Guard")
    accepted(table.player.post("follow_up", throw.pk))
    strike = Roll.objects.get(earned_by=throw)
    accepted(table.gm.post("land_blow", strike.pk))
    return throw, strike


@under("throw")
def test_a_voided_follow_up_can_be_rolled_again(table, ambush):
    throw, strike = ambush

    void(table, strike)

    accepted(table.player.post("follow_up", throw.pk))


@under("throw")
def test_the_follow_up_falls_with_the_roll_that_earned_it(table, ambush):
    throw, strike = ambush

    void(table, throw)

    assert fresh(strike).voided
    assert (table.campaign.targets.get().damage, fresh(throw.character).states) == (0, {})
    refusal(table.player.post("follow_up", throw.pk))


@under("wasteland")
def test_a_purchase_and_a_sale_are_reversed(table):
    kestrel = table.player.create("Kestrel", barter=100)
    radio = give(table.player, kestrel, "gear", "Radio", value=50, notes="Crackles")
    bought = roll(table.player, kestrel, "buy", subject="Rope", value=20, kind="gear")
    sold = roll(table.player, kestrel, "sell", item=radio.pk)

    void(table, bought)
    void(table, sold)

    assert (caps(kestrel), list(kestrel.items.values_list("name", "notes"))) == (100, [("Radio", "Crackles")])


@under("wasteland")
@pytest.mark.parametrize("pile", [2, 4])
def test_a_repair_gives_back_its_donor(table, pile):
    kestrel = table.player.create("Kestrel", repair=51)
    give(table.player, kestrel, "weapon", "Rifle", durability=20, quantity=pile)

    void(table, roll(table.player, kestrel, "repair"))

    assert [item.stats["durability"] for item in kestrel.items.all() for _ in range(item.quantity)] == (
        [20] * pile
    )


@under("wasteland")
def test_healing_leaves_the_patient_and_the_medicine_returns(table):
    kestrel, moss = table.player.create("Kestrel", medicine=30), table.other_player.create("Moss")
    give(table.player, kestrel, "aid", "Stimpak", heals=50)
    hurt(table.other_player, moss, 5)
    healed = roll(table.player, kestrel, "heal", subject="Moss")
    hurt(table.other_player, moss, 1)

    void(table, healed)

    assert (fresh(moss).hit_points, carried(kestrel)) == (2, ["Stimpak"])
    assert f"character-{moss.pk}" in topics(table.other_player)


@under("wasteland")
@pytest.mark.parametrize("victim", ["Moss", "Raider"])
def test_a_disarm_is_undone_and_the_round_is_back_in_the_gun(table, dice, victim):
    kestrel, moss = table.player.create("Kestrel", small_guns=90), table.other_player.create("Moss")
    gun = give(table.player, kestrel, "weapon", "Pistol", ammunition=6)
    pipe = give(table.other_player, moss, "weapon", "Pipe")
    monsters(table, "Raider", hit_points=30, shown="on")
    dice.load(1)
    shot = roll(table.player, kestrel, "attack", aim="weapon", subject=victim)
    accepted(table.gm.post("land_blow", shot.pk))
    roll(table.player, kestrel, "attack", subject="Moss")

    void(table, shot)

    assert (fresh(gun).stats["ammunition"], fresh(pipe).equipped) == (5, True)
    assert not table.campaign.targets.filter(disarmed=True).exists()


def test_a_voided_answer_is_asked_for_again_as_it_was(table):
    wren = table.thief
    ask(table, "climb", wren, visibility="blind")
    void(table, roll(table.player, wren, "climb"))
    assert "Wren still out" in read(table.gm, "table")

    accepted(table.player.post("answer_request", wren.asks.get().pk))

    assert Roll.objects.get(voided=False).visibility == "blind"


@pytest.mark.parametrize("since", ["another request", "Listen", "Clear"])
def test_it_is_asked_for_again_after_its_request_has_left_the_screen(table, since):
    wren = table.thief
    request = ask(table, "climb", wren)
    made = roll(table.player, wren, "climb")
    if since == "another request":
        ask(table, "open_locks", wren)
    else:
        tap = ("roll_for_party", "hear_noise") if since == "Listen" else ("close_request", request.pk)
        accepted(table.gm.post(*tap))
    assert f'id="request-{request.pk}"' not in table.gm.get("table").text

    void(table, made)

    assert "The GM asks Wren to roll Climb" in read(table.player, "sheet", wren.pk)
    assert f'id="request-{request.pk}"' in table.gm.get("table").text


@pytest.mark.parametrize(
    ("action", "visibility", "good", "bad"),
    [
        ("open_locks", "blind", [6, 6], [1, 1]),
        ("open_locks", "unseen", [6, 6], [1, 1]),
        ("attack", "blind", [20, 4], [1]),
        ("fall", "blind", [1], [6]),
    ],
)
def test_voiding_a_withheld_roll_tells_nothing_of_it(table, dice, action, visibility, good, bad):
    wren = table.player.create("Wren", wares=["thieves_tools", "short_bow", "arrows"])
    start(table)

    def evening(faces):
        def scene():
            dice.load(*faces)
            void(table, roll(table.gm, wren, action, visibility=visibility))

        return what_players_get(table, wren, scene)

    assert evening(good) == evening(bad)
    if visibility == "unseen":
        assert evening(good) == what_players_get(table, wren, lambda: None)


@under("throw")
def test_nothing_more_can_be_done_with_it(table, dice):
    wren = table.player.create("Wren")
    dice.load(7)
    made = roll(table.player, wren, "pickpocket")
    accepted(list_goods(table, made, POCKET))
    amendment = OpenForm(table.gm, "amend_roll", made.pk)

    void(table, made)

    for route in ("void_roll", "release_roll", "reveal_roll", "land_blow", "follow_up"):
        assert "voided" in refusal(table.gm.post(route, made.pk))
    for reply in (amendment.send(), list_goods(table, made, POCKET), choose(table.player, made, "Ledger")):
        assert "voided" in errors_in(reply)[None]
    assert "<button" not in frames(table.gm)[-1] + frames(table.player)[-1]
    assert "Waiting for you" not in read(table.gm, "table")
