"""Which session something belongs to, when it names none: a level taken after the close, say."""

from datetime import datetime

from django.db.models import Q

from campaigns.models import GameSession


def chapter_at(campaign_id: int, moment: datetime) -> int:
    """The session in play at that moment, or else the latest night played of those that had closed."""
    sessions = GameSession.objects.filter(campaign=campaign_id).only("number")
    unfinished = sessions.filter(Q(closed_at=None) | Q(closed_at__gt=moment), played_away=False)
    if session := unfinished.order_by("number").first():
        began = session.events.order_by("number").values_list("created_at", flat=True).first()
        if began and began <= moment:
            return session.number
    last = sessions.filter(closed_at__lte=moment).as_played().last()
    return last.number if last else 0
