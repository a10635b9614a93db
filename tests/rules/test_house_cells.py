"""Whatever the workshop accepts can be played, and whatever it refuses is refused at a cell."""

import re
from dataclasses import replace
from fnmatch import fnmatch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from play.rolls.skills import skills_on
from rules.catalogue import RULESETS
from rules.house.editing import Faults, HouseRules
from tests.conftest import LoadedDice
from tests.rulesets.single_cases import thorough

# The classic ones set the scale by which other cells are checked, and the wasteland never reads its own.
FIXED = {
    **dict.fromkeys(["bx", "bfrpg", "throw"], ("unarmoured", "turning.dice", "turning.sides")),
    "wasteland": ("aims.weapon.damage", "awards.*", "retainer_counts_as"),
}
each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def standard(ruleset):
    return HouseRules.of(RULESETS[ruleset], {})


def numbers_in(data, path=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from numbers_in(value, (*path, str(key)))
    elif re.fullmatch(r"-?[\d./]+", str(data)):
        yield path


def allowed_in(cell):
    if cell.kind == "flag":
        return st.booleans()
    options = st.sampled_from(list(cell.options)) if cell.options else st.nothing()
    if cell.kind == "some":
        return st.lists(options, min_size=cell.low, max_size=cell.high, unique=True)
    if cell.kind == "one":
        return options
    return options | st.sampled_from([cell.low, cell.high]) | st.integers(cell.low, cell.high)


@st.composite
def edits_of(draw, house, values=allowed_in):
    """A panel comes first, or the thousands of cells in the classes' levels would crowd out the rest."""
    edits = {}
    for panel_id in draw(st.lists(st.sampled_from(list(house.panels)), min_size=1, max_size=4)):
        cells = {cell.path: cell for _, cell in house.panels[panel_id].cells()}
        for path in draw(st.lists(st.sampled_from(list(cells)), min_size=1, max_size=4)):
            edits[path] = draw(values(cells[path]))
    return edits


def play_everything(rules):
    """Gives the actions that were rolled."""
    dice, rolled = LoadedDice(), set()
    assert rules.chapters()
    for novice in rules.specimens():
        for sheet in (novice, replace(novice, level=rules.top_level(novice))):
            assert rules.figures(sheet)
            for skill in skills_on(rules, sheet, rules.skills):
                assert 0 <= skill.usual.chance <= 1
                if not skill.usual.obstacle:
                    action = skill.action
                    chosen = {action.for_each: skill.item.id} if skill.item else {}
                    facts = action.facts.read(action.facts_for(sheet, chosen))
                    assert action.words.of(action.resolve(facts, rules.tables, dice), "Wren").headline
                    rolled.add(action.id)
    return rolled


@each_ruleset
def test_every_number_in_the_tables_is_on_a_panel(ruleset):
    house = standard(ruleset)

    unreachable = [
        ".".join(path)
        for path in numbers_in(house.rules.tables.model_dump(mode="json"))
        if path not in house.cells and path[:-1] not in house.cells
    ]

    assert [path for path in unreachable if not any(fnmatch(path, each) for each in FIXED[ruleset])] == []


@each_ruleset
def test_every_standard_value_is_one_that_its_cell_allows(ruleset):
    house = standard(ruleset)

    assert [path for path, value in house.values.items() if house.cells[path].fault(value)] == []
    assert house.with_values(house.values).data == {}


@each_ruleset
@settings(thorough, max_examples=20)
@given(data=st.data())
def test_an_edit_leaves_every_action_rollable_or_is_refused_at_a_cell(ruleset, data):
    house = standard(ruleset)
    edits = data.draw(edits_of(house))
    faults = {}

    try:
        edited = house.with_values(edits)
    except Faults as refusal:
        faults = refusal.faults
    else:
        assert {path: edited.values[path] for path in edits} == edits
        assert play_everything(edited.rules)

    assert faults.keys() <= edits.keys()


@each_ruleset
@pytest.mark.parametrize("end", ["low", "high"])
def test_every_free_number_at_the_end_of_its_range_can_be_played(ruleset, end):
    house = standard(ruleset)
    chained = {path for panel in house.panels.values() for chain in panel.chains for path in chain.paths}
    numbers = (cell for cell in house.cells.values() if cell.kind in ("whole", "decimal"))

    edited = house.with_values(
        {cell.path: getattr(cell, end) for cell in numbers if cell.path not in chained}
    )

    # A race with no chance of keeping still does not get the roll.
    assert play_everything(edited.rules) >= play_everything(house.rules) - {"keep_still"}


def forbidden_in(cell):
    wrong = [None, "easy", {"a": 1}, float("nan"), 0.125, [None], cell.low - 1, cell.high + 1]
    return st.sampled_from(wrong if cell.kind == "flag" else [*wrong, True])


@each_ruleset
@thorough
@given(data=st.data())
def test_a_value_that_a_cell_does_not_allow_is_refused_at_that_cell(ruleset, data):
    house = standard(ruleset)
    edits = data.draw(edits_of(house, forbidden_in))

    with pytest.raises(Faults) as refusal:
        house.with_values(edits)

    assert refusal.value.faults.keys() == edits.keys()


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg", "throw"])
def test_a_class_added_from_any_other_plays_as_that_one_does(ruleset):
    house = standard(ruleset)
    originals = house.rules.class_names
    for name in originals:
        house = house.with_class(f"new {name}", name)

    chances = {
        sheet.traits["class"]: [
            (skill.action.id, skill.usual.chance)
            for skill in skills_on(house.rules, sheet, house.rules.skills)
        ]
        for sheet in house.rules.specimens()
    }

    assert [chances[f"new {name}"] for name in originals] == [chances[name] for name in originals]
