from datetime import date

import pytest

from campaigns.edits import Conflict, Edits
from play.sessions import actions as sessions
from tests.campaigns.steps import edit_seat, opened, rename_campaign


def test_only_the_fields_that_were_changed_are_written():
    edits = Edits.over({"name": "Wren", "gold": 5}, name="Wren", gold=7)

    assert edits.against({"name": "Robin", "gold": 5}) == {"gold": 7}


def test_two_people_who_type_the_same_do_not_conflict():
    assert Edits.over({"gold": 5}, gold=7).against({"gold": 7}) == {}


def test_a_field_that_both_changed_is_a_conflict():
    with pytest.raises(Conflict) as raised:
        Edits.over({"gold": 5}, gold=7).against({"gold": 6})

    assert (raised.value.field, raised.value.current) == ("gold", 6)


@pytest.mark.parametrize("blank", [None, "", False])
def test_a_field_left_blank_is_unchanged_but_zero_is_a_value(blank):
    assert Edits.over({}, gold=blank).against({"gold": 6}) == {}
    assert Edits.over({"gold": blank}, gold=0).against({"gold": blank}) == {"gold": 0}


def test_a_conflict_shows_their_value_keeps_what_was_typed_and_saves_on_the_second_asking(table):
    older = opened(table.gm, "rename_campaign")
    rename_campaign(table, "The Tomb")

    response = table.gm.post("rename_campaign", data=older | {"name": "The Caves"})

    form = response.context["form"]
    assert response.status_code == 422
    assert form.errors["name"][0].endswith("which is: The Tomb")
    assert 'value="The Caves"' in response.text
    assert table.gm.get("table").context["campaign"].name == "The Tomb"

    table.gm.post("rename_campaign", data={field.name: field.value() for field in form})
    assert table.gm.get("table").context["campaign"].name == "The Caves"


def test_a_third_edit_is_not_overwritten_by_the_second_asking(table):
    older = opened(table.gm, "rename_campaign")
    rename_campaign(table, "The Tomb")
    form = table.gm.post("rename_campaign", data=older | {"name": "The Caves"}).context["form"]
    rename_campaign(table, "The Isle")

    response = table.gm.post("rename_campaign", data={field.name: field.value() for field in form})

    assert "which is: The Isle" in response.text


def test_a_conflict_over_a_choice_names_it_in_words_and_saves_no_part_of_the_form(table):
    pk = table.player.member.pk
    older = opened(table.gm, "edit_member", pk)
    edit_seat(table.gm, table.player, role="spectator")

    response = table.gm.post("edit_member", pk, data=older | {"name": "Paolo", "role": "gm"})

    assert "which is: Spectator" in response.text
    assert table.player.get("table").context["seat"].name == "Paul"


def test_a_form_that_does_not_say_what_it_saw_changes_nothing(table):
    assert "out of date" in table.gm.post("rename_campaign", data={"name": "The Tomb"}).text
    assert table.gm.get("table").context["campaign"].name == "The Keep"


def test_a_browsers_line_endings_are_not_an_edit(table):
    sessions.start_session(table.gm.actor, played_on=date(2026, 1, 1))
    table.gm.post("edit_log", 1, data=opened(table.gm, "edit_log", 1) | {"log": "One\r\nTwo"})
    older = opened(table.gm, "edit_log", 1)
    table.gm.post("edit_log", 1, data=older | {"log": "Three"})

    assert table.gm.post("edit_log", 1, data=older | {"log": "One\r\nTwo"}).status_code == 204
    assert table.campaign.sessions.get().log == "Three"
