from datetime import UTC, datetime

import pytest
from django.utils import timezone

from chronicle.models import NextSession
from play.sessions import actions as sessions
from tests.characters.pages import OpenForm, accepted, errors_in, read, refusal
from tests.chronicle.pages import fetch
from tests.play.evening import last_card, start

FRIDAY = {"day": "2030-03-29", "time": "19:30", "zone": "Europe/London"}


@pytest.fixture(autouse=True)
def set_clock(monkeypatch):
    def set_clock(*when):
        monkeypatch.setattr(timezone, "now", lambda: datetime(*when, tzinfo=UTC))

    set_clock(2030, 3, 1)
    return set_clock


def plan(table, **typed):
    OpenForm(table.gm, "plan_session").save(**typed)
    return NextSession.objects.get().stamp


@pytest.mark.parametrize(("day", "utc"), [("2030-03-29", "19:30"), ("2030-04-05", "18:30")])
def test_the_time_is_read_in_the_gms_zone_as_it_will_be_on_the_day(table, day, utc):
    plan(table, **FRIDAY | {"day": day})

    assert f'datetime="{day}T{utc}:00+00:00"' in fetch(table.player, "sessions")
    assert "19:30 (Europe/London)" in last_card(table.player)
    assert OpenForm(table.gm, "plan_session").values["time"] == "19:30"


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"day": "2030-03-31", "time": "01:30"}, "time", "go forward"),
        ({"day": "2030-10-27", "time": "01:30"}, "time", "comes twice"),
        ({"day": "2030-02-28"}, "day", "has passed"),
        ({"day": "0001-01-01", "zone": "Asia/Tokyo"}, "day", "has passed"),
        ({"day": "9999-12-31"}, "day", "Check the year"),
        ({"zone": "Middle/Earth"}, "zone", "Choose again"),
    ],
)
def test_a_time_that_cannot_be_meant_is_refused_at_its_field(table, typed, field, message):
    assert message in errors_in(OpenForm(table.gm, "plan_session").send(**FRIDAY | typed))[field]


def test_members_say_whether_they_are_coming_and_may_change_their_minds(table):
    stamp = plan(table, **FRIDAY)
    for person, answer in (
        (table.player, "maybe"),
        (table.player, "coming"),
        (table.spectator, "not_coming"),
    ):
        accepted(person.post(f"say_{answer}", stamp))

    assert "Coming: Paul Not coming: Sam Yet to say: Greta, Olga" in read(table.other_player, "table")


def test_a_new_time_asks_everyone_again_and_a_new_place_does_not(table):
    stamp = plan(table, **FRIDAY)
    accepted(table.player.post("say_coming", stamp))
    plan(table, place="Olga’s")
    assert "Coming: Paul" in read(table.gm, "sessions")

    plan(table, time="20:00")

    assert "just moved" in refusal(table.player.post("say_coming", stamp))
    assert "Coming:" not in read(table.gm, "sessions")


def test_a_session_that_is_called_off_says_so(table):
    plan(table, **FRIDAY)

    accepted(table.gm.post("call_off_session"))

    assert "called off" in read(table.player, "sessions")


def test_once_it_has_been_played_it_is_no_longer_shown(table, set_clock):
    plan(table, **FRIDAY)
    set_clock(2030, 3, 29, 21)
    start(table)
    assert "Next session" not in read(table.player, "table")
    sessions.close_session(table.gm.actor, number=1, awards={})
    assert "Next session" not in read(table.player, "table")


def test_two_gms_cannot_overwrite_each_others_date(table):
    slow = OpenForm(table.gm, "plan_session")
    plan(table, **FRIDAY)

    assert "Someone else" in errors_in(slow.send(**FRIDAY | {"day": "2030-04-05"}))["day"]
