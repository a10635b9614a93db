"""Every card that a seat may know of, oldest first, each as it stands now."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery

from campaigns.events import Happening, as_seen
from campaigns.models import Audience, Event, Member
from chronicle.naming import as_now_named, names_in

BATCH = 400


class Card(NamedTuple):
    first: Event
    """Only for when it happened."""
    seen: Happening


def cards_known_to(viewer: Member, which: Q) -> Iterator[Card]:
    """Read in batches, so that a slow download keeps no transaction open. Later play is left out."""
    known = Event.objects.known_to(viewer).filter(number__lte=viewer.campaign.last_event_number)
    same_card = known.filter(card=OuterRef("card"))
    later = same_card.filter(number__gt=OuterRef("number")).order_by("-number")
    firsts = (
        known.filter(which, campaign=viewer.campaign_id, card__isnull=False)
        .filter(~Exists(same_card.filter(number__lt=OuterRef("number"))))
        .annotate(latest=Subquery(later.values("pk")[:1]))
        .order_by("number")
    )
    names, after = names_in(viewer.campaign_id), 0
    while batch := list(firsts.filter(number__gt=after)[:BATCH]):
        retold = Event.objects.in_bulk([first.latest for first in batch if first.latest])
        for first in batch:
            event = retold.get(first.latest, first)
            seen = as_now_named(as_seen(event, Audience.of(viewer, event.owner_id)), names)
            if seen and seen.template:
                yield Card(first, seen)
        if len(batch) < BATCH:
            return
        after = batch[-1].number
