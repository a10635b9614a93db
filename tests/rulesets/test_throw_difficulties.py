import pytest

from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, errors_in
from tests.play.evening import name_target, roll


@pytest.fixture
def table(db, dice):
    table = Table("throw")
    name_target(table, "Fog", difficulty="-1,5")
    name_target(table, "Sentry", difficulty=2)
    return table


@pytest.fixture
def throw_of(table, dice):
    def throw_of(person, **options):
        dice.load(50)
        return roll(person, table.thief, "snipe", **options).result.details["throw"]

    assert table.thief
    return throw_of


def switch(table, route, name):
    accepted(table.gm.post(route, table.campaign.targets.get(name=name).pk))


def test_one_saved_difficulty_at_a_time_applies_to_every_throw(table, throw_of):
    switch(table, "put_in_force", "Fog")
    assert throw_of(table.player) == 35

    switch(table, "put_in_force", "Sentry")
    assert throw_of(table.player) == 70

    switch(table, "end_force", "Sentry")
    assert throw_of(table.player) == 50


def test_a_named_target_goes_over_the_one_in_force_and_the_gms_word_over_both(table, throw_of):
    switch(table, "put_in_force", "Fog")

    assert throw_of(table.player, subject="sentry") == 70
    assert throw_of(table.gm, subject="Sentry", difficulty=0) == 50


def test_a_difficulty_that_no_throw_could_use_is_not_saved(table):
    reply = OpenForm(table.gm, "edit_target").send(name="Drizzle", difficulty="0.25")

    assert "one decimal" in errors_in(reply)["difficulty"]


def test_a_difficulty_with_two_decimals_is_refused_by_its_label(table):
    reply = OpenForm(table.gm, "roll_with_options", table.thief.pk, "snipe").send(difficulty="1.25")

    assert errors_in(reply) == {"difficulty": "Difficulty: Give one decimal at most."}
