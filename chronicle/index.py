"""Keeps the chronicle's derived rows up with the log.

It runs when a chronicle page is read, when a session closes and as a job, so a roll pays nothing for it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Min, Q

from campaigns.events import as_seen, happening_of, readable_as
from campaigns.models import Audience, Campaign, Event, GameSession
from characters.happenings import CharacterMade, GMNotesEdited, NotesEdited, SheetChanged
from characters.models import LedgerEntry
from chronicle.chapters import chapter_at
from chronicle.describing import Description, describe, loot_in
from chronicle.digests import swap_entries
from chronicle.happenings import RecapEdited
from chronicle.models import CERTAIN, PASSAGES, Bookmark, Digest, Entry, Kind, Mark, Step, Tally
from chronicle.writings import index_writings
from play.sessions.events import GMLogEdited, LogSaved, SessionEdited, SessionNews

BATCH = 200
"""Events to a transaction. On SQLite, a roll waits for the one in progress."""

_LOG_EDITS = {each.kind for each in (SessionNews, SessionEdited, GMLogEdited, LogSaved, RecapEdited)}
# A sheet's change may hand it, and its notes, to another player.
_NOTE_EDITS = (CharacterMade, NotesEdited, GMNotesEdited, SheetChanged)
_NOTE_KINDS = {each.kind for each in _NOTE_EDITS}
SUMS = ("rolls", "counted", "successes", "expected", "variance", "double_ones")


def catch_up(campaign: Campaign) -> None:
    """Afterwards the index holds at least the events that this copy of the campaign knows of."""
    reached = Bookmark.objects.filter(pk=campaign.pk).values_list("event_number", flat=True).first() or 0
    while reached < campaign.last_event_number:
        reached = read_on(campaign)


def catch_up_after_close(campaign: Campaign, **_: Any) -> None:
    catch_up(campaign)


def rebuild(campaign: Campaign) -> None:
    with transaction.atomic():
        bookmark = _held_bookmark(campaign)
        for derived in (Entry, Digest, Tally, Step):
            derived.objects.filter(campaign=campaign).delete()
        bookmark.event_number = bookmark.ledger_id = 0
        bookmark.save()
    catch_up(campaign)


def _held_bookmark(campaign: Campaign) -> Bookmark:
    return Bookmark.objects.select_for_update().get_or_create(campaign=campaign)[0]


@transaction.atomic
def read_on(campaign: Campaign) -> int:
    bookmark = _held_bookmark(campaign)
    start, end = bookmark.event_number, min(bookmark.event_number + BATCH, campaign.last_event_number)
    if start >= end:
        return start  # Another reader got here first.
    events = list(campaign.events.filter(number__gt=start, number__lte=end).order_by("number"))
    _index_cards(campaign.pk, events)
    note_edits = (each for each in events if each.kind in _NOTE_KINDS)
    index_writings(
        campaign.pk,
        {each.session_id for each in events if each.kind in _LOG_EDITS and each.session_id},
        {edit.character_id for edit in map(happening_of, note_edits) if isinstance(edit, _NOTE_EDITS)},
    )
    for _, news in readable_as(SessionNews, (each for each in events if each.kind == SessionNews.kind)):
        if news.what == "discarded":
            _forget_session(campaign.pk, news.number, end)
    edits = readable_as(SessionEdited, (each for each in events if each.kind == SessionEdited.kind))
    if redated := {each.session_id for each, edit in edits if edit.redated and each.session_id}:
        _follow_new_dates(campaign, redated, end)
    if end == campaign.last_event_number:
        bookmark.ledger_id = _index_ledger(campaign.pk, bookmark.ledger_id)
    bookmark.event_number = end
    bookmark.save()
    return end


def _index_cards(campaign_id: int, events: Sequence[Event]) -> None:
    """Each card that these events touch is indexed afresh, from its whole history."""
    cards = {event.card for event in events if event.card}
    if not cards:
        return
    earlier = Event.objects.filter(card__in=cards, number__lt=events[0].number).order_by("number")
    _replace_entries(campaign_id, cards, (*earlier, *events))


@transaction.atomic
def index_again(campaign: Campaign, cards: Collection[UUID]) -> None:
    """For cards whose events a purge has changed or emptied."""
    _index_up_to(campaign.pk, cards, _held_bookmark(campaign).event_number)


def _index_up_to(campaign_id: int, cards: Collection[UUID], last_event: int) -> None:
    read = Event.objects.filter(card__in=cards, number__lte=last_event)
    _replace_entries(campaign_id, cards, read.order_by("number"))


def _replace_entries(campaign_id: int, cards: Collection[UUID], events: Iterable[Event]) -> None:
    histories: dict[UUID, list[Event]] = defaultdict(list)
    for event in events:
        if event.card:
            histories[event.card].append(event)
    stale = Entry.objects.filter(card__in=cards)
    fresh = [entry for card, history in histories.items() for entry in _entries_of(card, history)]
    _retally(campaign_id, gone=list(stale), come=fresh)
    swap_entries(campaign_id, stale, fresh)


class _View(NamedTuple):
    first: Event
    latest: Event
    description: Description
    has_chapter: bool


def _view(history: Sequence[Event], audience: Audience) -> _View | None:
    known = [event for event in history if event.audience <= audience]
    seen = as_seen(known[-1], audience) if known else None
    description = describe(seen)
    if description is None:
        return None
    return _View(known[0], known[-1], description, description.mark in PASSAGES or bool(loot_in(seen)))


def _entries_of(card: UUID, history: Sequence[Event]) -> Iterator[Entry]:
    """Audiences that know the same share a row, so most cards have one."""
    for view, sharing in groupby(Audience, key=lambda audience: _view(history, audience)):
        if view is None:
            continue
        first, latest, description, has_chapter = view
        audiences = list(sharing)
        yield Entry(
            campaign_id=first.campaign_id,
            card=card,
            least=audiences[0],
            most=audiences[-1],
            owner_id=latest.owner_id or 0,
            player_id=first.owner_id or 0,
            place=first.number,
            event_id=latest.pk,
            session_id=first.session_id,
            chapter=_chapter_of(first) if has_chapter else None,
            **vars(description),
        )


def _chapter_of(event: Event) -> int:
    number = GameSession.objects.filter(pk=event.session_id or 0).values_list("number", flat=True).first()
    return number or chapter_at(event.campaign_id, event.created_at)


def _retally(campaign_id: int, *, gone: Iterable[Entry], come: Iterable[Entry]) -> None:
    changes: dict[tuple[int, int, str], list[int]] = defaultdict(lambda: [0] * len(SUMS))
    for sign, entries in ((-1, gone), (1, come)):
        for entry in (each for each in entries if each.skill):
            for audience in {entry.least, entry.most} - {Audience.OWNER}:
                sums = changes[audience, entry.player_id, entry.skill]
                for index, share in enumerate(_shares(entry)):
                    sums[index] += sign * share
    if not changes:
        return
    held = Tally.objects.filter(campaign=campaign_id, skill__in={skill for _, _, skill in changes})
    before = {
        (row[0], row[1], row[2]): row[3:] for row in held.values_list("audience", "player_id", "skill", *SUMS)
    }
    tallies = []
    for key, sums in changes.items():
        totals = map(sum, zip(before.get(key, [0] * len(SUMS)), sums, strict=True))
        columns = zip(("audience", "player_id", "skill", *SUMS), (*key, *totals), strict=True)
        tallies.append(Tally(campaign_id=campaign_id, **dict(columns)))
    Tally.objects.bulk_create(
        tallies,
        update_conflicts=True,
        update_fields=SUMS,
        unique_fields=["campaign", "audience", "player_id", "skill"],
    )


def _shares(entry: Entry) -> tuple[int, ...]:
    """What one roll adds to each of the sums."""
    chance = entry.chance or 0
    variance = chance * (CERTAIN - chance) // CERTAIN
    return 1, entry.chance is not None, entry.succeeded, chance, variance, entry.mark == Mark.DOUBLE_ONE


def _index_ledger(campaign_id: int, after: int) -> int:
    """A campaign's entries are posted under its lock, so their ids do commit in order."""
    earned_here = LedgerEntry.objects.filter(character__campaign=campaign_id, imported=False)
    posted = earned_here.filter(pk__gt=after).order_by("pk")
    steps, undone = [], []
    rows = list(posted.values_list("pk", "reverses", "session__number", "created_at"))
    for pk, reverses, number, moment in rows:
        if reverses:
            undone.append(reverses)
        else:
            chapter = number or chapter_at(campaign_id, moment)
            steps.append(Step(entry_id=pk, campaign_id=campaign_id, chapter=chapter))
    Step.objects.bulk_create(steps)
    Step.objects.filter(pk__in=undone).delete()
    return rows[-1][0] if rows else after


def _forget_session(campaign_id: int, number: int, last_event: int) -> None:
    """What happened in a discarded session now lies between two others, and its number will be used again."""
    written = Entry.objects.filter(campaign=campaign_id, kind=Kind.LOG)
    sessions = GameSession.objects.filter(campaign=campaign_id).values("pk")
    swap_entries(campaign_id, written.exclude(session__in=sessions), [])
    _file_again(campaign_id, last_event, steps=Q(chapter=number), entries=Q(chapter=number))


def _follow_new_dates(campaign: Campaign, session_ids: Collection[int], last_event: int) -> None:
    """Ever since one of these closed, another session may have been the latest night played."""
    if since := campaign.sessions.filter(pk__in=session_ids).aggregate(first=Min("closed_at"))["first"]:
        entries = Q(chapter__gt=0, event__created_at__gte=since)
        _file_again(campaign.pk, last_event, steps=Q(entry__created_at__gte=since), entries=entries)


def _file_again(campaign_id: int, last_event: int, *, steps: Q, entries: Q) -> None:
    """Finds a chapter afresh for those of these that happened outside a session."""
    for step in Step.objects.filter(steps, campaign=campaign_id, entry__session=None).select_related("entry"):
        step.chapter = chapter_at(campaign_id, step.entry.created_at)
        step.save()
    filed = Entry.objects.filter(entries, campaign=campaign_id, event__session=None)
    _index_up_to(campaign_id, set(filed.values_list("card", flat=True)), last_event)
