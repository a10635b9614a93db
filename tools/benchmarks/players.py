"""Browsers, as far as a server can tell. Both contenders get the same ones."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import cycle
from uuid import uuid4

import aiohttp

from tools.benchmarks.stack import Contender, Seat, Server

CSRF = "a" * 32
PATIENCE_SECONDS = 20


class Table:
    """It has one roll in flight at a time, so the next card on each socket is that roll's."""

    def __init__(
        self, http: aiohttp.ClientSession, contender: Contender, servers: Sequence[Server], seats: list[Seat]
    ) -> None:
        self.http, self.contender = http, contender
        self.seats = list(zip(seats, cycle(servers)))
        self._turns = cycle(self.seats[1:])
        self._sockets: list[aiohttp.ClientWebSocketResponse] = []
        self._readers: list[asyncio.Task[None]] = []
        self._waiting: set[aiohttp.ClientWebSocketResponse] = set()
        self._all_have_it: asyncio.Future[float] = asyncio.Future()
        self._last_frame = ""

    @property
    def connected(self) -> int:
        return sum(not reader.done() for reader in self._readers)

    def _headers(self, seat: Seat, server: Server) -> dict[str, str]:
        session, csrf = self.contender.cookies
        return {"Cookie": f"{session}={seat['session']}; {csrf}={CSRF}", "Origin": server.url}

    async def sit(self) -> None:
        for seat, server in self.seats:
            address = server.url + seat["socket"] + (f"?after={seat['cursor']}" if "cursor" in seat else "")
            socket = await self.http.ws_connect(address, headers=self._headers(seat, server))
            while "cursor" in seat and "live" not in await socket.receive_json():
                pass
            self._sockets.append(socket)
            self._readers.append(asyncio.create_task(self._read(socket)))

    async def leave(self) -> None:
        for seat, _ in self.seats:
            if "cursor" in seat and self._last_frame:
                seat["cursor"] = json.loads(self._last_frame)["id"]
        for reader in self._readers:
            reader.cancel()
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for frame in socket:
            if self.contender.marker in frame.data:
                self._waiting.remove(socket)
                if not self._waiting:
                    self._last_frame = frame.data
                    self._all_have_it.set_result(time.perf_counter())

    async def roll(self) -> float:
        """Seconds from the POST until every seat has the card. A lost roll ends the benchmark."""
        seat, server = next(self._turns)
        headers = self._headers(seat, server)
        headers |= {"X-CSRFToken": CSRF, "HX-Request": "true", "Idempotency-Key": uuid4().hex}
        self._waiting, self._all_have_it = set(self._sockets), asyncio.Future()
        start = time.perf_counter()
        async with asyncio.timeout(PATIENCE_SECONDS):
            async with self.http.post(
                server.url + seat["roll"], data=seat.get("form"), headers=headers
            ) as reply:
                if reply.status != 204:
                    raise RuntimeError(f"{self.contender.name}: {reply.status} {await reply.text()}")
            return await self._all_have_it - start


@asynccontextmanager
async def seated(
    contender: Contender, servers: Sequence[Server], tables: range
) -> AsyncIterator[list[Table]]:
    """Each table's seats are spread over these servers."""
    connector, no_cookies = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(connector=connector, cookie_jar=no_cookies) as http:
        playing = [Table(http, contender, servers, contender.tables[n]) for n in tables]
        try:
            for table in playing:
                await table.sit()
            yield playing
        finally:
            for table in playing:
                await table.leave()
