"""Arrivals, departures, XP and levels, by chapter. The whole table knows all of them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from campaigns.models import Audience
from characters.happenings import SheetChanged
from characters.models import LedgerEntry, Status
from chronicle.models import PASSAGES, Entry, Step
from chronicle.naming import Names, as_now_named

JOINED = "joined"


class Passage(NamedTuple):
    """Someone joins the party, or their status changes."""

    chapter: int
    in_session: bool
    character_id: int
    name: str
    what: str
    """`JOINED`, or a `Status`."""


def passages(campaign_id: int, chapters: Collection[int], names: Names) -> list[Passage]:
    entries = Entry.objects.filter(campaign=campaign_id, chapter__in=chapters, mark__in=PASSAGES)
    found: list[Passage] = []
    # Sorted here, or SQLite would walk the whole campaign in order to save itself a sort.
    for entry in sorted(entries.select_related("event"), key=lambda each: each.place):
        seen = as_now_named(entry.seen_by(Audience.TABLE), names)
        if isinstance(seen, SheetChanged):
            in_session = entry.session_id is not None
            found.append(
                Passage(entry.chapter or 0, in_session, seen.character_id, seen.name, seen.status or JOINED)
            )
    return list(_lasting(found))


def _lasting(found: Iterable[Passage]) -> Iterable[Passage]:
    """Only a character's last status in a chapter counts, and a departure that is taken back does not."""
    kept: dict[tuple[int, int, bool], Passage] = {}
    for each in found:
        key = (each.chapter, each.character_id, each.what == JOINED)
        if not (kept.pop(key, None) and each.what == Status.ACTIVE):
            kept[key] = each
    return kept.values()


def steps(
    campaign_id: int, chapters: Collection[int], *, levels_only: bool = False
) -> list[tuple[int, LedgerEntry]]:
    """The ledger entries that stand, oldest first, each with its chapter."""
    rows = Step.objects.filter(campaign=campaign_id, chapter__in=chapters, entry__character__deleted_at=None)
    if levels_only:
        rows = rows.exclude(entry__levels=0)
    with_names = rows.select_related("entry__character").defer("entry__character__notes")
    return [(step.chapter, step.entry) for step in sorted(with_names, key=lambda step: step.pk)]


def level_in_words(entry: LedgerEntry) -> str:
    return f"{'reached' if entry.levels > 0 else 'fell to'} level {entry.level_after}"
