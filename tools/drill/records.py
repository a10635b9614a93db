"""What the drill sent, what the database holds, and what is wrong between the two."""

import re
from dataclasses import dataclass, field
from itertools import count
from typing import Literal
from uuid import uuid4

from pydantic import BaseModel

Kind = Literal["lost", "duplicated", "leaked", "misordered", "unbalanced", "damaged", "misanswered"]

_MARKER = re.compile(r"zq\d+q")
_numbers = count()
moment = count(1).__next__
"""A clock that orders what the drill does."""


def new_marker() -> str:
    """A word that is used once, and so can be traced wherever it turns up."""
    return f"zq{next(_numbers)}q"


def markers_in(text: str) -> set[str]:
    return set(_MARKER.findall(text))


@dataclass(frozen=True)
class Finding:
    kind: Kind
    detail: str


class Stuck(Exception):
    """Play cannot go on."""


@dataclass(eq=False)
class Action:
    """One tap, which makes one event, and what the drill knows should come of it."""

    what: str
    path: str
    form: dict[str, str | int]
    told: dict[str, set[str]]
    """The seats that get the event, each with the markers on its card."""
    shown_dice: set[str] | None = None
    """For a roll with secret dice, the seats that see them."""
    shown_outcome: set[str] | None = None
    posted: str = ""
    """The marker that Discord gets."""
    key: str = field(default_factory=lambda: uuid4().hex)
    sent_at: int = 0
    acknowledged_at: int = 0

    def __str__(self) -> str:
        return f"{self.what} ({self.key[:8]})"


class Seat(BaseModel):
    name: str
    member_id: int
    session: str
    character_id: int | None


class Seating(BaseModel):
    campaign_id: int
    seats: list[Seat]
    """The GM, then the players, then a spectator."""
    last_event_number: int


class StoredEvent(BaseModel):
    number: int
    public_id: str
    request_key: str | None


class StoredSheet(BaseModel):
    quarters: int
    quarters_in_ledger: int
    damage: int


class StoredTable(BaseModel):
    events: list[StoredEvent]
    sheets: dict[int, StoredSheet]
    rolls: list[str]
    """The subject of each row."""


class Stored(BaseModel):
    tables: dict[int, StoredTable]
    damage: list[str]
