"""A request that is sent again with its key gets its first answer, on every route."""

from uuid import uuid4

from django.urls import reverse

from campaigns.models import Event
from tests.campaigns.routes import NUMBERS, ROUTES, address, rows, table, taken_back  # noqa: F401
from tests.characters.pages import OpenForm, accepted, values_in

# ruff: noqa: F811

KEY = "a-key-for-one-tap"
HTMX = {"HX-Request": "true"}


def answer(reply):
    return reply.status_code, reply.get("HX-Redirect")


def test_every_button_and_form_answers_a_repeat_as_it_did_at_first(table, rows):
    client, changed = table.gm.client, set()

    for name, arguments in ROUTES:
        url, headers = address(name, arguments, rows), HTMX | {"Idempotency-Key": uuid4().hex}
        opened = client.get(url, headers=HTMX)
        data = values_in(opened) if "html" in opened["Content-Type"] else {}
        with taken_back():
            first = client.post(url, data, headers=headers)
            if Event.objects.filter(request_key=headers["Idempotency-Key"]).exists():
                changed.add(name)
                events = Event.objects.count()
                assert answer(client.post(url, data, headers=headers)) == answer(first), url
                assert Event.objects.count() == events, url

    assert changed >= {"drop_item", "void_roll", "advance_clock"}


def test_no_route_refuses_a_repeat_because_its_row_has_gone(table, rows):
    accepted(table.gm.post("revoke_invite", "player", key=KEY))
    gone = dict.fromkeys(NUMBERS - {"campaign_id"}, 10**9)

    for name, arguments in ROUTES:
        url = address(name, arguments, rows | {name: rows.get(name, {}) | gone})
        with taken_back():
            assert table.gm.client.post(url, headers=HTMX | {"Idempotency-Key": KEY}).status_code < 400, url


def test_a_whole_pile_is_handed_over_once(table):
    pile, fighter = table.thief.items.create(name="Arrows", kind="gear", quantity=20), table.fighter
    form = OpenForm(table.player, "give_item", table.thief.pk, pile.pk)

    replies = [form.send(KEY, to=fighter.pk, count=20).status_code for _ in range(2)]

    assert replies == [204, 204]
    assert fighter.items.get(name="Arrows").quantity == 20
    assert form.send("another-key", to=fighter.pk, count=20).status_code == 409


def test_a_repeat_leads_where_the_first_did_though_its_seat_has_gone(table):
    leaving = [table.player.post("remove_member", table.player.member.pk, key=KEY) for _ in range(2)]
    deleting = [table.gm.post("delete_campaign", data={"name": "The Keep"}, key=KEY) for _ in range(2)]

    assert {answer(reply) for reply in leaving + deleting} == {(200, reverse("home"))}


def test_someone_elses_key_turns_no_refusal_into_a_success(table):
    accepted(table.gm.post("revoke_invite", "player", key=KEY))

    assert table.player.post("revoke_invite", "player", key=KEY).status_code == 403
    assert table.outsider.post("revoke_invite", "player", key=KEY).status_code == 404
