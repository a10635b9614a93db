"""What version 1 sends. Programs rely on every name here: add to them, but change none."""

from datetime import date, datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict

Value = bool | int | float | str | None


class Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)


class Error(Shape):
    code: str
    """For programs, such as `not_found`."""
    message: str
    """For people."""
    field: str | None
    """The parameter or the part of the body at fault, such as `facts.weapon`, if there is one."""


class Seat(Shape):
    id: int
    name: str
    role: Literal["gm", "player", "spectator"]


class Campaign(Shape):
    id: int
    name: str
    ruleset: str
    xp_step: float
    """XP comes in multiples of this: 0.25 or 1."""
    live_session: int | None
    """The number of the session being played."""


class Me(Shape):
    token: str
    """The token’s name."""
    access: Literal["public", "read", "write"]
    """A `public` token is told only what a spectator would be. Only a `write` token may `POST`."""
    seat: Seat
    campaign: Campaign
    cursor: UUID
    """Pass this as `after` to get only the events from now on."""


class Character(Shape):
    id: int
    name: str
    title: str
    """As under the name on the sheet."""
    status: Literal["active", "retired", "dead"]
    player: Seat | None
    is_retainer: bool
    level: int
    hit_points: int
    max_hit_points: int
    xp: float


class CharacterPage(Shape):
    characters: list[Character]
    more: bool
    """If so, ask again with the last `id` as `after`."""


class Choice(Shape):
    value: Value
    label: str


class Fact(Shape):
    """Something that can be said about a roll."""

    key: str
    label: str
    type: Literal["boolean", "integer", "number", "string", "choice"]
    default: Value
    """What applies to this character if it is left out. Always null for a GM’s fact."""
    choices: list[Choice] | None
    minimum: float | None
    maximum: float | None


class Variant(Shape):
    """One of an action’s buttons on the sheet, such as a weapon or a kind of saving throw."""

    label: str
    facts: dict[str, Value]
    """Send these to roll it."""
    chance: float | None
    """From 0 to 1, by what the player knows. Null if there is an obstacle, or the dice only measure."""
    obstacle: str | None
    """Why it cannot be rolled as it stands."""


class Action(Shape):
    id: str
    name: str
    summary: str
    visibility: Literal["open", "veiled", "blind", "unseen"]
    """Who usually sees the roll."""
    subject: Literal["none", "optional", "required"]
    """Whether it takes the name of what it is tried on."""
    rolls_dice: bool
    """If not, it takes neither `modifier` nor `gm`."""
    facts: list[Fact]
    gm_facts: list[Fact]
    """Empty, except for a GM."""
    variants: list[Variant]


class Sheet(Character):
    notes: str | None
    """Markdown. Null, except for the character’s player and a GM."""
    can_roll: bool
    """Whether this token may roll for the character."""
    actions: list[Action]


class Session(Shape):
    number: int
    title: str
    played_on: date
    closed_at: datetime | None


class SessionPage(Shape):
    sessions: list[Session]
    more: bool
    """If so, ask again with the last `number` as `after`."""


class SessionRecord(Session):
    present: list[int]
    """The ids of the characters who were there."""
    log: str
    """Markdown."""
    gm_log: str | None
    """Markdown. Null, except for a GM."""


class Die(Shape):
    sides: int
    face: int
    """From 1 to `sides`. On a Fate die, 1, 2 and 3 stand for −1, 0 and +1."""
    counts: bool = True
    """False if it was dropped or rerolled, or did not qualify."""


class Modifier(Shape):
    value: int
    reason: str


class Throw(Shape):
    label: str = ""
    """Such as “Damage”. The main throw usually has none."""
    dice: list[Die]
    modifiers: list[Modifier] = []
    """Under some rules these have moved the target, and not the total."""
    total: int
    target: int | None = None
    roll_under: bool = False
    """The total must be at most the target. Otherwise it must be at least that."""
    incomplete: bool = False
    """The GM knows of a modifier or a target that is left out here."""


class Outcome(Shape):
    headline: str
    sentence: str
    tone: Literal["good", "mixed", "bad", "dire"]


class Roll(Shape):
    roller: str
    """A character, a monster or a person."""
    title: str
    subject: str = ""
    throws: list[Throw]
    """Only those that this token may see."""
    outcome: Outcome | None
    """Null for free dice that have no target, and while the GM keeps it back."""
    success: bool | None = None
    """Whether free dice met their target, as in `2d6>=9`. Null for any other roll."""
    chance: float | None = None
    voided: bool = False


class Message(Shape):
    speaker: str
    text: str


class Event(Shape):
    id: UUID
    card: UUID
    """A later event with the same card replaces this one, as when a roll is told, amended or voided."""
    at: datetime
    session: int | None
    kind: str
    """`roll`, `message`, `request`, `level`, `character`, `session_started`, `session_closed` or `other`."""
    text: str
    """One line of plain text. It holds what people typed, so escape it for HTML or Markdown."""
    private: bool = False
    """It holds something that the whole table does not see."""
    character_id: int | None = None
    roll: Roll | None = None
    message: Message | None = None
    level: int | None = None
    """The level that the character has just reached."""


class EventPage(Shape):
    events: list[Event]
    cursor: UUID
    """Pass this as `after` next time."""
    more: bool
    """If so, ask again at once. A page can be short, or even empty, and still have more after it."""
