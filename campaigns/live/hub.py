"""Hands each committed event to the rooms of this process, in order and with no gap.

Events may be published out of order, or not at all if a process dies after its commit. A room that
sees a gap reads the log, and a sweep looks for news that nobody brought.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error

from accounts.sessions import SignIn, lapsed
from campaigns.live.background import carrying_on, in_background
from campaigns.live.bulletins import Bulletin, bulletins_after
from campaigns.live.rooms import DATABASE_DOWN, LIVE, Listener, Room
from campaigns.live.words import Word
from campaigns.models import Campaign

if TYPE_CHECKING:
    from campaigns.live.relay import Relay

SWEEP_SECONDS = 5
DATABASE_PATIENCE_SECONDS = 10
HEAD_START_SECONDS = 0.0001
BATCH = 200


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._relay: Relay | None = None
        self._behind: asyncio.Queue[int] = asyncio.Queue()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop, self._behind = asyncio.get_running_loop(), asyncio.Queue()
        self._relay = None
        if settings.REDIS_URL:
            from campaigns.live.relay import Relay  # Here, because redis-py takes 6 MB.

            self._relay = Relay(settings.REDIS_URL, self._hear)
        work = [self._catch_up(), self._sweep(), *([self._relay.run()] if self._relay else [])]
        tasks = [in_background(job) for job in work]
        try:
            yield
        finally:
            self._loop = None
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def draw(self, bulletin: Bulletin) -> None:
        """From any thread, before `publish`. Renders the cards that this process's sockets will need."""
        if room := self.rooms.get(bulletin.event.campaign_id):
            for listener in room.listeners.copy():
                bulletin.frame_for(listener.member)

    def publish(self, bulletin: Bulletin) -> None:
        """From any thread."""
        self._soon(self._publish, bulletin)
        if bulletin.event.campaign_id in self.rooms:
            # Gives Python's lock to the loop: the table is waiting for the card, and nobody for the reply.
            time.sleep(HEAD_START_SECONDS)

    def hang_up(self, user_id: int) -> None:
        """From any thread. Browsers that are still signed in connect again."""
        self._soon(self._spread, Word(signed_out=user_id))

    def has_place_for(self, listener: Listener) -> bool:
        room = self.rooms.get(listener.member.campaign_id)
        return room is None or room.has_place_for(listener)

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        campaign = listener.member.campaign
        room = self.rooms.setdefault(campaign.pk, Room(campaign.last_event_number))
        room.enter(listener)
        self._say_who_is_here(campaign.pk, room)
        try:
            yield
        finally:
            room.listeners.discard(listener)
            room.share_presence()
            self._say_who_is_here(campaign.pk, room)
            if not room.listeners:
                del self.rooms[campaign.pk]

    def _soon(self, work: Callable[[Any], None], argument: object) -> None:
        if loop := self._loop:
            with suppress(RuntimeError):  # The server is stopping.
                loop.call_soon_threadsafe(work, argument)

    def _publish(self, bulletin: Bulletin) -> None:
        event = bulletin.event
        room = self.rooms.get(event.campaign_id)
        if room and not room.offer(bulletin):
            self._behind.put_nowait(event.campaign_id)
        self._say(Word(campaign_id=event.campaign_id, number=event.number))

    def _say(self, word: Word) -> None:
        if self._relay:
            self._relay.say(word)

    def _spread(self, word: Word) -> None:
        self._hear(word)
        self._say(word)

    def _say_who_is_here(self, campaign_id: int, room: Room) -> None:
        self._say(Word(campaign_id=campaign_id, present=room.present_here()))

    def _hear(self, word: Word) -> None:
        if word.signed_out:
            for listener, sign_in in self._signed_in().items():
                if sign_in.user_id == word.signed_out:
                    listener.post(None)
        elif room := self.rooms.get(word.campaign_id):
            if word.number > room.number:
                self._behind.put_nowait(word.campaign_id)
            if word.present is not None and room.note_presence(word.sender, word.present):
                self._say_who_is_here(word.campaign_id, room)

    def _signed_in(self) -> dict[Listener, SignIn]:
        return {each: each.sign_in for room in self.rooms.values() for each in room.listeners if each.sign_in}

    async def _hang_up_on_the_lapsed(self) -> None:
        """Word of a sign-out can be lost, and a password that is reset from the command line sends none."""
        signed_in = self._signed_in()
        ended = await database_sync_to_async(lapsed)(signed_in.values())
        for listener, sign_in in signed_in.items():
            if sign_in in ended:
                listener.post(None)

    async def _catch_up(self) -> None:
        while True:
            campaign_id = await self._behind.get()
            if room := self.rooms.get(campaign_id):
                with carrying_on():
                    missed = await database_sync_to_async(bulletins_after)(campaign_id, room.number, BATCH)
                    for bulletin in missed:
                        room.offer(bulletin)
                    if len(missed) == BATCH:
                        self._behind.put_nowait(campaign_id)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            with carrying_on(), self._watching_the_database():
                for campaign_id, room in self.rooms.items():
                    room.share_presence()
                    self._say_who_is_here(campaign_id, room)
                await self._hang_up_on_the_lapsed()
                for campaign_id, number in await _latest_numbers(list(self.rooms)):
                    self._hear(Word(campaign_id=campaign_id, number=number))

    @contextmanager
    def _watching_the_database(self) -> Iterator[None]:
        """Tells every socket whether the database answered. One that has hung raises nothing."""
        late = asyncio.get_running_loop().call_later(DATABASE_PATIENCE_SECONDS, self._report, DATABASE_DOWN)
        try:
            yield
        except Error:
            self._report(DATABASE_DOWN)
            raise
        else:
            self._report(LIVE)
        finally:
            late.cancel()

    def _report(self, status: str) -> None:
        for room in self.rooms.values():
            room.report(status)


@database_sync_to_async
def _latest_numbers(campaign_ids: list[int]) -> list[tuple[int, int]]:
    return list(Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "last_event_number"))


hub = Hub()


def hang_up_on(user_id: int, **signal: object) -> None:
    hub.hang_up(user_id)
