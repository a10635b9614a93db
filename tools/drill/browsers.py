"""A seat's browser, which retries as static/js/requests.js does and reconnects as socket.js does."""

import asyncio
import re
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import aiohttp

from tools.benchmarks.players import CSRF
from tools.drill.records import Action, Finding, Seat, Stuck, markers_in, moment

PATIENCE_SECONDS = 120
RETRY_SECONDS = 0.5
HEARTBEAT_SECONDS, ANSWER_WITHIN_SECONDS, LONGEST_WAIT_SECONDS = 20, 4, 5
NO_CONNECTION = (aiohttp.ClientError, OSError)
EXPLANATIONS = {429: "in a minute", 503: "cannot reach its database", 507: "disk is full"}


async def until(condition: Callable[[], object], what: str) -> None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                await asyncio.sleep(0.02)
    except TimeoutError:
        raise Stuck(f"Gave up waiting for {what}.") from None


@dataclass
class Network:
    """What all the browsers share. Each connection goes to any web process, as through a proxy."""

    http: aiohttp.ClientSession
    addresses: list[str]
    counts: Counter[str | int] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)


@dataclass(frozen=True)
class Frame:
    event_id: str
    card: str
    markers: set[str]
    has_dice: bool
    has_outcome: bool

    @classmethod
    def of(cls, event_id: str, html: str) -> "Frame":
        card = re.search(r'data-card="(.+?)"', html)
        has_dice, has_outcome = 'class="check' in html, bool(re.search(r'class="outcome \w', html))
        return cls(event_id, card[1] if card else "", markers_in(html), has_dice, has_outcome)


@dataclass
class Visit:
    """From one loading of the page to the next."""

    cursor: str
    frames: list[Frame] = field(default_factory=list)

    @property
    def last_seen(self) -> str:
        return self.frames[-1].event_id if self.frames else self.cursor


class Browser:
    def __init__(self, network: Network, home: str, seat: Seat, random: Random) -> None:
        self.network, self.home, self.seat, self.name, self.random = network, home, seat, seat.name, random
        self.visits: list[Visit] = []
        self.cards: dict[str, str] = {}
        """By their markers."""
        self.markers_in_replies: set[str] = set()
        self.is_live = False
        self.awake = asyncio.Event()
        self.awake.set()
        self._socket: aiohttp.ClientWebSocketResponse | None = None

    def _headers(self, address: str) -> dict[str, str]:
        return {"Cookie": f"tenfoot_session={self.seat.session}; tenfoot_csrf={CSRF}", "Origin": address}

    async def _try(self, path: str, action: Action | None) -> str | None:
        """None if it has to be tried again."""
        address, counts = self.random.choice(self.network.addresses), self.network.counts
        headers = self._headers(address)
        if action:
            headers |= {"X-CSRFToken": CSRF, "HX-Request": "true", "Idempotency-Key": action.key}
        method, form = ("POST", action.form) if action else ("GET", None)
        try:
            async with self.network.http.request(
                method, address + self.home + path, data=form, headers=headers, allow_redirects=False
            ) as reply:
                status, text = reply.status, await reply.text()
        except NO_CONNECTION:
            counts["unanswered"] += 1
            return None
        self.markers_in_replies |= markers_in(text)
        if status in (200, 204):
            return text
        counts[status] += 1
        complaint = f"{self.name}’s {action or path} got {status}: {' '.join(text.split())[-300:]}"
        if status < 500 and status not in EXPLANATIONS:
            raise Stuck(complaint)
        if status not in EXPLANATIONS or EXPLANATIONS[status] not in text:
            self.network.findings.append(Finding("misanswered", complaint))
        return None

    async def fetch(self, path: str, action: Action | None = None) -> str:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while (text := await self._try(path, action)) is None:
                    await asyncio.sleep(RETRY_SECONDS)
                return text
        except TimeoutError:
            raise Stuck(f"{self.name}’s {action or path} was never accepted.") from None

    async def tap(self, action: Action, *, clumsily: bool) -> None:
        """A clumsy tap is sent twice at once, or once more after its connection has broken."""
        action.sent_at = moment()
        tries = 1
        if clumsily and self.random.random() < 0.5:
            tries = 2
        elif clumsily:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._try(action.path, action), self.random.uniform(0, 0.05))
        await asyncio.gather(*(self.fetch(action.path, action) for _ in range(tries)))
        action.acknowledged_at = moment()
        self.network.counts.update(acknowledged=1, repeated=int(clumsily))

    async def load(self) -> None:
        [cursor] = re.findall(r'data-cursor="(.+?)"', await self.fetch("table/"))
        self.visits.append(Visit(cursor))

    async def follow_the_feed(self) -> None:
        failures = 0
        while await self.awake.wait():
            must_reload = False
            with suppress(*NO_CONNECTION):
                must_reload = await self._listen()
            failures = 0 if self.is_live else failures + 1
            self.is_live, self._socket = False, None
            if must_reload:
                self.network.counts["reloads"] += 1
                await self.load()
            else:
                await asyncio.sleep(
                    min(0.25 * 2**failures, LONGEST_WAIT_SECONDS) * self.random.uniform(1, 1.5)
                )

    async def _listen(self) -> bool:
        """True if told to reload."""
        address, visit = self.random.choice(self.network.addresses), self.visits[-1]
        self.network.counts["connections"] += 1
        url = f"{address}{self.home}live?after={visit.last_seen}"
        async with self.network.http.ws_connect(url, headers=self._headers(address)) as self._socket:
            while (message := await _next_message(self._socket)).type == aiohttp.WSMsgType.TEXT:
                match message.json():
                    case {"reload": True}:
                        return True
                    case {"live": True}:
                        self.is_live = True
                    case {"id": event_id, "html": html}:
                        visit.frames.append(frame := Frame.of(event_id, html))
                        self.cards |= dict.fromkeys(frame.markers, frame.card)
        return False

    def cut(self) -> None:
        """With no closing handshake."""
        if self._socket and (line := self._socket.get_extra_info("socket")):
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)


async def _next_message(feed: aiohttp.ClientWebSocketResponse) -> aiohttp.WSMessage:
    try:
        return await feed.receive(HEARTBEAT_SECONDS)
    except TimeoutError:
        await feed.send_str("ping")
        return await feed.receive(ANSWER_WITHIN_SECONDS)
