from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns import deleting, seating
from campaigns.models import Campaign, DisplayLink, Role, SeatLink
from campaigns.writes import Forbidden
from play.chat import actions as talk
from tests.campaigns.routes import ROUTES, rows, table  # noqa: F401 (fixtures)
from tests.campaigns.test_access import let_through
from tests.characters.pages import accepted

# ruff: noqa: F811


def delete(table):
    accepted(table.gm.post("delete_campaign", data={"name": " the keep"}))


def bring_back(table, person):
    return person.client.post(reverse("restore_campaign", args=[table.campaign.pk])).status_code


@pytest.fixture
def links(table):
    seating.change_display(table.gm.actor, renew=True)
    seating.issue_seat_links(table.gm.actor, member_ids=[table.player.member.pk])
    every = (*table.campaign.invites.all(), DisplayLink.objects.get(), SeatLink.objects.get())
    return [each.get_absolute_url() for each in every]


def test_the_gm_must_type_its_name(table):
    assert table.gm.post("delete_campaign", data={"name": "The Cave"}).status_code == 422
    assert table.player.get("table").status_code == 200


def test_it_vanishes_for_everyone(table, rows, links):
    delete(table)

    for person in (table.gm, table.player):
        assert let_through(person.client, rows, ROUTES, [404]) == []
    assert {Client().get(link).status_code for link in links} == {404}
    assert "The Keep" not in table.player.client.get("/").text
    with pytest.raises(Forbidden):
        talk.say(table.player.actor, line="A request that was already under way")


def test_an_open_tab_says_why_it_is_shut_but_only_those_who_sat_there_hear_of_the_campaign(table):
    seating.remove_member(table.gm.actor, member_id=table.other_player.member.pk)
    delete(table)

    assert "<h1>You are signed out</h1>" in Client().get(table.gm.url("table")).text
    for person in (table.gm, table.player):
        assert "<h1>The Keep has been deleted</h1>" in person.get("table").text
        assert person.post("say").text == "The Keep has been deleted. Reload the page."
    for person in (table.outsider, table.other_player):
        assert "<h1>You have no seat at this table</h1>" in person.get("table").text
        assert "The Keep" not in person.get("table").text


def test_a_gm_brings_it_back_as_it_was(table, links):
    seating.remove_member(table.gm.actor, member_id=table.other_player.member.pk)
    delete(table)
    assert "Bring back The Keep" in table.gm.client.get("/").text

    assert bring_back(table, table.gm) == 302

    assert "has brought it back" in table.player.get("table").text
    assert table.other_player.get("table").status_code == 404
    assert {Client().get(link).status_code for link in links} == {200}


def test_nobody_else_can(table):
    former = table.seat("Fay")
    table.campaign.members.filter(pk=former.member.pk).update(role=Role.GM)
    seating.remove_member(table.gm.actor, member_id=former.member.pk)
    delete(table)

    assert {bring_back(table, person) for person in (table.player, table.outsider, former)} == {409}


def test_nor_can_a_gm_after_thirty_days(table):
    delete(table)
    long_ago = timezone.now() - timedelta(days=30, seconds=1)
    Campaign.objects.update(deleted_at=long_ago)
    table.campaign.members.update(removed_at=long_ago)

    assert not deleting.seats_that_can_restore(table.gm.user)
    assert bring_back(table, table.gm) == 409
