"""A player who was removed, and joins again."""

import pytest

from campaigns import seating
from tests.cast import Person
from tests.characters.pages import accepted, fresh, read, refusal


@pytest.fixture
def wren(table):
    wren = table.thief
    accepted(table.gm.post("remove_member", table.player.member.pk))
    return wren


def test_the_gm_is_offered_to_give_back_their_characters(table, wren):
    assert "Give back" not in read(table.gm, "people")
    paul, mole = table.seat("paul"), table.other_player.create("Mole")

    for page in ("people", "table"):
        assert "still has Wren . Give back to paul" in read(table.gm, page)
        assert "Give back" not in read(paul, page)
    refusal(paul.post("roll", wren.pk, "hear_noise"), 403)
    accepted(table.gm.post("give_back", paul.member.pk))

    accepted(paul.post("roll", wren.pk, "hear_noise"))
    assert "Give back" not in read(table.gm, "people")
    assert fresh(mole).player == table.other_player.member


def test_their_account_counts_for_more_than_a_name(table, wren):
    namesake, invite = table.seat("Paul"), table.campaign.invites.get(role="player")
    seat = seating.join(invite=invite, name="Paulo", user=table.player.user)

    refusal(table.gm.post("give_back", namesake.member.pk))
    accepted(table.gm.post("give_back", seat.pk))

    accepted(Person(table.campaign, seat.user, seat).post("roll", wren.pk, "hear_noise"))


def test_a_former_seat_is_marked_and_cannot_be_whispered_to(table, wren):
    table.seat("Paul")

    assert "Paul (left)" in read(table.gm, "sheet", wren.pk)
    assert "Paul Paul (left)" in read(table.gm, "edit_identity", wren.pk)
    assert table.gm.url("whisper", table.player.member.pk) not in table.gm.get("campaign").text
