import pytest
from django.test import Client

from accounts.models import User
from campaigns import seating
from campaigns.models import Role
from campaigns.writes import Actor
from play.models import Roll
from play.rolls import actions as rolls
from tests.campaigns.racing import at_once, race
from tests.campaigns.steps import edit_seat, seat_link

pytestmark = pytest.mark.django_db(transaction=True)


@race
def test_a_seat_link_opened_on_many_phones_at_once_seats_one(table):
    link, users = seat_link(table, table.player), User.objects.count()

    statuses = at_once(8, lambda n: Client().post(link).status_code)

    assert statuses.count(302) == 1
    assert set(statuses) <= {302, 404, 409}
    assert User.objects.count() == users + 1


def test_one_name_typed_on_many_phones_at_once_seats_one(table):
    invite = table.campaign.invites.get(role="player").get_absolute_url()

    statuses = at_once(8, lambda n: Client().post(invite, {"name": "Nina"}).status_code)

    assert sorted(statuses) == [200] * 7 + [302]
    assert table.campaign.members.filter(name="Nina").count() == 1


def test_one_person_joining_from_many_tabs_at_once_gets_one_seat(table):
    invite = table.campaign.invites.get(role="player")

    seats = at_once(8, lambda n: seating.join(invite=invite, name=f"Otto {n}", user=table.outsider.user))

    assert set(seats) == {table.outsider.user.seats.get()}


def test_one_key_sent_many_times_at_once_makes_one_roll_and_all_get_its_result(table):
    by, thief = Actor(table.player.member, "a-key-for-one-tap"), table.thief

    events = at_once(8, lambda n: rolls.make_roll(by, character_id=thief.pk, action_id="hear_noise"))

    assert {event.card for event in events} == {Roll.objects.get().pk}


def test_changes_made_at_once_are_numbered_with_no_gap_or_repeat(table):
    first = table.campaign.events.count() + 1

    events = at_once(8, lambda n: seating.renew_invite(table.gm.actor, role=Role.PLAYER))

    assert sorted(event.number for event in events) == list(range(first, first + 8))


def test_two_gms_who_leave_at_once_leave_one_behind(table):
    edit_seat(table.gm, table.player, role="gm")
    gms = [table.gm, table.player]

    statuses = at_once(2, lambda n: gms[n].post("remove_member", gms[n].member.pk).status_code)

    assert sorted(statuses) == [200, 409]
    assert table.campaign.members.seated().filter(role="gm").count() == 1
