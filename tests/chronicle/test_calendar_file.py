import re
from datetime import UTC, datetime, timedelta

import pytest
import vobject

from play.sessions import actions as sessions
from tests.characters.pages import accepted
from tests.chronicle.test_next_session import FRIDAY, plan, set_clock  # noqa: F401 (a fixture)
from tests.play.evening import start


def in_calendar(person):
    """Read by a library that shares nothing with the one that wrote it, and held to RFC 5545."""
    response = person.get("session_calendar")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    *lines, last = response.content.split(b"\r\n")
    assert last == b""
    # A line is folded by its bytes, but never inside a character, and holds no control character.
    assert all(
        len(line) <= 75 and not re.search(r"[\x00-\x08\x0a-\x1f\x7f]", line.decode()) for line in lines
    )
    calendar = vobject.readOne(response.text, validate=True)
    # A METHOD would make it a scheduling message, which RFC 5546 requires to name an ORGANIZER.
    assert calendar.contents.keys() == {"version", "prodid", "vevent"}
    assert calendar.version.value == "2.0"
    [event] = calendar.vevent_list
    return {name: line.value for name, [line] in event.contents.items()}


def test_the_calendar_file_keeps_its_uid_and_raises_its_sequence(table, set_clock):  # noqa: F811
    files = []
    for day, change in enumerate(
        (
            lambda: plan(table, **FRIDAY),
            lambda: plan(table),
            lambda: plan(table, day="2030-04-05"),
            lambda: plan(table, place="The inn"),
            lambda: accepted(table.gm.post("call_off_session")),
            lambda: plan(table),
        ),
        start=1,
    ):
        set_clock(2030, 3, day)
        change()
        files.append(in_calendar(table.spectator))

    assert len({each["uid"] for each in files}) == 1
    assert [each["sequence"] for each in files] == ["0", "0", "1", "2", "3", "4"]
    assert [each["dtstamp"].day for each in files] == [1, 1, 3, 4, 5, 6]
    assert [each["status"] for each in files] == [*["CONFIRMED"] * 4, "CANCELLED", "CONFIRMED"]
    assert files[4]["dtstart"] == files[2]["dtstart"] == datetime(2030, 4, 5, 18, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "begins"),
    [
        ({"day": "2030-03-30", "time": "23:00"}, "2030-03-30T23:00Z"),  # The clocks go forward during it.
        ({"zone": "Asia/Kathmandu"}, "2030-03-29T13:45Z"),
        ({"zone": "America/Los_Angeles"}, "2030-03-30T02:30Z"),
    ],
)
def test_the_calendar_file_gives_its_times_in_utc(table, typed, begins):
    plan(table, **FRIDAY | typed)

    event = in_calendar(table.player)

    assert event["dtstart"] == datetime.fromisoformat(begins)
    assert event["dtend"] - event["dtstart"] == timedelta(hours=4)
    assert {event[name].utcoffset() for name in ("dtstart", "dtend", "dtstamp")} == {timedelta(0)}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('The inn; upstairs, "left": \\n', 'The inn; upstairs, "left": \\n'),
        ("Zoë’s 🎲" * 25, "Zoë’s 🎲" * 25),
        ("Flat 2\\North", "Flat 2\\\N{WORD JOINER}North"),
        ("The\x07 Bell\x7f", "The Bell"),
    ],
    ids=["punctuation", "folded", "backslash", "control"],
)
def test_a_place_reaches_a_calendar_as_it_reads_on_the_page(table, typed, shown):
    plan(table, **FRIDAY, place=typed)

    event = in_calendar(table.player)

    assert (event["summary"], event["location"]) == ("The Keep", shown)
    assert event["url"].endswith(table.player.url("sessions"))


def test_once_it_has_been_played_the_next_is_another_event(table, set_clock):  # noqa: F811
    plan(table, **FRIDAY)
    played = in_calendar(table.player)
    set_clock(2030, 3, 29, 21)
    start(table)
    sessions.close_session(table.gm.actor, number=1, awards={})
    assert table.player.get("session_calendar").status_code == 404

    plan(table, **FRIDAY | {"day": "2030-04-05"})

    assert in_calendar(table.player)["uid"] != played["uid"]
