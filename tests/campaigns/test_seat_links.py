import re

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns import seating
from campaigns.models import SeatLink
from tests.campaigns.steps import edit_seat, seat_link
from tests.cast import PASSWORD


def test_a_link_moves_the_seat_and_its_characters_to_a_new_phone(client, table):
    thief = table.thief

    response = client.post(seat_link(table, table.player), follow=True)

    assert (response.context["seat"], response.context["character"]) == (table.player.member, thief)
    assert table.player.get("table").status_code == 404


def test_a_link_hands_over_neither_the_account_nor_its_other_campaigns(client, table):
    elsewhere = seating.found_campaign(user=table.player.user, name="Elsewhere", ruleset="bx").campaign

    client.post(seat_link(table, table.player))

    assert get_user(client).is_guest
    assert get_user(client) != table.player.user
    assert client.get(elsewhere.get_absolute_url()).status_code == 404
    assert table.player.client.get(elsewhere.get_absolute_url(), follow=True).status_code == 200


def test_someone_signed_in_takes_the_seat_into_their_own_account(table):
    table.outsider.client.post(seat_link(table, table.player))

    assert table.outsider.user.seats.get() == table.player.member


def test_a_link_survives_a_preview_and_then_works_once(client, table):
    link = seat_link(table, table.player)

    assert "Are you Paul?" in Client().get(link).text
    assert table.player.get("table").status_code == 200
    assert client.post(link).status_code == 302
    assert Client().post(link).status_code == 404


def test_a_link_runs_out_after_a_day(client, table, monkeypatch):
    link = seat_link(table, table.player)
    tomorrow = timezone.now() + seating.SEAT_LINK_LIFE
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)

    assert client.post(link).status_code == 404
    assert link not in table.gm.get("seat_links").text


def test_a_gm_who_tries_the_link_keeps_their_seat_and_does_not_use_it_up(client, table):
    link = seat_link(table, table.player)

    assert "already holds" in table.gm.client.post(link).text
    assert table.gm.get("table").context["seat"].is_gm
    assert client.post(link).status_code == 302


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda table: seat_link(table, table.player), id="replaced"),
        pytest.param(lambda table: table.gm.post("cancel_seat_links"), id="cancelled"),
        pytest.param(lambda table: table.gm.post("remove_member", table.player.member.pk), id="removed"),
        pytest.param(lambda table: edit_seat(table.gm, table.player, role="gm"), id="promoted"),
    ],
)
def test_a_link_stops_working_once(client, table, change):
    link = seat_link(table, table.player)

    change(table)

    assert client.post(link).status_code == 404


@pytest.mark.parametrize(
    "depose",
    [
        pytest.param(lambda by, gm: edit_seat(by, gm, role="player"), id="demoted"),
        pytest.param(lambda by, gm: by.post("remove_member", gm.member.pk), id="removed"),
    ],
)
def test_a_former_gm_cannot_come_back_by_a_link_that_they_saw(client, table, depose):
    edit_seat(table.gm, table.player, role="gm")
    table.player.post("issue_seat_links")
    to_the_gms_seat = SeatLink.objects.get(member=table.gm.member).get_absolute_url()

    depose(table.gm, table.player)

    assert client.post(to_the_gms_seat).status_code == 404


def test_removing_a_player_leaves_the_others_links_alone(client, table):
    link = seat_link(table, table.player)
    table.gm.post("remove_member", table.other_player.member.pk)

    assert client.post(link).status_code == 302


def test_one_screen_reseats_everyone_but_the_gm(table):
    table.gm.post("issue_seat_links")
    screen = table.gm.get("seat_links")
    links = [link.get_absolute_url() for link in screen.context["links"]]

    assert all(link in screen.text for link in links)
    seats = [Client().post(link, follow=True).context["seat"].name for link in links]
    assert seats == ["Paul", "Olga", "Sam"]
    assert "No link is waiting" in table.gm.get("seat_links").text


@pytest.mark.parametrize("username", ["paul", "otto"], ids=["the seat's account", "another account"])
def test_signing_in_from_a_link_also_unseats_the_lost_phone(client, table, username):
    lost = table.player
    lost.client.post(reverse("account"), {"name": "Paul", "username": "paul", "new_password": PASSWORD})
    [sign_in] = re.findall(r'href="(/sign-in/[^"]+)"', client.get(seat_link(table, lost)).text)

    client.post(client.post(sign_in, {"username": username, "password": PASSWORD}).url)

    assert client.get(lost.url("table")).context["seat"].user.username == username
    assert (lost.get("table").status_code, table.gm.get("table").status_code) == (404, 200)
    assert not SeatLink.objects.exists()
