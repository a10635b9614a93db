"""News of requests, targets, the clock and the fight."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Self

from pydantic import BaseModel

from campaigns.events import GMOnly, Happening, Public
from campaigns.models import Audience
from characters.happenings import character_topic
from rules.results import Check
from rules.tables import Visibility


class ScreenTouched(GMOnly):
    kind = "screen_touched"

    def topics(self) -> Sequence[str]:
        return ("screen",)


class Asked(Happening):
    """A player's large button. The GM follows the request on their screen, and needs no card."""

    kind = "asked"
    template = "play/ask.html#card"

    character_id: int
    character: str
    title: str
    subject: str = ""
    circumstances: tuple[str, ...] = ()
    visibility: Visibility = Visibility.OPEN
    who_sees: str = ""
    chance: Fraction | None = None
    real_dice: bool = False
    withdrawn: bool = False

    def seen_by(self, audience: Audience) -> Happening | None:
        return {Audience.OWNER: self, Audience.GM: ScreenTouched()}.get(audience)

    def topics(self) -> Sequence[str]:
        return ("requests",)


class TargetsChanged(Happening):
    kind = "targets_changed"

    visibly: bool = False

    def seen_by(self, audience: Audience) -> Self | None:
        return self if self.visibly or audience == Audience.GM else None

    def topics(self) -> Sequence[str]:
        return ("targets",)


class TargetWounded(Happening):
    kind = "target_wounded"
    template = "play/scene_cards.html#wounded"

    target_id: int
    name: str
    damage: int
    """Healing is negative."""
    visibly: bool
    undone: bool = False

    @property
    def what(self) -> str:
        return f"takes {self.damage} damage" if self.damage > 0 else f"heals {-self.damage}"

    def seen_by(self, audience: Audience) -> Happening | None:
        return self if audience == Audience.GM else TargetsChanged(visibly=self.visibly).seen_by(audience)

    def topics(self) -> Sequence[str]:
        return ("targets",)


class SceneTouched(Public):
    kind = "scene_touched"

    def topics(self) -> Sequence[str]:
        return ("scene",)


class SceneNews(SceneTouched):
    kind = "scene_news"
    template = "play/scene_cards.html#news"

    headline: str
    sentences: tuple[str, ...] = ()
    urgent: bool = False
    character_id: int | None = None

    def topics(self) -> Sequence[str]:
        return ("scene", *([character_topic(self.character_id)] if self.character_id else []))


class Initiative(BaseModel, frozen=True):
    name: str
    check: Check


class RoundBegun(SceneTouched):
    kind = "round_begun"
    template = "play/scene_cards.html#round"

    round: int
    rolls: tuple[Initiative, ...]
