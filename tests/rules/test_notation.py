import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.dice import ListedDice, RandomDice
from rules.notation.rolling import Piece, Throw, Working, roll
from rules.notation.syntax import BadNotation, parse
from rules.resolve import resolve_lines


def rolled(text, *faces):
    dice = ListedDice(faces)
    working = roll(parse(text), dice)
    dice.finish()
    return working


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2 D 6 + 1", [3, 4], 8),
        ("２Ｄ６\u3000＋\u00a0１", [3, 4], 8),
        ("\u200bd6 – 1", [3], 2),
        ("1+d4X3", [2], 7),
        ("(1+d4)*3", [2], 9),
        ("10-d4-3", [2], 5),
        ("d8÷2", [7], 3),
        ("-d8/2", [7], -4),
        ("+2*-d4", [3], -6),
        ("d4-d6", [4, 6], -2),
        ("4dF", [1, 2, 3, 3], 1),
        ("2dFr-1", [1, 3, 2], 1),
        ("4d6 kh 3", [2, 6, 5, 1], 13),
        ("4d6k3", [2, 6, 5, 1], 13),
        ("4d6d1", [2, 6, 5, 1], 13),
        ("4d6dh1", [2, 6, 5, 1], 8),
        ("2d20kh", [4, 17], 17),
        ("2d20kl", [4, 17], 4),
        ("2d6ro1", [1, 1, 1, 5], 6),
        ("d1ro1", [1, 1], 1),
        ("d6!ro1", [1, 6, 1, 1], 7),
        ("d6!r6", [6, 6, 2], 2),
        ("2d6!kl1", [6, 1, 5], 5),
        ("2d6>=7!", [6, 1, 5], 1),
        ("3d10≥8", [8, 7, 10], 2),
        ("3d10 < = 2", [2, 3, 1], 2),
        ("3d10≤5kh2", [2, 3, 9], 1),
        ("2 - in - 6", [3], 0),
        ("5-2 in 20", [2], 4),
        ("(" * 20 + "d6" + ")" * 20, [5], 5),
        ("-" * 198 + "d6", [5], 5),
        ("d10000", [10_000], 10_000),
    ],
)
def test_an_expression_gives_its_total(text, faces, total):
    assert rolled(text, *faces).total == total


@pytest.mark.parametrize(
    ("text", "fault", "cause"),
    [
        ("2d6 3", (4, 1), "Put +"),
        ("2(d6)", (1, 1), "Put +"),
        ("", (0, 1), "Type some dice"),
        (" # sword", (0, 1), "Type some dice"),
        ("2d6+", (4, 1), "ends too soon"),
        ("2d6+*3", (4, 1), "must come before “*”"),
        ("2d", (2, 1), "how many sides"),
        ("2-in-", (5, 1), "how many sides"),
        ("d6r", (3, 1), "which face"),
        ("5d10>=", (6, 1), "which number"),
        ("4d6d", (4, 1), "how many dice to drop"),
        ("d20+5<", (6, 1), "which number"),
        ("５ｄ１０＝７", (4, 1), ">=, <=, > or <"),
        ("d20+5!", (5, 1), "straight after some dice"),
        ("d20+5>=d20", (7, 3), "The target is a number"),
        ("(d20+5>=15)*2", (6, 2), "one target, which comes last"),
        ("d20+5>3<9", (7, 1), "one target, which comes last"),
        ("2d6 Damage", (4, 6), "“Damage” is not dice notation"),
        ("d6²", (2, 1), "“²” is not dice notation"),
        ("d6\0", (2, 1), "hidden character"),
        ("d6*1.5", (4, 1), "whole numbers"),
        ("1+(d6", (2, 1), "never closed"),
        ("d6)", (2, 1), "no “(”"),
        ("  2d0", (4, 1), "at least 1 side"),
        ("2-in-0", (5, 1), "at least 1 side"),
        ("d10001", (1, 5), "10,000 sides"),
        ("600d6 + 401d4", (8, 5), "1,000"),
        ("9" * 190 + "d6", (0, 192), "1,000"),
        ("(" * 21 + "1" + ")" * 21, (20, 1), "20 levels"),
        ("d6 #" + "a" * 199, (200, 3), "200 characters"),
        ("1d1!", (3, 1), "never stop"),
        ("1d1r1", (3, 2), "never stop"),
        ("1d2r1!", (5, 1), "never stop"),
        ("1d2!r1", (4, 2), "never stop"),
        ("d6r7", (2, 2), "no face 7"),
        ("2d6kh3", (3, 3), "cannot keep 3"),
        ("1d6 d8", (4, 2), "cannot drop 8"),
        ("4d6kh3dl1", (6, 3), "only one keep or drop"),
        ("d6/(2-2)+1", (3, 5), "division by zero"),
    ],
)
def test_a_fault_is_named_and_pointed_at_before_any_die(text, fault, cause):
    with pytest.raises(BadNotation) as caught:
        parse(text)

    assert cause in str(caught.value)
    assert (caught.value.at, caught.value.length) == fault


@pytest.mark.parametrize(
    ("text", "faces", "total", "success", "chance"),
    [
        ("2d6>=9", [5, 5], 10, True, "5/18"),
        ("2d6 ≥ 9 # Reaction", [4, 4], 8, False, "5/18"),
        ("2d6<=7", [4, 3], 7, True, "7/12"),
        ("2d6>6", [4, 3], 7, True, "7/12"),
        ("2d6r1>=2", [2, 2], 4, True, "1"),
        ("2d6>=8+1", [4, 4], 8, False, "5/18"),
        ("1d20+3>=14", [11], 14, True, "1/2"),
        ("3+1d20>=14", [11], 14, True, "1/2"),
        ("1d20+3>14", [11], 14, False, "9/20"),
        ("1d20>=14", [15], 15, True, "7/20"),
        ("2d20kh1>=20", [3, 20], 20, True, "39/400"),
        ("d20+d4>=24", [20, 3], 23, False, "1/80"),
        ("(2d6)>=5", [1, 4], 5, True, "5/6"),
        ("1d100<35", [34], 34, True, "17/50"),
        ("１ｄ１００＜３５", [35], 35, False, "17/50"),
        ("4dF>-2", [1, 1, 2, 2], -2, False, "22/27"),
        ("(3d10>=8)>=2", [8, 1, 9], 2, True, "27/125"),
        ("d6!>=1", [6, 2], 8, True, "1"),
    ],
)
def test_a_total_is_compared_with_its_target(text, faces, total, success, chance):
    found = answer({"expression": text}, dice=faces)

    assert (found["total"], found["success"], found["chance"]) == (total, success, chance)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("5d10>=8", [8, 1, 10, 7, 9], 3),
        ("3d10>8", [8, 9, 10], 2),
        ("3d10<2", [1, 2, 3], 1),
        ("2d6>=6+1", [6, 6], 3),
        ("2d6!>=9", [6, 3, 5], 1),
        ("d6>=5 + d8>=5", [5, 8], 2),
        ("(d20>=14)*d8", [14, 7], 7),
        ("2-in-6", [2], 1),
    ],
)
def test_dice_that_may_each_pass_or_fail_are_counted(text, faces, total):
    assert answer({"expression": text}, dice=faces) == {"total": total, "dice": faces}


@pytest.mark.parametrize(("text", "faces"), [("100d100>=5000", [50] * 100), ("6/(d2-1)>=6", [2])])
def test_a_roll_whose_odds_cannot_be_had_is_still_compared(text, faces):
    found = answer({"expression": text}, dice=faces)

    assert (found["success"], "chance" in found) == (True, False)


def test_a_divisor_that_rolls_zero_is_pointed_at():
    with pytest.raises(BadNotation, match="division by zero") as caught:
        rolled(" 6 / (d2-1) + 1", 1)

    assert (caught.value.at, caught.value.length) == (5, 6)


def test_the_label_is_kept_as_typed():
    expression = parse(" 1D8 − 1 ＃ Rusty Axe #2 ")

    assert (expression.text, expression.label) == ("1D8 − 1", "Rusty Axe #2")


def test_the_working_shows_every_throw_and_whether_it_counts():
    working = rolled("(2D6 r1 ! kh1 - dF)*3 + 2 in 6", 6, 1, 2, 5, 1, 4)

    assert working.pieces == (
        Piece("("),
        Piece("2d6r1!kh1", (Throw(6, 6), Throw(6, 1, counts=False), Throw(6, 2), Throw(6, 5, counts=False))),
        Piece("−"),
        Piece("dF", (Throw(3, 1, shown="−"),)),
        Piece(")"),
        Piece("×"),
        Piece("3"),
        Piece("+"),
        Piece("2-in-6", (Throw(6, 4, counts=False),)),
    )
    adapter = TypeAdapter(Working)
    assert adapter.validate_json(adapter.dump_json(working)) == working


@pytest.mark.parametrize("text", ["1000d6", "500d6!", "1000d2r1", "1000d2ro1!"])
def test_the_largest_rolls_have_room_for_rerolls_and_explosions(text):
    assert roll(parse(text), RandomDice(Random(0))).total >= 500


@pytest.mark.parametrize(("text", "face", "limit"), [("d6!", 6, 1000), ("500d6r1", 1, 5000)])
def test_a_die_that_never_settles_is_stopped(text, face, limit):
    with pytest.raises(BadNotation, match=f"past {limit:,} throws"):
        rolled(text, *[face] * limit)


FRAGMENTS = [*"0126d%Fkhlro!+-*/() #<.", "d6", "2d4", "1000", ">=", "<=", "-in-"]


@settings(max_examples=1000, deadline=None)
@given(st.text(max_size=210) | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_any_text_gives_a_roll_or_a_fault_within_it(text):
    fault = None
    try:
        roll(parse(text), RandomDice(Random(0)))
    except BadNotation as error:
        fault = error

    if fault:
        assert 0 <= fault.at < fault.at + fault.length <= max(len(text), fault.at + 1) <= len(text) + 1
        assert str(fault).endswith(".")


@settings(max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(["d6", "2dF", "3", "(d4!-1)", "2 in 6", "3d8dl"]), min_size=1, max_size=6),
    st.lists(st.sampled_from(["+", "-", "x", "/", "*-"]), min_size=6, max_size=6),
)
def test_the_working_can_be_typed_again(terms, symbols):
    text = "".join(term + symbol for term, symbol in zip(terms, symbols, strict=False)) + "1"
    working = None
    with suppress(BadNotation):
        working = roll(parse(text), RandomDice(Random(0)))

    assert working or "/" in text
    if working:
        faces = [throw.face for piece in working.pieces for throw in piece.throws]
        assert rolled(" ".join(piece.text for piece in working.pieces), *faces) == working


def answer(given, **fields):
    line = json.dumps({"ruleset": "dice", "action": "roll", "given": given} | fields)
    [answered] = resolve_lines([line], RandomDice(Random(0)))
    return json.loads(answered)


def test_resolve_gives_the_label_and_faces_that_replay_the_roll():
    given = {"expression": "9d4!r1kh3 # Fireball"}
    first = answer(given)

    assert first["label"] == "Fireball"
    assert answer(given, dice=first["dice"]) == first
    assert answer({"expression": "d6"}, dice=[2]) == {"total": 2, "dice": [2]}


@pytest.mark.parametrize(
    ("given", "fields", "cause"),
    [
        ({"expression": "2d6 3"}, {}, "At character 5"),
        ({"expression": "2d6"}, {"dice": [1]}, "Too few dice"),
        ({"expression": "2d6"}, {"dice": [1, 2, 3]}, "Too many dice"),
        ({"expression": "dF"}, {"dice": [4]}, "no face 4"),
        ({"expression": "d6", "luck": 1}, {}, "Unknown key 'luck'"),
        ({}, {}, "expression"),
        ({"expression": "d6"}, {"action": "juggle"}, "no action 'juggle'"),
    ],
)
def test_resolve_names_the_cause_of_an_error(given, fields, cause):
    assert cause in answer(given, **fields)["error"]
