"""Events as a program gets them. Past `as_seen`, nothing here reads an event's own data."""

from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet

from campaigns.events import Happening, as_seen, render_card
from campaigns.feed import Feed
from campaigns.models import Audience, Event, Member
from characters.happenings import LevelGained, SheetChanged
from chronicle.describing import ADVANCING
from exchange.api import replies
from exchange.api.errors import ApiError
from exchange.api.lines import line_of_roll, words_on
from exchange.plain import PlainRoll, plain_roll
from play.chat.events import Said
from play.scene.events import Asked
from play.sessions.events import AdvancementNews, SessionNews
from rules.actions import Outcome
from rules.notation.rolling import Working
from rules.results import Check

# One roll of free dice can have thousands, and a full page of those would be tens of megabytes.
ENOUGH_DICE_FOR_A_PAGE = 2000


def known_to(viewer: Member) -> QuerySet[Event]:
    """Those with no card only bring open pages up to date."""
    events = viewer.campaign.events.known_to(viewer).exclude(card=None)
    return events.annotate(session_number=F("session__number")).order_by("number")


def page_after(cursor: UUID | None, viewer: Member, limit: int) -> replies.EventPage:
    known = known_to(viewer)
    if cursor:
        # Not only among those known, so that a cursor outlasts a change of role.
        last = viewer.campaign.events.filter(public_id=cursor).values_list("number", flat=True).first()
        if last is None:
            raise ApiError("not_found", "That cursor is not from this campaign.", "after")
        known = known.filter(number__gt=last)
    page, dice, more = [], 0, False
    for place, event in enumerate(known[: limit + 1].iterator(chunk_size=50)):
        if more := place == limit or dice >= ENOUGH_DICE_FOR_A_PAGE:
            break
        cursor = event.public_id
        if told := told_to(viewer, event):
            page.append(told)
            dice += sum(len(throw.dice) for throw in told.roll.throws) if told.roll else 0
    return replies.EventPage(events=page, cursor=cursor or UUID(Feed(viewer).cursor), more=more)


def told_to(viewer: Member, event: Event) -> replies.Event | None:
    """For an event from `known_to`."""
    audience = Audience.of(viewer, event.owner_id)
    told = _told(event, audience)
    if told and audience != Audience.TABLE:
        told.private = told != _told(event, Audience.TABLE)
    return told


def _told(event: Event, audience: Audience) -> replies.Event | None:
    seen = as_seen(event, audience)
    if not (seen and seen.template and event.card):
        return None
    content = _content(seen)
    text = content.pop("text", None) or words_on(render_card(event, seen))
    return replies.Event(
        id=event.public_id,
        card=event.card,
        at=event.created_at,
        session=vars(event)["session_number"],
        text=" ".join(text.split()),
        **content,
    )


def _content(seen: Happening) -> dict[str, Any]:
    plain = plain_roll(seen)
    match seen:
        case AdvancementNews():
            plain = plain or PlainRoll(seen.name, ADVANCING, seen.outcome, (), character_id=seen.character_id)
            return _of_roll(plain) | {"level": seen.gain.level if seen.gain else None}
        case _ if plain:
            return _of_roll(plain)
        case Said():
            message = replies.Message(speaker=seen.speaker, text=seen.text)
            to = f", to {seen.to or 'the GM'}" if seen.audience else ""
            return {"kind": "message", "message": message, "text": f"{seen.speaker}{to}: {seen.text}"}
        case Asked(withdrawn=False):
            return {"kind": "request", "text": f"The GM asks {seen.character} to roll: {seen.title}"}
        case Asked():
            return {"kind": "request"}
        case LevelGained():
            return {"kind": "level", "character_id": seen.character_id, "level": seen.gain.level}
        case SheetChanged():
            return {"kind": "character", "character_id": seen.character_id}
        case SessionNews(what="started" | "closed"):
            return {"kind": f"session_{seen.what}"}
    return {"kind": "other"}


def _of_roll(plain: PlainRoll) -> dict[str, Any]:
    roll = replies.Roll(
        roller=plain.who,
        title=plain.what,
        subject=plain.subject,
        throws=[_free_throw(plain.working)] if plain.working else [_throw(check) for check in plain.checks],
        outcome=_outcome(plain.outcome),
        success=plain.working.success if plain.working else None,
        chance=None if plain.chance is None else float(plain.chance),
        voided=plain.voided,
    )
    text = line_of_roll(roll, plain.working)
    return {"kind": "roll", "roll": roll, "character_id": plain.character_id, "text": text}


def _throw(check: Check) -> replies.Throw:
    return replies.Throw(
        label=check.label,
        dice=[replies.Die(sides=die.sides, face=die.face) for die in check.dice],
        modifiers=[replies.Modifier(value=m.value, reason=m.reason) for m in check.modifiers if m.value],
        total=check.total,
        target=check.target,
        roll_under=check.roll_under,
        incomplete=check.incomplete,
    )


def _free_throw(working: Working) -> replies.Throw:
    thrown = (throw for piece in working.pieces for throw in piece.throws)
    dice = [replies.Die(sides=each.sides, face=each.face, counts=each.counts) for each in thrown]
    if not (needs := working.needs):
        return replies.Throw(dice=dice, total=working.total)
    return replies.Throw(dice=dice, total=working.total, target=needs.target, roll_under=not needs.at_least)


def _outcome(outcome: Outcome | None) -> replies.Outcome | None:
    return replies.Outcome.model_validate(outcome, from_attributes=True) if outcome else None
