import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rules.catalogue import RULESETS
from rules.errors import Refused
from rules.house import files
from rules.house.editing import Faults
from tests.rules.test_house_cells import each_ruleset, edits_of, standard
from tests.rulesets.single_cases import thorough

BX = RULESETS["bx"]
SAMPLE = Path(__file__).with_name("house-rules.toml").read_text(encoding="utf-8")
HEADER = SAMPLE[: SAMPLE.index("[rules]")]

scalars = st.booleans() | st.integers(-300, 300) | st.floats() | st.text("a1é{}", max_size=3) | st.dates()
keys = st.sampled_from(["like", "1", "²", "checks", "classes", "house_2", "ranger", "low", ""])
anything = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2),
    max_leaves=4,
)


def test_the_sample_is_read_and_written_back_with_the_standard_beside_each_change():
    house = files.read(SAMPLE, BX)

    assert (house.rules.tables.thief[1].other, house.rules.tables.classes["ranger"].advance_on) == (10, 9)
    assert "other = 10 # Thief skills on 2d6: Level 1, Other skills. Standard: 11" in files.written(house)
    assert files.read(files.written(house), BX).data == house.data


def test_the_manual_shows_the_sample():
    assert SAMPLE in (Path(__file__).parents[2] / "docs/house-rules.md").read_text(encoding="utf-8")


@each_ruleset
@settings(thorough, max_examples=15)
@given(data=st.data())
def test_any_house_rules_come_back_from_their_file(ruleset, data):
    try:
        house = standard(ruleset).with_values(data.draw(edits_of(standard(ruleset))))
    except Faults:
        reject()

    assert files.read(files.written(house), house.ruleset).data == house.data


def test_names_that_toml_must_quote_come_back():
    house = files.read(SAMPLE, BX).with_class("king’s jägare", "ranger")
    house = house.with_check("house_1", house.checks["house_1"] | {"name": 'Say "\\no" # [x]'})

    assert files.read(files.written(house), BX).data == house.data


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": "Wren"}', "not a file of house rules"),
        ('[project]\nname = "x"', "not a file of Tenfoot’s"),
        (SAMPLE.replace("version = 1", "version = 2"), "only version 1"),
        (SAMPLE.replace('"bx"', '"B/X"'), "not one of these: bx"),
        (SAMPLE.replace('"bx"', '"wasteland"'), "are for “Wasteland"),
        (
            SAMPLE.replace("other = 10", "other = 1"),
            "Level 1, Other skills: Enter a whole number from 2 to 20",
        ),
        (SAMPLE.replace("other = 10", "other = ten"), "line 9"),
        (SAMPLE.replace("other = 10", "othre = 10"), "no setting “thief.1.othre”"),
        (SAMPLE.replace('like = "fighter"', ""), "which standard class"),
        (SAMPLE.replace("low = 3", "low = 4"), "A gap: nothing covers 3"),
        (SAMPLE.replace("sides = 6", "sides = 600"), "In house_1: sides: This must be 100 or less."),
        (HEADER + "shield = 2", r"belong under \[rules\]"),
        (HEADER + "a." * 500 + "a = 1", "far too long"),
        (HEADER + "rules = " + "[\n" * 5000, "damaged"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_wrong_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        files.read(text, BX)


def tables_in(table):
    yield table
    for value in table.values():
        if isinstance(value, dict):
            yield from tables_in(value)


def read_or_refuse(text):
    with suppress(Refused):
        house = files.read(text, BX)
        assert files.read(files.written(house), BX).data == house.data


@settings(thorough, max_examples=300)
@given(data=st.data())
def test_a_file_with_any_value_in_any_place_is_read_whole_or_refused(data):
    file = tomllib.loads(SAMPLE)
    table = data.draw(st.sampled_from(list(tables_in(file))))
    table[data.draw(st.sampled_from(list(table)) | keys)] = data.draw(anything)

    read_or_refuse(tomlkit.dumps(file))


@settings(thorough, max_examples=200)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 20), st.text(max_size=4))
def test_a_damaged_file_is_read_whole_or_refused(at, lost, gained):
    read_or_refuse(SAMPLE[:at] + gained + SAMPLE[at + lost :])
