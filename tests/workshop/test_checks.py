from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from play.models import Roll
from rules.catalogue import RULESETS
from rules.odds import odds_of
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, fresh, read, refusal
from tests.play.evening import ask, last_card, roll
from tests.rules.test_house_cells import standard
from tests.rulesets.single_cases import thorough
from tests.workshop.pages import FORAGE, add_check, faults_in, preview


@pytest.mark.parametrize(
    ("faces", "told"),
    [
        ((3, 4), "Nothing"),
        ((4, 4), "Roots"),
        ((5, 5), "Roots"),
        ((5, 6), "A feast Ash brings back <venison> and {mushrooms}."),
    ],
)
def test_a_check_is_graded_in_the_gms_words(table, dice, faces, told):
    ash, forage = table.player.create("Ash", wis=13), add_check(table)
    dice.load(*faces)

    roll(table.player, ash, forage)

    assert "+1 Wisdom" in last_card(table.other_player)
    assert told in last_card(table.other_player)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_is_on_sheets_in_requests_and_in_the_reference(db, dice, ruleset):
    table = Table(ruleset)
    ash, forage = table.player.create("Ash"), add_check(table, FORAGE | {"ability": ""})

    assert "Forage 2d6, needs 9 28%" in read(table.player, "sheet", ash.pk)
    assert "From level 1 4 Target 9 7" in read(table.player, "rules")
    assert "−1 or worse Nothing 0 to +2 Roots +3 or better A feast" in read(table.player, "rules")
    assert "Forage" in read(table.gm, "ask_for_roll")
    accepted(table.player.post("answer_request", ask(table, forage, ash).asks.get().pk))
    assert Roll.objects.get().action == forage


def test_targets_are_offered_up_to_the_highest_level_of_any_class(table):
    form = read(table.gm, "edit_check")

    assert "Level 14" in form
    assert "Level 15" not in form


def test_its_target_follows_the_level_and_it_may_be_kept_to_a_class(table):
    veteran, brand = table.player.create("Ash", level=5), table.fighter
    forage = add_check(table, FORAGE | {"only_for": ["thief"]})

    assert "Forage 2d6, needs 7" in read(table.player, "sheet", veteran.pk)
    assert "Forage" not in read(table.other_player, "sheet", brand.pk)
    assert "only for" in refusal(table.other_player.post("roll", brand.pk, forage))


@pytest.mark.parametrize(("face", "outcome"), [(11, "A feast"), (14, "Roots"), (15, "Nothing")])
def test_it_may_be_rolled_under_a_whole_score(table, dice, face, outcome):
    ash = table.player.create("Ash", wis=14)
    under = {"dice": "d20", "roll_under": True, "whole_score": "on", "targets.1": 0, "targets.4": ""}
    forage = add_check(table, FORAGE | under)
    dice.load(face)

    roll(table.player, ash, forage)

    assert outcome in last_card(table.player)


@pytest.mark.parametrize(
    ("cell", "typed", "fault"),
    [
        ("grades.3.low", 4, "A gap: nothing covers 3, after “Roots”."),
        ("grades.3.low", 2, "This overlaps “Roots”."),
        ("grades.3.high", 9, "A gap: nothing covers more than this."),
        ("grades.3.headline", "", "Give this outcome a name."),
        ("targets.1", "", "Level 1 needs a target."),
        ("targets.4", 70, "2d6 cannot come near that."),
        ("dice", "2d6+1", "Give plain dice"),
        ("name", "open locks", "There is a roll of that name already."),
    ],
)
def test_a_gap_an_overlap_or_an_impossible_value_is_refused_at_its_cell(table, cell, typed, fault):
    faults = faults_in(OpenForm(table.gm, "edit_check").send(**FORAGE | {cell: typed}))

    assert list(faults) == [cell]
    assert faults[cell].startswith(fault)


def test_its_preview_charts_each_outcome(table):
    assert "Nothing 72.2% Roots 25% A feast 2.8%" in preview(OpenForm(table.gm, "edit_check"), FORAGE)


def test_its_preview_follows_an_outcome_that_has_moved_to_another_row(table):
    form = OpenForm(table.gm, "edit_check", add_check(table))

    shown = preview(form, {"grades.1.headline": "Roots", "grades.2.headline": "Nothing"})

    assert "Roots 72.2% 25% Nothing 25% 72.2%" in shown


def test_a_withheld_roll_outlives_its_check_and_a_new_check_does_not_take_its_place(table, dice):
    wren, forage = table.thief, add_check(table, FORAGE | {"visibility": "blind"})
    dice.load(6, 6)
    made = roll(table.player, wren, forage)
    ask(table, forage, wren)

    accepted(table.gm.post("remove_check", forage))
    assert add_check(table, FORAGE | {"name": "Carouse", "grades.3.headline": "A riot"}) != forage
    accepted(table.gm.post("reveal_roll", made.pk))

    assert "A feast" in last_card(table.player)
    assert "Forage" not in read(table.player, "sheet", wren.pk)
    assert not fresh(table.campaign).requests.exists()


@thorough
@given(
    st.integers(1, 3),
    st.integers(2, 8),
    st.integers(-5, 12),
    st.booleans(),
    st.booleans(),
    st.integers(3, 18),
)
def test_its_odds_are_those_of_throwing_every_face(dice, sides, target, under, whole, score):
    grades = {
        "1": {"high": -3, "headline": "Ruin", "tone": "dire"},
        "2": {"low": -2, "high": 1, "headline": "Barely", "tone": "mixed"},
        "3": {"low": 2, "headline": "Well", "tone": "good"},
    }
    check = {"name": "Dare", "dice": dice, "sides": sides, "targets": {"1": target}, "grades": grades}
    how = {"roll_under": under, "ability": "wis", "whole_score": whole}
    rules = standard("bx").with_check(None, check | how).rules
    action = rules.action("house_1")
    facts = action.facts.read({"score": score, "modifier": 1})

    quick, slow = (
        action.odds(facts, rules.tables),
        odds_of(partial(action.resolve, facts, rules.tables), None),
    )

    assert (quick.success, quick.outcomes) == (slow.success, slow.outcomes)
