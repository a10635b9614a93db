import json
from random import Random

import pytest

from rules.dice import Die, KeptDice, ListedDice, RandomDice
from rules.resolve import resolve_lines


def answers(*lines):
    return [json.loads(answer) for answer in resolve_lines(lines, RandomDice(Random(0)))]


def case(**fields):
    return json.dumps({"ruleset": "bx", "action": "open_locks"} | fields)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "This is not JSON"),
        ("[]", "object"),
        ('{"ruleset": "bx"}', "action"),
        (case(ruleset="gurps"), "Unknown ruleset 'gurps'. Choose from: bx, bfrpg, throw, wasteland, dice."),
        (case(action="juggle"), "no action 'juggle'"),
        (case(faces=[1, 2]), "Unknown key 'faces'"),
        (case(given={"luck": 3}), "Unknown key 'luck'"),
        (case(given={"dexterity": 18}), "Unknown key 'dexterity'"),
        (case(given={"dex": 19}), "dex: This must be 18 or less."),
        (case(given={"lock_size": "vast"}), "lock_size: This must be 'small', 'medium' or 'large'."),
        (case(dice="3 4"), "dice: This must be a list."),
        (case(given={"level": True}), "level: This must be a whole number."),
        (case(given={"level": 15}), "top level for the thief class is 14"),
        (case(given={"class": "bard"}), "Unknown class 'bard'"),
        (case(given={"class": "fighter"}), "Only a thief"),
        (case(given={"picks": 0}), "No picks"),
        (case(dice=[3]), "Too few dice"),
        (case(dice=[3, 3, 3]), "Too many dice"),
        (case(dice=[3, 7]), "A d6 has no face 7"),
        (case(action="find_traps", given={"class": "dwarf"}), "Only a thief can find a small trap"),
        (case(action="advance", given={"xp": 0.3}), "multiple of 0.25"),
        (case(action="advance", given={"xp": 1.75, "spend": True}, dice=[4, 4]), "Short by 2"),
    ],
)
def test_an_error_names_its_cause(line, cause):
    [answer] = answers(line)

    assert cause in answer["error"]


def test_a_bad_line_does_not_stop_the_next():
    bad, good = answers("nonsense", "\n", case(dice=[6, 6]))

    assert "error" in bad
    assert good["outcome"] == "opened"


def test_a_case_without_dice_is_rolled_and_its_faces_replay_it():
    [rolled] = answers(case())

    assert answers(case(dice=rolled["dice"])) == [rolled]


def test_kept_dice_come_back_and_only_new_ones_are_rolled():
    dice = KeptDice([Die(20, 17), Die(4, 3)], ListedDice([5]))

    assert [dice.roll(20), dice.roll(6)] == [Die(20, 17), Die(6, 5)]
    assert dice.kept == [Die(20, 17), Die(4, 3), Die(6, 5)]
