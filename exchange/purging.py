"""Really removing what was deleted, once the undo period is over.

It goes in small transactions, so memory stays flat, play goes on, and a purge that is cut short resumes.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from campaigns.events import Happening, Unreadable, happening_of
from campaigns.happenings import Erased
from campaigns.models import Campaign, Event, Member, undo_horizon
from campaigns.writes import lock
from characters.happenings import GoodsMoved
from characters.models import Character, LedgerEntry
from chronicle.index import index_again
from chronicle.models import Entry
from chronicle.writings import index_writings
from database.turns import taking_turns
from exchange.imports import drafts
from jobs.kinds import Run, job
from play.models import Advancement
from play.sessions.events import SessionNews

BATCH = 500
SHARED_KINDS = (GoodsMoved.kind, SessionNews.kind)


@job("purge", every=timedelta(hours=1))
def purge(run: Run) -> None:
    """One that fails must not keep everything after it for ever."""
    drafts.expired().delete()
    failures = []
    for remove in _removals():
        try:
            remove()
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise ExceptionGroup("Not everything could be purged", failures)


def _removals() -> Iterator[Callable[[], None]]:
    expired = Q(deleted_at__lte=undo_horizon())
    campaigns = Campaign.objects.filter(expired)
    for campaign in campaigns.only("pk"):
        if _still_there(campaign.pk, campaigns.filter(pk=campaign.pk)):
            yield partial(_purge_campaign, campaign)
    # Deleting unseats everyone, so these seats are of a campaign that is still being imported.
    arriving = Member.objects.seated().exclude(campaign__deleted_at=None).values("campaign")
    characters = Character.with_deleted.filter(expired).exclude(campaign__in=arriving)
    for character in characters.only("campaign"):
        if _still_there(character.campaign_id, characters.filter(pk=character.pk)):
            yield partial(_purge_character, character)


def _still_there(campaign_id: int, rows: QuerySet[Any]) -> bool:
    """Under the lock, because a restore in the last moment may only now be committing."""
    with _turn(campaign_id):
        return rows.exists()


def _purge_campaign(campaign: Campaign) -> None:
    """The tables that grow with play go first. The rest is small enough to cascade."""
    for rows in (Entry.objects.filter(campaign=campaign), campaign.events.all(), campaign.rolls.all()):
        _delete(campaign.pk, rows)
    for character in Character.with_deleted.filter(campaign=campaign).only("campaign"):
        _delete_character(character)
    for others in (campaign.sessions.all(), campaign.versions.all()):
        _delete(campaign.pk, others)
    with _turn(campaign.pk):
        # Locked, so that none of them takes another seat meanwhile.
        guests = User.objects.filter(username=None, pk__in=campaign.members.values("user"))
        guest_ids = list(guests.select_for_update().order_by("pk").values_list("pk", flat=True))
        campaign.delete()
        User.objects.filter(pk__in=guest_ids, seats=None).delete()


def _purge_character(character: Character) -> None:
    campaign = character.campaign
    index_writings(campaign.pk, (), [character.pk])
    concerned = Q(data__character_id=character.pk) | Q(kind__in=SHARED_KINDS)
    for start in range(0, campaign.last_event_number, BATCH):
        if events := list(campaign.events.filter(concerned, number__gt=start, number__lte=start + BATCH)):
            with _turn(campaign.pk):
                _strike_out(character.pk, campaign, events)
    _delete(campaign.pk, character.rolls.all())
    _delete_character(character)


def _strike_out(character_id: int, campaign: Campaign, events: list[Event]) -> None:
    erased, cards = [], set()
    for event in events:
        left = _without(character_id, happening_of(event)) if event.kind in SHARED_KINDS else None
        if left is None:
            erased.append(event.pk)
        elif left != happening_of(event):
            Event.objects.filter(pk=event.pk).update(data=left.model_dump(mode="json"))
        else:
            continue
        cards.add(event.card)
    Event.objects.filter(pk__in=erased).update(kind=Erased.kind, data={}, card=None)
    index_again(campaign, {card for card in cards if card})


def _without(character_id: int, shared: Happening) -> Happening | None:
    """What is left of an event that may be about other characters too."""
    if isinstance(shared, Unreadable):
        return shared
    if isinstance(shared, SessionNews):
        awards = tuple(award for award in shared.awards if award.character_id != character_id)
        return shared.model_copy(update={"awards": awards}) if awards or shared.what != "awarded" else None
    assert isinstance(shared, GoodsMoved)
    if character_id not in shared.character_ids:
        return shared
    # A 0 keeps their place, or the receiver of a gift would be taken for its giver.
    others = tuple(0 if pk == character_id else pk for pk in shared.character_ids)
    return shared.model_copy(update={"character_ids": others}) if any(others) else None


def _delete_character(character: Character) -> None:
    ledger = LedgerEntry.objects.filter(character=character)
    for rows in (
        Advancement.objects.filter(character=character),
        ledger.exclude(reverses=None),
        ledger,
        Character.with_deleted.filter(pk=character.pk),
    ):
        _delete(character.campaign_id, rows)


def _delete(campaign_id: int, rows: QuerySet[Any]) -> None:
    while batch := list(rows.order_by().values_list("pk", flat=True)[:BATCH]):
        with _turn(campaign_id):
            rows.model._base_manager.filter(pk__in=batch).only("pk").delete()


@contextmanager
def _turn(campaign_id: int) -> Iterator[None]:
    with taking_turns(), transaction.atomic():
        lock(campaign_id)
        yield
