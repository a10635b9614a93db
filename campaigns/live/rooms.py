"""The sockets of one campaign in this process. All of it runs on the event loop."""

import asyncio
import json
import time
from dataclasses import dataclass, field

from accounts.sessions import SignIn
from campaigns.live.bulletins import Bulletin
from campaigns.models import Member

MOST_UNSENT = 1000
MOST_SOCKETS_A_SEAT = 100
PRESENCE_LIFE_SECONDS = 20
LIVE = json.dumps({"live": True})
DATABASE_DOWN = json.dumps({"down": "database"})


@dataclass(eq=False)
class Listener:
    """One socket's outbox. None in it means hang up."""

    member: Member
    sign_in: SignIn | None
    """The table display has none."""
    own_seat_id: int
    """In a demo, `member` may be a seat that this one has borrowed."""
    outbox: asyncio.Queue[Bulletin | str | None] = field(default_factory=asyncio.Queue)
    looker: Member | None = None
    """The GM who is only viewing as `member`."""
    status: str = LIVE
    """The answer to a ping."""

    @property
    def present_as(self) -> Member:
        return self.looker or self.member

    def post(self, item: Bulletin | str | None) -> None:
        # A browser that has stopped reading is dropped. It catches up from the log when it returns.
        unsent = self.outbox.qsize()
        if unsent <= MOST_UNSENT:
            self.outbox.put_nowait(item if unsent < MOST_UNSENT else None)


class Room:
    def __init__(self, number: int) -> None:
        self.number = number
        self.listeners: set[Listener] = set()
        self._elsewhere: dict[str, tuple[float, dict[int, str]]] = {}
        self._presence = ""

    def offer(self, bulletin: Bulletin) -> bool:
        """Pass on the next event in order. False if there is a gap before this one."""
        if bulletin.event.number == self.number + 1:
            self.number += 1
            for listener in self.listeners:
                listener.post(bulletin)
            if seat := bulletin.seat_change:
                self._rename(seat.member_id, seat.name)
        return bulletin.event.number <= self.number

    def _rename(self, member_id: int, name: str) -> None:
        for listener in self.listeners:
            if listener.present_as.pk == member_id:
                listener.present_as.name = name
        self.share_presence()

    def report(self, status: str) -> None:
        for listener in self.listeners:
            if listener.status != status:
                listener.status = status
                listener.post(status)

    def has_place_for(self, listener: Listener) -> bool:
        return sum(each.own_seat_id == listener.own_seat_id for each in self.listeners) < MOST_SOCKETS_A_SEAT

    def enter(self, listener: Listener) -> None:
        self.listeners.add(listener)
        if not self.share_presence():
            listener.post(self._presence)

    def present_here(self) -> dict[int, str]:
        return {listener.present_as.pk: listener.present_as.name for listener in self.listeners}

    def note_presence(self, process: str, names: dict[int, str]) -> bool:
        """Who is connected to another process. True if that process is new to this room."""
        new = process not in self._elsewhere
        self._elsewhere[process] = (time.monotonic() + PRESENCE_LIFE_SECONDS, names)
        self.share_presence()
        return new

    def share_presence(self) -> bool:
        """Tell everyone who is here, if that has changed."""
        now = time.monotonic()
        self._elsewhere = {process: note for process, note in self._elsewhere.items() if note[0] > now}
        names = self.present_here()
        for _, others in self._elsewhere.values():
            names |= others
        frame = json.dumps({"present": [names[member_id] for member_id in sorted(names)]})
        if frame == self._presence:
            return False
        self._presence = frame
        for listener in self.listeners:
            listener.post(frame)
        return True
