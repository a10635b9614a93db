"""The operations that change nothing. Their docstrings are published."""

from typing import Annotated, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from ninja import Router
from ninja.params import functions as param
from pydantic import Field

from campaigns.feed import Feed
from exchange.api import events, replies, sheets
from exchange.api.calls import Call, answers
from exchange.models.tokens import Access
from play.sessions.actions import attendance_at

M = TypeVar("M", bound=Model)

PAGE, LARGEST_PAGE = 50, 200
Limit = Annotated[int, Field(ge=1, le=LARGEST_PAGE, description="The most to send.")]
After = Annotated[int, Field(ge=0, le=2**31 - 1, description="Where the last page ended.")]
Cursor = Annotated[UUID | None, param.Query(description="A `cursor`, or the `id` of an event.")]

router = Router()


def _page(rows: QuerySet[M], limit: int) -> tuple[list[M], bool]:
    found = list(rows[: limit + 1])
    return found[:limit], len(found) > limit


@router.get("/me", response=answers(replies.Me), summary="Who am I")
def get_me(request: Call) -> replies.Me:
    """The token, its seat and its campaign."""
    token, campaign = request.auth, request.auth.member.campaign
    live = campaign.sessions.filter(pk=campaign.live_session_id or 0)
    return replies.Me(
        token=token.name,
        access=Access(token.access).value,
        seat=sheets.seat_of(token.member),
        campaign=replies.Campaign(
            id=campaign.pk,
            name=campaign.name,
            ruleset=campaign.ruleset,
            xp_step=0.25 if campaign.rules.tables.advancement == "roll" else 1,
            live_session=live.values_list("number", flat=True).first(),
        ),
        cursor=UUID(Feed(token.viewer).cursor),
    )


@router.get("/characters", response=answers(replies.CharacterPage, 400, 422), summary="List the characters")
def list_characters(request: Call, after: After = 0, limit: Limit = PAGE) -> replies.CharacterPage:
    """In order of `id`, with the retired and the dead."""
    characters = request.auth.member.campaign.characters.select_related("player").defer("notes")
    found, more = _page(characters.filter(pk__gt=after).order_by("pk"), limit)
    return replies.CharacterPage(characters=[sheets.summary_of(each) for each in found], more=more)


@router.get("/characters/{int:character_id}", response=answers(replies.Sheet, 404), summary="Read a sheet")
def get_character(request: Call, character_id: int) -> replies.Sheet:
    """One character, with the actions that they can roll, the facts that each takes, and its odds."""
    viewer = request.auth.viewer
    characters = viewer.campaign.characters.select_related("player").prefetch_related("items")
    character = get_object_or_404(characters, pk=character_id)
    return sheets.sheet_of(character, viewer, writes=request.auth.access == Access.WRITE)


@router.get("/sessions", response=answers(replies.SessionPage, 400, 422), summary="List the sessions")
def list_sessions(request: Call, after: After = 0, limit: Limit = PAGE) -> replies.SessionPage:
    """In order of `number`."""
    sessions = request.auth.member.campaign.sessions.defer("log", "gm_log")
    found, more = _page(sessions.filter(number__gt=after).order_by("number"), limit)
    listed = [replies.Session.model_validate(each, from_attributes=True) for each in found]
    return replies.SessionPage(sessions=listed, more=more)


@router.get("/sessions/{int:number}", response=answers(replies.SessionRecord, 404), summary="Read a session")
def get_session(request: Call, number: int) -> replies.SessionRecord:
    """One session, with who came and its log."""
    viewer = request.auth.viewer
    session = get_object_or_404(viewer.campaign.sessions, number=number)
    return replies.SessionRecord(
        **dict(replies.Session.model_validate(session, from_attributes=True)),
        present=[character.pk for character, came in attendance_at(session).items() if came],
        log=session.log,
        gm_log=session.gm_log if viewer.is_gm else None,
    )


@router.get("/events", response=answers(replies.EventPage, 400, 404, 422), summary="Follow the feed")
def list_events(request: Call, after: Cursor = None, limit: Limit = PAGE) -> replies.EventPage:
    """Oldest first, from just after a cursor, or without one from the campaign’s beginning.

    Ask again with each reply’s `cursor`, and you get every event once, in order.
    """
    return events.page_after(after, request.auth.viewer, limit)
