import json

from campaigns.events import Happening, as_seen, happening_of, render_card
from campaigns.happenings import SeatChanged
from campaigns.models import Audience, Event, Member


class Bulletin:
    """An event on its way to browsers. It is rendered once for each different view of it."""

    def __init__(self, event: Event, happening: Happening | None = None) -> None:
        self.event = event
        self._happening = happening or happening_of(event)
        self._frames: dict[Audience, str | None] = {}
        self._rendered: list[tuple[Happening, str]] = []
        self.unseats = self._happening.unseats()

    @property
    def seat_change(self) -> SeatChanged | None:
        return self._happening if isinstance(self._happening, SeatChanged) else None

    def frame_for(self, viewer: Member) -> str | None:
        audience = Audience.of(viewer, self.event.owner_id)
        if audience not in self._frames:
            seen = as_seen(self.event, audience, self._happening)
            self._frames[audience] = self._render(seen) if seen else None
        return self._frames[audience]

    def _render(self, seen: Happening) -> str:
        for earlier, frame in self._rendered:
            if earlier == seen:
                return frame
        html = render_card(self.event, seen)
        frame = json.dumps({"id": str(self.event.public_id), "html": html, "topics": seen.topics()})
        self._rendered.append((seen, frame))
        return frame


def bulletins_after(
    campaign_id: int, number: int, limit: int, viewer: Member | None = None
) -> list[Bulletin]:
    events = Event.objects.known_to(viewer) if viewer else Event.objects.all()
    events = events.filter(campaign=campaign_id, number__gt=number).order_by("number")
    return [Bulletin(event) for event in events[:limit]]
