"""Kinds of event, and the one place where an event becomes what a viewer may know."""

import logging
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, ClassVar, Self, TypeVar

from django.template.loader import get_template
from django.utils.safestring import SafeString
from pydantic import BaseModel, ConfigDict, ValidationError

from campaigns.models import Audience, Event
from rules.errors import Refused, explain

H = TypeVar("H", bound="Happening")

EVERYONE = -1
"""For `Happening.unseats`, in place of a member's id."""

logger = logging.getLogger(__name__)

_KINDS: dict[str, type["Happening"]] = {}
_template = cache(get_template)


class Happening(BaseModel):
    """The typed content of an event. A subclass that names a `kind` is registered under it."""

    model_config = ConfigDict(frozen=True)

    kind: ClassVar[str]
    template: ClassVar[str | None] = None
    """Its card in the feed. Without one it only brings open pages up to date."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "kind" in vars(cls):
            _KINDS[cls.kind] = cls

    @abstractmethod
    def seen_by(self, audience: Audience) -> "Happening | None":
        """What this audience may know of it. None: not even that it took place."""

    def topics(self) -> Sequence[str]:
        """Open pages that watch one of these fetch themselves again."""
        return ()

    def unseats(self) -> int | None:
        """A member whose open feeds must end, since they may no longer see what they did."""
        return None


class Public(Happening):
    def seen_by(self, audience: Audience) -> Self:
        return self


class GMOnly(Happening):
    def seen_by(self, audience: Audience) -> Self | None:
        return self if audience == Audience.GM else None


class Unreadable(Public):
    """Stands in for an event that another version wrote, or that is damaged.

    It tells nothing of the original, and `as_seen` keeps it from whoever could not know of that.
    """

    kind = "unreadable"
    template = "campaigns/cards.html#unreadable"

    may_unseat: bool = False

    def unseats(self) -> int | None:
        return EVERYONE if self.may_unseat else None


def kinds_of_event() -> Mapping[str, type[Happening]]:
    return _KINDS


def happening_of(event: Event) -> Happening:
    """The whole truth, for the server's own use."""
    kind = _KINDS.get(event.kind)
    if kind is None:
        _log_once(event.campaign_id, event.number, event.kind, "This version has no such kind.")
        return Unreadable()
    try:
        return kind.model_validate(event.data)
    except ValidationError as error:
        _log_once(event.campaign_id, event.number, event.kind, explain(error))
        return Unreadable(may_unseat=kind.unseats is not Happening.unseats)


@lru_cache(maxsize=1000)
def _log_once(campaign_id: int, number: int, kind: str, why: str) -> None:
    """Every page that shows its card reads it again."""
    logger.warning("Event %s of campaign %s (%s) cannot be read. %s", number, campaign_id, kind, why)


def readable_as(kind: type[H], events: Iterable[Event]) -> Iterator[tuple[Event, H]]:
    """Passes over any event that is of another kind, or cannot be read."""
    for event in events:
        if isinstance(happening := happening_of(event), kind):
            yield event, happening


def happening_as(kind: type[H], event: Event) -> H:
    """The content of an event that a change has just returned."""
    happening = happening_of(event)
    if isinstance(happening, Unreadable):
        raise Refused("That card cannot be read, so it cannot be changed.")
    if not isinstance(happening, kind):
        raise Refused("That request’s key was already used for something else. Reload the page.")
    return happening


def as_seen(event: Event, audience: Audience, happening: Happening | None = None) -> Happening | None:
    """Whatever is shown or sent of an event has come through here. Pass its content if that is at hand."""
    # The column holds even if the data has lost the key that made it a secret.
    if audience < event.audience:
        return None
    return (happening or happening_of(event)).seen_by(audience)


def render_card(event: Event, seen: Happening) -> SafeString:
    if not (seen.template and event.card):
        return SafeString()
    # The template gets no way back to the event's full data.
    context = {"it": seen, "card": event.card, "at": event.created_at, "campaign_id": event.campaign_id}
    return SafeString(_template(seen.template).render(context))
