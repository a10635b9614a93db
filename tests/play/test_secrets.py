"""Two evenings that differ only in a secret must look the same to everyone but the GM."""

import pytest

from play.models import Roll
from play.rolls import actions as rolls
from play.rolls.prepare import Circumstances, Ruling
from rules.errors import Refused
from tests.characters.pages import OpenForm, accepted, refusal, text
from tests.play.evening import last_card, name_target, roll, start, what_players_get


@pytest.fixture(autouse=True)
def _in_play(table):
    assert table.thief
    start(table)


@pytest.fixture
def evening(table, dice):
    def evening(character, action, faces, *, release=False, **target):
        def scene():
            name_target(table, "The mark", **target)
            dice.load(*faces)
            made = roll(table.player, character, action, subject="The mark")
            dice.faces.clear()
            if release:
                accepted(table.gm.post("release_roll", made.pk))

        return what_players_get(table, character, scene)

    return evening


def test_an_open_success_and_failure_can_be_told_apart(table, evening):
    assert evening(table.thief, "climb", [6, 6]) != evening(table.thief, "climb", [1, 2])


@pytest.mark.parametrize(
    ("action", "good", "bad", "target"),
    [
        ("find_traps", [6, 6], [1, 2], {}),
        ("move_silently", [6, 6], [1, 2, 1], {}),
        ("hide_in_shadows", [6, 6], [1, 1], {}),
        ("hear_noise", [1], [6], {}),
        ("open_locks", [6, 6], [1, 1], {"visibility": "blind"}),
        ("backstab", [20, 2], [1], {"visibility": "blind"}),
    ],
)
def test_a_blind_success_and_failure_look_the_same(table, evening, action, good, bad, target):
    assert evening(table.thief, action, good, **target) == evening(table.thief, action, bad, **target)


@pytest.mark.parametrize(
    ("action", "faces", "easy", "hard"),
    [
        ("pick_pockets", [6, 5, 6, 6], {}, {"victim_level": 9, "victim_is_thief": "on"}),
        ("backstab", [10, 2], {"armour_class": 9}, {"armour_class": -5}),
        ("move_silently", [2, 3, 1], {"listener_in_6": 0}, {"listener_in_6": 5}),
        ("find_traps", [2, 3], {"kind": "small"}, {"kind": "secret_door"}),
    ],
)
def test_a_veiled_roll_does_not_depend_on_the_gms_facts(table, evening, action, faces, easy, hard):
    one, other = (evening(table.thief, action, faces, visibility="veiled", **facts) for facts in (easy, hard))

    assert one == other


@pytest.mark.parametrize("visibility", ["blind", "veiled", "open"])
def test_a_search_that_could_never_work_looks_like_any_that_failed(table, evening, visibility):
    brand = table.player.create("Brand", "fighter")
    how = {"visibility": visibility, "release": visibility != "open"}

    futile, failed = (evening(brand, "find_traps", [6], kind=kind, **how) for kind in ("small", "large"))

    assert futile == failed


def test_an_unseen_roll_leaves_no_trace_even_when_amended(table, dice):
    def scene():
        dice.load(1, 1)
        made = roll(table.gm, table.thief, "open_locks", visibility="unseen")
        OpenForm(table.gm, "amend_roll", made.pk).save(hidden_modifier=2)
        assert "A pick snaps" in last_card(table.gm)

    assert what_players_get(table, table.thief, scene) == what_players_get(table, table.thief, lambda: None)


def test_players_cannot_tell_that_a_withheld_roll_was_amended(table):
    made = roll(table.player, table.thief, "pick_pockets")

    def scene():
        OpenForm(table.gm, "amend_roll", made.pk).save(victim_level=7, hidden_modifier=-2)

    assert what_players_get(table, table.thief, scene) == what_players_get(table, table.thief, lambda: None)


def test_a_hidden_target_and_the_gms_log_leave_no_trace(table):
    def scene():
        name_target(table, "The spy", shown="", victim_level=5)
        OpenForm(table.gm, "edit_gm_log", 1).save(gm_log="The abbot did it")
        assert "The abbot did it" in table.gm.get("session", 1).text

    assert what_players_get(table, table.thief, scene) == what_players_get(table, table.thief, lambda: None)


def test_a_veiled_rolls_dice_go_to_its_player_alone(table, dice):
    dice.load(6, 5)

    roll(table.player, table.thief, "pick_pockets")

    assert "Total 12 + ? needs 11+ The GM will say" in last_card(table.player)
    assert "Total" not in last_card(table.other_player) + last_card(table.spectator)
    assert "Lifted" in last_card(table.gm)


def test_a_players_form_cannot_set_the_gms_facts_or_who_sees(table):
    forged = {"victim_level": 3, "hidden_modifier": 9, "visibility": "open"}

    made = roll(table.player, table.thief, "pick_pockets", **forged)

    assert (made.secrets, made.hidden_modifier, made.visibility) == (None, 0, "veiled")
    for route in ("amend_roll", "release_roll", "reveal_roll"):
        refusal(table.player.post(route, made.pk), 403)


@pytest.mark.parametrize(
    "said",
    [
        {"ruling": Ruling(modifier=1)},
        {"circumstances": Circumstances(facts={"victim_level": 0})},
        {"circumstances": Circumstances(facts={"level": 14})},
    ],
)
def test_the_change_itself_refuses_facts_that_are_not_the_players(table, said):
    with pytest.raises(Refused, match=r"Only a GM|not yours to say"):
        rolls.make_roll(table.player.actor, character_id=table.thief.pk, action_id="pick_pockets", **said)

    assert not Roll.objects.exists()


def test_a_players_odds_use_only_what_they_know(table):
    name_target(table, "The fence", victim_level=2)

    def odds(person):
        return text(person.post("roll_odds", table.thief.pk, "pick_pockets", data={"subject": "The fence"}))

    assert "17% 1/6" in odds(table.player)
    assert "3% 1/36" in odds(table.gm)

    roll(table.player, table.thief, "pick_pockets", subject="The fence")
    assert "17% chance" in last_card(table.player)
    assert "3% chance" in last_card(table.gm)


def test_a_released_outcome_that_turned_on_the_gms_facts_comes_without_a_chance(table):
    name_target(table, "The fence", victim_level=2)
    made = roll(table.player, table.thief, "pick_pockets", subject="The fence")

    accepted(table.gm.post("release_roll", made.pk))

    assert "chance" not in last_card(table.player)
    assert "3% chance" in last_card(table.gm)


@pytest.mark.parametrize("modifier", [6, -6])
def test_the_die_of_a_veiled_listen_does_not_tell_a_hidden_modifier(table, dice, modifier):
    def listening(**hidden):
        dice.load(3)
        roll(table.gm, table.thief, "hear_noise", visibility="veiled", **hidden)
        dice.faces.clear()

    helped = what_players_get(table, table.thief, lambda: listening(hidden_modifier=modifier))

    assert helped == what_players_get(table, table.thief, listening)
