"""Who came to a session."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q

from campaigns.models import Campaign, Event
from characters.happenings import CharacterMade, SheetChanged
from characters.models import Status
from play.models import Attendance

_JOINS = Q(kind=CharacterMade.kind) | Q(kind=SheetChanged.kind, data__status=Status.ACTIVE)


def who_came(campaign: Campaign, session_ids: Collection[int]) -> dict[int, set[int]]:
    """Characters' ids by session's id, the deleted included.

    The party is marked at the start and at the close. Someone who has no mark came if they joined during
    play, even if they were dead before the close.
    """
    joins = Event.objects.filter(_JOINS, session__in=session_ids)
    present = dict.fromkeys(joins.values_list("session", "data__character_id"), True)
    if (live_id := campaign.live_session_id) and live_id in session_ids:
        party = campaign.characters.filter(status=Status.ACTIVE).values_list("pk", flat=True)
        present |= {(live_id, pk): True for pk in party}
    marks = Attendance.objects.filter(session__in=session_ids).values_list("session", "character", "present")
    present |= {(session_id, character_id): mark for session_id, character_id, mark in marks}
    came: dict[int, set[int]] = defaultdict(set)
    for (session_id, character_id), is_present in present.items():
        if is_present:
            came[session_id].add(character_id)
    return came
