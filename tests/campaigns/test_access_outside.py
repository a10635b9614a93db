"""Every route outside a campaign, by every role. A new route fails here until it is listed."""

from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import resolve, reverse

from accounts.models import User
from campaigns import deleting, seating
from campaigns.models import DisplayLink, Event
from campaigns.writes import Actor
from exchange.archives.tasks import start_export
from tests.campaigns.routes import EVERY_ROUTE, as_received, taken_back
from tests.campaigns.steps import seat_link

ROLES = ("anonymous", "outsider", "spectator", "player", "other_player", "gm", "removed")
GUESTS = ("spectator", "player", "other_player", "removed")
SEATED = ("spectator", "player", "other_player", "gm")
# What a GET and an empty POST get: a status, or the route that they are sent to.
SIGNED_IN = {"anonymous": ("sign_in", "sign_in")}
MAY_START = SIGNED_IN | dict.fromkeys(GUESTS, (403, 403))
# For each route, what most roles get, and the roles that get something else. The GM is also the host.
REPLIES = {
    "home": ((200, 200), SIGNED_IN),
    "account": ((200, 200), SIGNED_IN),
    "delete_account": ((200, 200), SIGNED_IN),
    "hosting": ((405, 404), {"gm": (405, "account")}),
    "starters": ((404, 404), {"gm": (200, 200)}),
    "allow_to_start": ((405, 404), {"gm": (405, "starters")}),
    "rename_account": ((200, 200), SIGNED_IN),
    "sign_in": (("home", "home"), {"anonymous": (200, 200)}),
    "sign_out": ((405, "home"), {}),
    "sign_up": ((404, 404), {}),
    "setup": ((404, 404), {}),
    "new_campaign": ((200, 200), MAY_START),
    "import_campaign": ((200, 422), MAY_START),
    "load_demo": ((405, "campaign"), {role: (405, post) for role, (_, post) in MAY_START.items()}),
    "restore_campaign": ((405, 409), {"anonymous": (405, "sign_in"), "gm": (405, "home")}),
    "job": ((404, 404), SIGNED_IN | {"gm": (200, 200)}),
    "join": ((200, 200), dict.fromkeys(SEATED, ("campaign", "campaign"))),
    "take_seat": ((200, "campaign"), dict.fromkeys(("spectator", "other_player", "gm"), (200, 409))),
    "display": ((200, 405), {}),
    "manifest": ((200, 200), {}),
    "healthz": ((200, 405), {}),
    "api_docs": ((200, 405), {}),
    # A cookie counts for nothing there. `tests/exchange/api/test_roles.py` has its operations, by token.
    "api": ((401, 405), {}),
}


@pytest.fixture
def clients(table):
    User.objects.filter(pk=table.gm.user.pk).update(is_host=True)
    removed = table.seat("Rita")
    seating.remove_member(table.gm.actor, member_id=removed.member.pk)
    people = vars(table) | {"removed": removed}
    return {role: people[role].client if role in people else Client() for role in ROLES}


@pytest.fixture
def addresses(table):
    deleted = seating.found_campaign(user=table.gm.user, name="Elsewhere", ruleset="bx")
    deleting.delete_campaign(Actor(deleted))
    table.gm.post("renew_display")
    with_arguments = {
        "allow_to_start": reverse("allow_to_start", args=[table.outsider.user.pk]),
        "setup": reverse("setup", args=["0" * 32]),
        "restore_campaign": reverse("restore_campaign", args=[deleted.campaign_id]),
        "job": start_export(table.gm.member, table.gm.user).get_absolute_url(),
        "join": table.campaign.invites.get(role="player").get_absolute_url(),
        "take_seat": seat_link(table, table.player),
        "display": DisplayLink.objects.get().get_absolute_url(),
        "api": "/api/v1/me",
    }
    return {name: with_arguments.get(name) or reverse(name) for name in REPLIES}


def answer(client, method, url):
    browser = Client()
    browser.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    with taken_back():
        events, reply = Event.objects.count(), browser.generic(method, url)
        is_redirect = reply.status_code == 302
        assert (method == "POST" and is_redirect) or Event.objects.count() == events, url
    return resolve(urlsplit(reply.url).path).url_name if is_redirect else reply.status_code


def test_every_route_is_listed():
    assert {name for name, arguments in EVERY_ROUTE if "campaign_id" not in arguments} == REPLIES.keys()


@pytest.mark.parametrize("role", ROLES)
def test_each_role_gets_what_is_listed(clients, addresses, role):
    got = {
        name: tuple(answer(clients[role], method, url) for method in ("GET", "POST"))
        for name, url in addresses.items()
    }

    assert got == {name: others.get(role, usual) for name, (usual, others) in REPLIES.items()}


@pytest.mark.parametrize(
    ("route", "unused"), [("job", uuid4()), ("restore_campaign", 10**9)], ids=["job", "campaign"]
)
def test_what_is_someone_elses_is_like_what_never_was(table, addresses, route, unused):
    for send in (table.outsider.client.get, table.outsider.client.post):
        assert as_received(send(addresses[route])) == as_received(send(reverse(route, args=[unused])))
