"""Titles, logs, edited recaps and notes. Their events hold no text, so their own rows are indexed."""

from collections.abc import Collection, Iterator
from uuid import NAMESPACE_URL, UUID, uuid5

from campaigns.models import Audience, GameSession
from characters.models import Character
from chronicle.digests import swap_entries
from chronicle.folding import fold
from chronicle.models import Entry, Kind

# Above any event's number, so that a search lists them first.
_LOGS_FROM, _NOTES_FROM = 2**40, 2**41
_PARTS = {
    "gm_log": Audience.GM,
    "log": Audience.TABLE,
    "edited_recap__text": Audience.TABLE,
    "title": Audience.TABLE,
}
PART_NAMES = ("The GM’s log", "The log", "The recap", "The title")
RECAP = 2
_NOTES = {"notes": Audience.OWNER, "gm_notes": Audience.GM}


def _card(what: str, pk: int) -> UUID:
    return uuid5(NAMESPACE_URL, f"tenfoot:{what}:{pk}")


def part_of(entry: Entry) -> int:
    """Which of `PART_NAMES` a log's entry is."""
    return (entry.place - _LOGS_FROM) % len(_PARTS)


def texts_of(session_ids: Collection[int]) -> dict[int, list[str]]:
    rows = GameSession.objects.filter(pk__in=session_ids).values_list("pk", *_PARTS)
    return {pk: texts for pk, *texts in rows}


def index_writings(campaign_id: int, session_ids: Collection[int], character_ids: Collection[int]) -> None:
    cards = [_card(part, pk) for pk in session_ids for part in _PARTS]
    cards += [_card(part, pk) for pk in character_ids for part in _NOTES]
    stale = Entry.objects.filter(card__in=cards)
    entries = [*_logs(session_ids), *_notes(character_ids)]
    for entry in entries:
        entry.campaign_id, entry.most = campaign_id, Audience.GM
    swap_entries(campaign_id, stale, entries)


def _logs(session_ids: Collection[int]) -> Iterator[Entry]:
    for pk, texts in texts_of(session_ids).items():
        for index, ((part, audience), text) in enumerate(zip(_PARTS.items(), texts, strict=True)):
            if text:
                yield Entry(
                    card=_card(part, pk),
                    least=audience,
                    place=_LOGS_FROM + len(_PARTS) * pk + index,
                    kind=Kind.LOG,
                    session_id=pk,
                    words=fold(text),
                )


def _notes(character_ids: Collection[int]) -> Iterator[Entry]:
    rows = Character.objects.filter(pk__in=character_ids).values_list("pk", "player", *_NOTES)
    for pk, player_id, *texts in rows:
        for index, ((part, audience), text) in enumerate(zip(_NOTES.items(), texts, strict=True)):
            if text:
                yield Entry(
                    card=_card(part, pk),
                    least=audience,
                    owner_id=player_id or 0,
                    place=_NOTES_FROM + len(_NOTES) * pk + index,
                    kind=Kind.NOTES,
                    character_id=pk,
                    words=fold(text),
                )
