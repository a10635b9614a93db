"""News of sessions, their logs and the rolls to advance."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel

from campaigns.events import GMOnly, Happening, Public
from campaigns.models import Audience
from characters.happenings import LevelGain, character_topic
from rules.actions import Outcome
from rules.results import Check


class SessionEdited(Public):
    kind = "session_edited"

    redated: bool = False

    def topics(self) -> Sequence[str]:
        return ("sessions",)


class GMLogEdited(GMOnly):
    kind = "gm_log_edited"

    def topics(self) -> Sequence[str]:
        return ("log",)


class LogSaved(Happening):
    """One save from a log's editor. The editor's next save builds on it: see `play.sessions.logs`."""

    kind = "log_saved"

    part: str
    changed: bool
    editor: str
    revision: int
    fingerprint: str

    def seen_by(self, audience: Audience) -> Self | None:
        return self if audience == Audience.GM or (self.part == "log" and self.changed) else None

    def topics(self) -> Sequence[str]:
        return ("log",) if self.changed else ()


class Award(BaseModel, frozen=True):
    character_id: int
    name: str
    xp: str


class SessionNews(SessionEdited):
    kind = "session_news"
    template = "play/cards.html#session"

    number: int
    title: str
    what: Literal["started", "recorded", "closed", "discarded", "awarded"]
    awards: tuple[Award, ...] = ()
    rolls_follow: bool = False

    def topics(self) -> Sequence[str]:
        return ("sessions", "party", "advancement") if self.awards else ("sessions",)


class AdvancementNews(Public):
    kind = "advancement"
    template = "play/cards.html#advancement"

    character_id: int
    name: str
    rolled_by: str
    typed_in: bool
    check: Check | None
    outcome: Outcome
    gain: LevelGain | None

    def topics(self) -> Sequence[str]:
        return ("advancement", "party", character_topic(self.character_id))
