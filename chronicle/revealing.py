"""Showing the table a night's secret rolls, several at once."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.utils.safestring import SafeString

from campaigns.events import as_seen, render_card
from campaigns.models import Audience, Event, GameSession
from campaigns.writes import Write, existing, gm_change
from chronicle.index import catch_up
from chronicle.models import Entry
from chronicle.models.index import EntryQuerySet
from chronicle.naming import as_now_named, names_in
from play.chat.events import LooseRoll
from play.chat.free_rolls import as_revealed, reveal_loose
from play.models import Roll
from play.rolls.actions import stored_roll
from play.rolls.describe import telling_of
from play.rolls.events import RollCard, Rolled
from play.rolls.rulings import reveal
from rules.errors import Refused
from rules.tables import Visibility

MOST_AT_ONCE = 100


@dataclass(frozen=True)
class SecretRoll:
    card: UUID
    seen: RollCard | LooseRoll
    """By the GM, as it stands."""
    preview: SafeString
    """The card that the table will get."""

    @property
    def takes_effect(self) -> bool:
        return isinstance(self.seen, RollCard) and not self.seen.released

    @property
    def waits(self) -> bool:
        """For a thief to choose what to take."""
        return "choose" in self.seen.controls and "list_goods" in self.seen.controls

    @property
    def is_private(self) -> bool:
        """A player's own secret, which the GM was only let into."""
        return isinstance(self.seen, LooseRoll) and self.seen.audience == Audience.OWNER

    @property
    def is_among_all(self) -> bool:
        return not (self.waits or self.is_private)


def _entries(session: GameSession) -> EntryQuerySet:
    catch_up(session.campaign)
    entries = Entry.objects.told_to(Audience.GM).in_campaign(session.campaign_id)
    return entries.filter(session=session, is_secret=True)


def count_secret_rolls(session: GameSession) -> int:
    return _entries(session).count()


def secret_rolls(session: GameSession) -> list[SecretRoll]:
    """For the GM. Oldest first."""
    campaign = session.campaign
    entries = list(_entries(session).select_related("event").order_by("place")[:MOST_AT_ONCE])
    names = names_in(campaign.pk)
    views = {entry: as_now_named(entry.seen_by(Audience.GM), names) for entry in entries}
    rows = campaign.rolls.select_related("character", "target").in_bulk([entry.card for entry in entries])
    foes = campaign.targets(manager="with_removed").in_bulk(
        {seen.target_id for seen in views.values() if isinstance(seen, LooseRoll) and seen.target_id}
    )
    found = []
    for entry, seen in views.items():
        if not (entry.event and isinstance(seen, RollCard | LooseRoll)):
            continue
        revealed = (
            as_revealed(seen, foes.get(seen.target_id))
            if isinstance(seen, LooseRoll)
            else _told(rows[entry.card])
        )
        if published := revealed.seen_by(Audience.TABLE):
            found.append(SecretRoll(entry.card, seen, render_card(entry.event, published)))
    return found


def _told(roll: Roll) -> Rolled:
    """As revealing it would tell it. Nothing is saved, so nothing takes effect."""
    roll.character.campaign = roll.campaign
    roll.visibility, roll.revealed, roll.released = Visibility.OPEN, True, True
    return telling_of(roll, "revealed", gm_only=False, asked=False)


@gm_change
def reveal_rolls(write: Write, *, number: int, cards: Collection[UUID]) -> Event:
    """In the order that they were made. Any that has since been revealed or voided is passed over."""
    session = existing(write.campaign.sessions.all(), "session", number=number)
    if len(cards) > MOST_AT_ONCE:
        raise Refused(f"Reveal at most {MOST_AT_ONCE} at a time.")
    history = sorted(Event.objects.filter(card__in=cards), key=lambda event: event.number)
    of_the_night = {event.card for event in history if event.session_id == session.pk}
    told = []
    for card, latest in {event.card: event for event in history}.items():
        seen = as_seen(latest, Audience.GM) if card in of_the_night else None
        if card and isinstance(seen, RollCard) and "reveal" in seen.controls:
            told.append(reveal(write, stored_roll(write, card)))
        elif card and isinstance(seen, LooseRoll) and "reveal" in seen.controls:
            told.append(reveal_loose(write, card))
    if not told:
        raise Refused("None of those is secret any more.")
    return told[0]
