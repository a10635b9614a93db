"""A game session, from its start to the award of XP."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q
from django.dispatch import Signal
from django.utils import timezone

from campaigns.edits import Edits
from campaigns.models import Event, GameSession
from campaigns.writes import Write, existing, gm_change
from characters.access import controlled
from characters.models import Character, LedgerEntry, Status
from play.models import Attendance
from play.rolls.bars import forget_stale
from play.scene.requests import withdraw_all
from play.sessions.advancement import follow_correction
from play.sessions.attendance import who_came
from play.sessions.awards import award, shares_of
from play.sessions.events import Award, GMLogEdited, SessionEdited, SessionNews
from rules.errors import Refused

MOST_SESSIONS = 10_000

session_closed = Signal()
"""Sent with the `campaign`, once the close is committed."""


@gm_change
def start_session(write: Write, *, played_on: date, title: str = "", played_away: bool = False) -> Event:
    """One that was played away is written up without going live, so it gathers none of tonight's rolls."""
    campaign = write.campaign
    if campaign.live_session and not played_away:
        raise Refused(f"Session {campaign.live_session.number} is still open. Close it first.")
    number = (campaign.sessions.aggregate(last=Max("number"))["last"] or 0) + 1
    if campaign.sessions.count() >= MOST_SESSIONS:
        raise Refused(f"A campaign holds at most {MOST_SESSIONS:,} sessions.")
    session = campaign.sessions.create(
        number=number, title=title, played_on=played_on, played_away=played_away
    )
    party = campaign.characters.filter(status=Status.ACTIVE)
    Attendance.objects.bulk_create(Attendance(session=session, character=character) for character in party)
    if not played_away:
        campaign.live_session = session
        campaign.save(update_fields=["live_session"])
    return _announce(write, session, "recorded" if played_away else "started")


@gm_change
def edit_session(write: Write, *, number: int, edits: Edits) -> Event:
    session = _session(write, number)
    changed = edits.apply(session)
    session.save()
    news = SessionEdited(redated="played_on" in changed) if changed.keys() - {"gm_log"} else GMLogEdited()
    return write.record(news, session=session)


@gm_change
def mark_attendance(write: Write, *, number: int, character_id: int, present: bool) -> Event:
    session, character = _session(write, number), controlled(write, character_id)
    _mark(session, character, present=present)
    return write.record(SessionEdited(), session=session)


@gm_change
def discard_session(write: Write, *, number: int) -> Event:
    """For one that was started by mistake. Its rolls stay in the feed."""
    session = _open_session(write, number)
    if session.log or session.gm_log:
        raise Refused("This session has a log. Clear both parts first, if you really mean to discard it.")
    # It takes the place of the card that announced the session, whose link would now lead nowhere.
    announced = session.events.filter(kind=SessionNews.kind).earliest("number")
    event = _announce(write, session, "discarded", card=announced.card)
    session.delete()
    return event


@gm_change
def close_session(write: Write, *, number: int, awards: Mapping[int, int]) -> Event:
    """Awards are by character, in the campaign's unit of XP."""
    return _close(write, number, awards)


@gm_change
def close_with_total(write: Write, *, number: int, total: int, character_ids: Sequence[int]) -> Event:
    """For classic XP. The shares are worked out here, under the lock."""
    party = [controlled(write, pk) for pk in character_ids]
    return _close(write, number, {each.pk: share.points for each, share in shares_of(total, party).items()})


def _close(write: Write, number: int, awards: Mapping[int, int]) -> Event:
    campaign, session = write.campaign, _open_session(write, number)
    given = tuple(_award(session, controlled(write, pk), amount) for pk, amount in awards.items())
    for character in campaign.characters.filter(status=Status.ACTIVE).exclude(pk__in=awards):
        _mark(session, character, present=False)
    session.closed_at = timezone.now()
    session.save()
    if campaign.live_session_id == session.pk:
        forget_stale(session)
        withdraw_all(write)
        campaign.live_session = None
        campaign.save(update_fields=["live_session"])
    transaction.on_commit(partial(session_closed.send_robust, GameSession, campaign=campaign))
    return _announce(write, session, "closed", given)


@gm_change
def award_late(write: Write, *, number: int, character_id: int, amount: int) -> Event:
    """For someone left out at the close, or whose award has been undone. The latter gets no second roll."""
    session = _session(write, number)
    if not session.closed_at:
        raise Refused("XP is awarded when the session closes.")
    entry = _award(session, controlled(write, character_id), amount)
    event = _announce(write, session, "awarded", [entry])
    follow_correction(write, entry)
    return event


def _award(session: GameSession, character: Character, amount: int) -> LedgerEntry:
    _mark(session, character, present=True)
    return award(session, character, amount)


def attendance_at(session: GameSession) -> dict[Character, bool]:
    """The party, and anyone who came and has left it since."""
    came = who_came(session.campaign, [session.pk])[session.pk]
    characters = session.campaign.characters.filter(Q(status=Status.ACTIVE) | Q(pk__in=came)).defer("notes")
    return {character: character.pk in came for character in characters}


def _mark(session: GameSession, character: Character, *, present: bool) -> None:
    session.attendance.update_or_create(character=character, defaults={"present": present})


def _session(write: Write, number: int) -> GameSession:
    return existing(write.campaign.sessions.all(), "session", number=number)


def _open_session(write: Write, number: int) -> GameSession:
    session = _session(write, number)
    if session.closed_at:
        raise Refused(f"Session {number} has been closed already.")
    return session


def _announce(
    write: Write,
    session: GameSession,
    what: Literal["started", "recorded", "closed", "discarded", "awarded"],
    entries: Sequence[LedgerEntry] = (),
    card: UUID | None = None,
) -> Event:
    awards = tuple(
        Award(character_id=each.character_id, name=each.character.name, xp=each.xp) for each in entries
    )
    rolls_follow = bool(awards) and write.campaign.rules.tables.advancement == "roll"
    news = SessionNews(
        number=session.number, title=str(session), what=what, awards=awards, rolls_follow=rolls_follow
    )
    return write.record(news, session=session, card=card)
