"""The feed's WebSocket. A browser sends only pings; docs/architecture.md lists the frames that it gets."""

import json
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs
from uuid import UUID

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.db import Error
from django.http import HttpRequest, parse_cookie

from accounts.models import User
from accounts.sessions import SessionStore, SignIn
from campaigns.access import find_seat, own_seat, seats_to_view
from campaigns.events import EVERYONE
from campaigns.live.background import in_background
from campaigns.live.bulletins import Bulletin, bulletins_after
from campaigns.live.hub import hub
from campaigns.live.rooms import DATABASE_DOWN, LIVE, Listener
from campaigns.models import DisplayLink, Event, Member
from database.outages import outage_behind

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

BATCH = 100
MOST_MISSED = 1000
RELOAD = json.dumps({"reload": True})


class Stale(Exception):
    """The browser's page can no longer be brought up to date, and must be loaded afresh."""


async def feed(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    route = scope["url_route"]["kwargs"]
    find: Any = _display_for if "token" in route else _looker_for if "member_id" in route else _listener_for
    # Accepted whoever it is: a browser cannot tell a refused handshake from a server that is down.
    await send({"type": "websocket.accept"})
    with suppress(OSError):  # The browser has gone.
        try:
            listener = await find(scope, **route)
            if listener is None:
                raise Stale
            await _serve(listener, _cursor(scope), receive, send)
        except Stale:
            await _send_text(send, RELOAD)
        except Error as error:
            if not outage_behind(error):
                raise
            await _send_text(send, DATABASE_DOWN)
        await send({"type": "websocket.close"})


@database_sync_to_async
def _listener_for(scope: Message, campaign_id: int) -> Listener | None:
    user, session = _visitor(scope)
    member = find_seat(user, session, campaign_id)
    if member is None:
        return None
    own = member if member.user_id == user.pk else own_seat(user, campaign_id)
    return Listener(member, SignIn.of(user, session), own.pk) if own else None


@database_sync_to_async
def _looker_for(scope: Message, campaign_id: int, member_id: int) -> Listener | None:
    user, session = _visitor(scope)
    own = own_seat(user, campaign_id)
    member = seats_to_view(own).filter(pk=member_id).first() if own else None
    return Listener(member, SignIn.of(user, session), own.pk, looker=own) if own and member else None


@database_sync_to_async
def _display_for(scope: Message, token: str) -> Listener | None:
    link = DisplayLink.objects.select_related("campaign").filter(token=token).first()
    return Listener(link.viewer, sign_in=None, own_seat_id=link.SEAT) if link else None


def _visitor(scope: Message) -> tuple[User | AnonymousUser, SessionStore]:
    """Channels' middleware would keep all this for the socket's life, and come between it and each frame."""
    cookies = parse_cookie(_header(scope, b"cookie"))
    request = HttpRequest()
    request.session = session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    return get_user(request), session


def _header(scope: Message, name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b""), "latin-1")


async def _serve(listener: Listener, cursor: UUID, receive: Receive, send: Send) -> None:
    number = await _number_of(listener.member, cursor)
    if not hub.has_place_for(listener):
        return  # The browser keeps trying, and gets in once another of the seat's tabs has closed.
    # Listen before reading the backlog, so that nothing falls between the two.
    with hub.listening(listener):
        pings = in_background(_answer_pings(listener, receive))
        try:
            number = await _send_backlog(listener, number, send)
            await _send_text(send, LIVE)
            while (item := await listener.outbox.get()) is not None:
                if isinstance(item, str):
                    await _send_text(send, item)
                elif item.event.number > number:
                    await _send_bulletin(listener, item, send)
        finally:
            pings.cancel()


async def _answer_pings(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] == "websocket.receive":
        listener.post(listener.status)
    listener.post(None)


def _cursor(scope: Message) -> UUID:
    try:
        return UUID(parse_qs(scope["query_string"].decode())["after"][0])
    except (KeyError, ValueError):
        raise Stale from None


@database_sync_to_async
def _number_of(member: Member, cursor: UUID) -> int:
    known = Event.objects.filter(campaign=member.campaign_id).known_to(member)
    event = known.filter(public_id=cursor).first()
    if event is None or known.filter(number__gt=event.number)[MOST_MISSED:].exists():
        raise Stale
    return event.number


async def _send_backlog(listener: Listener, number: int, send: Send) -> int:
    member = listener.member
    while True:
        missed = await database_sync_to_async(bulletins_after)(member.campaign_id, number, BATCH, member)
        for bulletin in missed:
            await _send_bulletin(listener, bulletin, send)
            number = bulletin.event.number
        if len(missed) < BATCH:
            return number


async def _send_bulletin(listener: Listener, bulletin: Bulletin, send: Send) -> None:
    if bulletin.unseats in (listener.member.pk, listener.own_seat_id, EVERYONE):
        raise Stale
    if frame := bulletin.frame_for(listener.member):
        await _send_text(send, frame)


async def _send_text(send: Send, text: str) -> None:
    await send({"type": "websocket.send", "text": text})


async def refuse(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


class SameOrigin:
    """Only our own pages may open a socket.

    Channels' validators compare the origin with a fixed list, and on a LAN there is none.
    """

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        origin, host = _header(scope, b"origin"), _header(scope, b"host")
        ours = origin in (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
        await (self.inner if ours else refuse)(scope, receive, send)


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    async with hub.running():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
