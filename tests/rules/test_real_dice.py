import pytest

from rules.errors import Refused
from rules.real_dice import read_faces


def faces(typed, *sides, at_least=1):
    return [die.face for die in read_faces(typed, sides, at_least=at_least)]


@pytest.mark.parametrize(
    ("typed", "face"),
    [
        *((typed, 100) for typed in ("00 0", "0 00", "00, 0", "0 0", "00", "100")),
        *((typed, 7) for typed in ("00 7", "7 00", "00+7", "0 7", "07", "7")),
        *((typed, 47) for typed in ("40 7", "7 40", "4 7", "47", "４７")),
        ("10 0", 10),
        ("90 0", 90),
    ],
)
def test_percentile_dice_are_read_as_they_lie(typed, face):
    assert faces(typed, 100) == [face]


@pytest.mark.parametrize("typed", ["3 4", "3,4", " 3 + 4 ", "3/4", "3 & 4", "3;\t4,", "３　４"])
def test_faces_may_be_parted_in_any_usual_way(typed):
    assert faces(typed, 6, 6, at_least=2) == [3, 4]


def test_a_d10_that_shows_0_is_10():
    assert faces("15 0", 20, 10) == [15, 10]


def test_dice_that_may_not_be_needed_can_be_left_to_the_server():
    assert faces("15", 20, 8) == [15]


@pytest.mark.parametrize(
    ("typed", "read"), [("00 7", [7]), ("00 0", [100]), ("95, 3", [95, 3]), ("90 5, 3", [95, 3])]
)
def test_a_comma_parts_percentile_dice_from_the_next(typed, read):
    assert faces(typed, 100, 4) == read


@pytest.mark.parametrize(
    ("typed", "sides", "read"),
    [
        ("81 4", (100, 4), [81, 4]),
        ("100 1", (100, 4), [100, 1]),
        ("80 1 4", (100, 4), [81, 4]),
        ("40 7", (100, 4), [47]),
        ("00 3", (100, 4), [3]),
        ("47 82", (100, 100), [47, 82]),
        ("40 7 80 2", (100, 100), [47, 82]),
    ],
)
def test_no_comma_is_needed_where_the_numbers_can_be_read_only_one_way(typed, sides, read):
    assert faces(typed, *sides) == read


@pytest.mark.parametrize(
    ("typed", "sides", "cause"),
    [
        ("7", (6, 6), "not their total"),
        ("3 4 5", (6, 6), "too many"),
        ("3 7", (6, 6), "A d6 has no face 7"),
        ("0 3", (6, 6), "A d6 has no face 0"),
        *((typed, (6, 6), "only the faces") for typed in ("", ",", "3 -4", "3.4", "2d6", "3 ٤", "1" * 400)),
        ("101", (100,), "no face 101"),
        ("0", (100,), "no face 0"),
        ("45 7", (100,), "as 40 and 7"),
        ("40 10", (100,), "as 40 and 7"),
        ("40 7 1", (100,), "too many"),
        ("40 3", (100, 4), "one throw or two"),
        ("81 5", (100, 4), "A d4 has no face 5"),
        ("81 4 2", (100, 4), "too many"),
        ("40, 1 2", (100, 4), "too many numbers for a d4"),
    ],
)
def test_what_cannot_be_those_dice_is_refused_beside_the_field(typed, sides, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        faces(typed, *sides, at_least=sides.count(sides[0]))

    assert refusal.value.field == "faces"
