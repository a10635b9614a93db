"""A NUL character, which Postgres cannot store, or far too much text, in each field of each form."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Installation
from accounts.signing_in import setup_path
from campaigns.models import Event
from tests.campaigns.routes import ROUTES, address, rows, table, taken_back  # noqa: F401 (fixtures)
from tests.cast import Person, account
from tests.exchange.archives.played import played
from tests.text.browsing import HTMX, Page, forms_found, route_of
from tests.text.typist import fill

# ruff: noqa: F811
# Digits, so that whatever takes it for a number is tried too.
BAD = {"NUL": "1\x001", "long": "9" * 200_001}
LIBRARIES_WORDS = re.compile(
    r"This field is required|Select a valid choice|Ensure this|Null characters|Input should|Field required"
)


@pytest.fixture(autouse=True)
def _no_rate_limits(monkeypatch):
    monkeypatch.setattr("accounts.rates.Rate.spend", lambda rate, whose: None)


def try_out(client, form, values):
    """Whether the form was refused with nothing saved, and the fields that were marked."""
    with taken_back():
        events, reply = Event.objects.count(), form.send(client, values)
        is_saved = Event.objects.count() > events
    assert reply.status_code < 500, form.action
    assert not LIBRARIES_WORDS.search(reply.text), form.action
    marked = set(re.findall(r'name="([^"]+)"[^>]* aria-invalid="true"', reply.text))
    return not is_saved and (reply.status_code >= 400 or bool(marked)), marked


def unrefused(client, forms):
    """The fields for typing in that took something bad. Any other may ignore it, but none may crash."""
    tried, found = set(), set()
    for form in forms:
        # Of a table's cells, or an editor's fingerprints, one will do.
        route = route_of(form.action)
        kinds = {(route, re.sub(r"^seen_.*|\d+|\..*", "", name)): name for name in form.controls}
        names = [name for kind, name in kinds.items() if kind not in tried and name != "csrfmiddlewaretoken"]
        tried.update(kinds)
        if not names:
            continue
        with taken_back():
            accepted = fill(client, form, lambda control: None)
        try_out(client, form, form.values | dict.fromkeys(names, ""))
        for why, bad in BAD.items():
            # Fields that are marked when several are bad need no request of their own.
            usual = accepted or form.values
            _, marked = try_out(client, form, usual | dict.fromkeys(names[:12], bad))
            for name in set(names) - marked:
                is_refused, marked_alone = try_out(client, form, usual | {name: bad})
                if name in form.typed_in and not (name in marked_alone or (accepted and is_refused)):
                    found.add((route, name, why))
    return found


def test_in_every_form_of_a_campaign(table, rows):
    starts = [address(name, arguments, rows) for name, arguments in ROUTES]
    client = table.gm.client
    forms = [*Page(table.gm.get("table").text).forms, *forms_found(client, starts, wanted=is_not_a_class)]

    assert len(forms) > 80
    assert not unrefused(client, forms)


def is_not_a_class(url):
    """One class's tables are like another's."""
    return not re.search("/(class|levels)-(?!thief)", url)


def test_in_the_forms_that_only_the_wasteland_has(db, dice):
    user = account("Greta")
    gm = Person(played(user, "wasteland"), user)

    forms = forms_found(
        gm.client, [gm.url("table")], wanted=lambda url: "/characters/" in url or "table" in url
    )

    assert not unrefused(gm.client, list(forms))


def test_in_every_form_outside_a_campaign(table):
    Installation.objects.create(id=1, open_sign_up=True)
    invite = table.campaign.invites.get(role="player").get_absolute_url()
    own_pages = [reverse(name) for name in ("home", "new_campaign", "account", "delete_account")]
    visits = [
        *((Client, url) for url in (setup_path(), invite, reverse("sign_in"), reverse("sign_up"))),
        *((lambda: Person(None, table.outsider.user).client, url) for url in own_pages),
        (lambda: Person(None, table.player.user).client, reverse("account")),
    ]
    for browser, url in visits:
        assert not unrefused(browser(), Page(browser().get(url).text, url).forms)


@pytest.mark.parametrize("bad", BAD.values(), ids=BAD)
def test_in_what_no_form_reads(table, rows, bad):
    gm, bad = table.gm, bad[:5000]
    query = dict.fromkeys(("page", "for", "what", "character", "preview"), bad)
    body = dict.fromkeys(("ware", "return", "token", "line", "amount", "sign"), bad)

    for name, arguments in ROUTES:
        url = address(name, arguments, rows)
        assert gm.client.get(url, query, headers=HTMX).status_code < 500, url
        with taken_back():
            assert gm.client.post(url, body, headers=HTMX).status_code < 500, url
    for route in ("edit_panel", "remove_class"):
        assert gm.get(route, bad).status_code in (404, 405, 409)
        assert gm.post(route, bad).status_code in (404, 409)
    assert gm.post("shop", table.thief.pk, data={"ware": bad}).status_code == 409
