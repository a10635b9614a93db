"""For pages of `play`, which may not import the chronicle."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.models import Member
from chronicle.models import Answer
from chronicle.planning import upcoming

register = template.Library()


@register.simple_tag
def local_time(moment: datetime, zone: str) -> SafeString:
    """In the GM's zone, until static/js/zones.js puts it in the reader's."""
    words = f"{format_date(moment.astimezone(ZoneInfo(zone)), 'l j F Y, H:i')} ({zone.replace('_', ' ')})"
    return format_html('<time datetime="{}" data-in-own-zone>{}</time>', moment.isoformat(), words)


@register.inclusion_tag("chronicle/next_session.html")
def next_session(seat: Member) -> dict[str, Any]:
    campaign = seat.campaign
    plan = upcoming(campaign)
    context = {"seat": seat, "campaign": campaign, "plan": plan}
    if plan is None or plan.called_off:
        return context
    answers = dict(plan.replies.values_list("member", "answer"))
    members = list(campaign.members.seated())
    replies = {
        label: [each for each in members if answers.get(each.pk) == key] for key, label in Answer.choices
    }
    replies["Yet to say"] = [each for each in members if each.plays and each.pk not in answers]
    return context | {"replies": replies, "answers": Answer.choices, "own": answers.get(seat.pk)}


@register.inclusion_tag("chronicle/next_session.html#last")
def last_recap(seat: Member) -> dict[str, Any]:
    closed = seat.campaign.sessions.exclude(closed_at=None).only("campaign", "number", "title")
    return {"seat": seat, "session": closed.as_played().last()}
