"""When the next session is, and who is coming."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaigns.edits import Edits
from campaigns.happenings import NothingChanged
from campaigns.models import Campaign, Event
from campaigns.writes import Write, gm_change, member_change
from chronicle.happenings import NextSessionNews, Replied
from chronicle.models import Answer, NextSession
from rules.errors import Refused

FURTHEST_AHEAD = timedelta(days=5 * 366)


def upcoming(campaign: Campaign) -> NextSession | None:
    """Until its time is up, or it has been played. One that is called off stays, to say so."""
    plan, now = NextSession.objects.filter(campaign=campaign).first(), timezone.now()
    if plan is None or plan.ends_at <= now:
        return None
    since = campaign.sessions.filter(closed_at__gte=plan.starts_at, played_away=False)
    return None if plan.starts_at <= now and since.exists() else plan


def values_of(plan: NextSession | None) -> dict[str, Any]:
    """As its form has them."""
    if plan is None:
        return {}
    start = plan.local_start
    return {
        "day": start.date(),
        "time": start.time(),
        "zone": plan.zone,
        "hours": plan.hours,
        "place": plan.place,
    }


@gm_change
def plan_session(write: Write, *, edits: Edits) -> Event:
    plan = upcoming(write.campaign)
    if plan is None:
        # A new UID, or a calendar would move last week's session to this date.
        NextSession.objects.filter(campaign=write.campaign).delete()
        return _set(write, NextSession(campaign=write.campaign), edits.typed)
    changes = edits.against(values_of(plan))
    if not (changes or plan.called_off):
        return write.record(NothingChanged())
    plan.sequence += 1
    return _set(write, plan, values_of(plan) | changes)


def _set(write: Write, plan: NextSession, values: Mapping[str, Any]) -> Event:
    starts_at = _instant(values["day"], values["time"], values["zone"])
    is_new = plan.pk is None or plan.called_off
    what: Literal["set", "moved", "changed"] = (
        "set" if is_new else "moved" if starts_at != plan.starts_at else "changed"
    )
    if what != "changed" and starts_at < timezone.now():
        raise Refused("That time has passed.", field="day")
    plan.starts_at, plan.called_off = starts_at, False
    plan.zone, plan.hours, plan.place = values["zone"], values["hours"], values["place"]
    plan.save()
    if what != "changed":
        plan.replies.all().delete()  # They were answers to another question.
    return _announce(write, plan, what)


def _instant(day: date, clock: time, zone: str) -> datetime:
    today = timezone.now().date()
    if day < today - timedelta(days=2):
        raise Refused("That time has passed.", field="day")
    if day > today + FURTHEST_AHEAD:
        raise Refused("That is more than five years away. Check the year.", field="day")
    first, second = (
        datetime.combine(day, clock.replace(fold=n), ZoneInfo(zone)).astimezone(UTC) for n in (0, 1)
    )
    if first > second:
        raise Refused("The clocks go forward that night, and skip that time. Choose another.", field="time")
    if first < second:
        raise Refused(
            "The clocks go back that night, so that time comes twice. Choose another, or give it in UTC.",
            field="time",
        )
    return first


@gm_change
def call_off(write: Write) -> Event:
    plan = _standing(write)
    plan.called_off, plan.sequence = True, plan.sequence + 1
    plan.save()
    return _announce(write, plan, "called_off")


@member_change
def reply(write: Write, *, stamp: int, answer: Answer) -> Event:
    """`stamp` is the time that their page showed."""
    plan = _standing(write)
    if stamp != plan.stamp:
        raise Refused("The GM has just moved the session. Look at the new time, and answer again.")
    plan.replies.update_or_create(member=write.member, defaults={"answer": answer})
    return write.record(Replied())


def _standing(write: Write) -> NextSession:
    plan = upcoming(write.campaign)
    if plan is None or plan.called_off:
        raise Refused("No session is planned now.")
    return plan


def _announce(
    write: Write, plan: NextSession, what: Literal["set", "moved", "changed", "called_off"]
) -> Event:
    news = NextSessionNews(what=what, starts_at=plan.starts_at, zone=plan.zone, place=plan.place)
    return write.record(news, card=plan.uid)


def calendar_file(plan: NextSession, campaign: Campaign, address: str) -> bytes:
    """In UTC, which every calendar turns into its owner's time.

    It has no METHOD, which would make it an invitation that needs an organiser's email address.
    """
    import icalendar  # Here, so that an idle server does not hold it.

    event = icalendar.Event()
    event.add("uid", str(plan.uid))
    event.add("sequence", plan.sequence)
    event.add("dtstamp", plan.changed_at)
    event.add("dtstart", plan.starts_at)
    event.add("dtend", plan.ends_at)
    event.add("summary", _calendar_text(campaign.name))
    event.add("status", "CANCELLED" if plan.called_off else "CONFIRMED")
    event.add("url", address)
    if plan.place:
        event.add("location", _calendar_text(plan.place))
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Tenfoot//Next session//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def _calendar_text(text: str) -> str:
    """RFC 5545 allows no control character, and icalendar would take a backslash and N for a new line."""
    return re.sub(r"[\x00-\x1f\x7f]", "", text).replace("\\N", "\\\N{WORD JOINER}N")
