"""A player types the faces of their own dice."""

import pytest

from play.models import Roll
from play.rolls.resolution import prospect_of
from play.rolls.skills import offered_to
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in, fresh, refusal
from tests.play.demos import Always
from tests.play.evening import ask, last_card, name_target, night, roll, start, what_players_get


@pytest.fixture
def table(db, dice):
    return Table(real_dice=True)


def typed(person, character, action, faces, **options):
    return OpenForm(person, "roll_with_options", character.pk, action).send(faces=faces, **options)


def faces_of(made):
    return [die.face for check in made.result.checks for die in check.dice]


def test_the_same_rules_resolve_them_and_the_card_says_so(table):
    roll(table.player, table.thief, "open_locks", faces="1 1")

    assert "A pick snaps" in last_card(table.spectator)
    assert "Real dice, typed in: 2d6" in last_card(table.spectator)


def test_the_server_rolls_whatever_is_not_typed(table, dice):
    brand = table.player.create("Brand", "fighter", wares=["sword"])
    dice.load(7)

    assert faces_of(roll(table.player, brand, "attack", faces="20")) == [20, 7]
    assert faces_of(roll(table.player, brand, "attack", faces="20 3")) == [20, 3]


@pytest.mark.parametrize("faces", ["7", "3 7", "0 1", "1 2 3", "three", "-1 2"])
def test_faces_that_the_dice_cannot_show_are_refused(table, faces):
    assert "faces" in errors_in(typed(table.player, table.thief, "open_locks", faces))
    assert not Roll.objects.exists()


@pytest.mark.parametrize(("faces", "face"), [("00 0", 100), ("00 7", 7), ("40 7", 47), ("47", 47)])
def test_percentile_dice_are_read_as_they_lie(db, dice, faces, face):
    table = Table("bfrpg", real_dice=True)

    assert faces_of(roll(table.player, table.thief, "open_locks", pace="hurried", faces=faces)) == [face]


def test_a_climb_takes_its_d100_and_the_height_of_the_fall_with_no_comma(db, dice):
    table = Table("bfrpg", real_dice=True)

    assert faces_of(roll(table.player, table.thief, "climb", pace="hurried", faces="81 4")) == [81, 4]


def test_they_count_only_where_the_gm_allows_it(db, dice):
    table = Table()
    wren = table.thief
    assert "faces" not in OpenForm(table.player, "roll_with_options", wren.pk, "climb").values
    ask(table, "climb", wren)

    reply = OpenForm(table.player, "answer_with_dice", wren.asks.get().pk).send(faces="6 6")
    dice.load(1, 2)

    assert "the server rolls" in errors_in(reply)["faces"]
    assert faces_of(roll(table.player, wren, "climb", faces="6 6")) == [1, 2]


@pytest.mark.parametrize("visibility", ["open", "veiled", "blind"])
def test_a_request_takes_them_unless_it_is_blind(table, visibility):
    wren = table.thief
    ask(table, "climb", wren, visibility=visibility)
    offered = "Type in the dice" in last_card(table.player)

    reply = OpenForm(table.player, "answer_with_dice", wren.asks.get().pk).send(faces="6 6")

    assert (offered, reply.status_code) == ((False, 422) if visibility == "blind" else (True, 204))


def test_a_roll_that_something_makes_blind_takes_none(table):
    wren = table.thief
    name_target(table, "The vault", visibility="blind")

    assert "faces" in errors_in(typed(table.player, wren, "open_locks", "6 6", subject="The vault"))
    assert "faces" in errors_in(typed(table.gm, wren, "open_locks", "6 6", visibility="unseen"))
    assert not roll(table.player, wren, "hear_noise", faces="1").typed


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg", "throw", "wasteland"])
def test_no_secret_check_ever_takes_a_typed_die(db, monkeypatch, ruleset):
    table = Table(ruleset, real_dice=True)
    hero = table.player.create("Wren", wares=[] if ruleset == "wasteland" else ["thieves_tools", "dagger"])
    monkeypatch.setattr("campaigns.writes.DICE", Always(min))
    tried = 0

    for action in (each for each in offered_to(table.gm.member) if not each.dice_free):
        form = OpenForm(table.gm, "roll_with_options", hero.pk, action.id)
        form.values |= {"visibility": "veiled"} | dict.fromkeys({"victim_is_thief"} & {*form.values}, "on")
        if form.send().status_code != 204:
            continue
        fullest = prospect_of(Roll.objects.latest("number"), with_secrets=False).fullest
        for pick in (max, min) if fullest.own_check else ():
            form.save(faces=", ".join(str(pick(2, die.sides)) for die in fullest.own_dice))
            secret = [each for each in Roll.objects.latest("number").result.checks if each.secret]
            assert {die.face for check in secret for die in check.dice} <= {1}, action.id
            tried += 1

    assert tried > 10


@pytest.mark.parametrize(
    ("action", "faces", "easy", "hard"),
    [
        ("pick_pockets", "6 6", {}, {"victim_level": 9, "victim_is_thief": "on"}),
        ("pick_pockets", "6 6 1 1", {}, {"victim_is_thief": "on"}),
        ("backstab", "10 2", {"armour_class": 9}, {"armour_class": -5}),
        ("backstab", "10 9", {"armour_class": 9}, {"armour_class": -5}),
    ],
)
def test_neither_the_reply_nor_the_card_depends_on_a_secret(table, action, faces, easy, hard):
    wren, replies = table.thief, []
    start(table)

    def evening(facts):
        def scene():
            name_target(table, "The mark", visibility="veiled", **facts)
            reply = typed(table.player, wren, action, faces, subject="The mark")
            replies.append(reply.status_code == 204 or errors_in(reply))

        return what_players_get(table, wren, scene)

    assert evening(easy) == evening(hard)
    assert replies[0] == replies[1]


@pytest.mark.parametrize("allowed", [True, False])
def test_a_player_types_their_own_roll_to_advance_where_that_is_allowed(db, dice, allowed):
    table = Table(real_dice=allowed)
    wren = table.thief
    owed = night(table, wren)
    assert (table.player.url("type_in_advancement", owed.pk) in table.player.get("table").text) == allowed
    refusal(table.other_player.get("type_in_advancement", owed.pk), 403)
    if not allowed:
        refusal(table.player.post("type_in_advancement", owed.pk), 403)
        return
    names = list(table.player.get("type_in_advancement", owed.pk).context["form"].fields)

    assert errors_in(table.player.post("type_in_advancement", owed.pk, data=dict.fromkeys(names, 7)))
    accepted(table.player.post("type_in_advancement", owed.pk, data=dict.fromkeys(names, 6)))

    assert (fresh(wren).level, fresh(owed).typed_in) == (2, True)
    assert "real dice" in last_card(table.spectator).lower()
