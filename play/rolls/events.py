"""What each audience may know of a roll."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal, Self

from campaigns.events import Happening, Public
from campaigns.models import Audience
from characters.happenings import character_topic
from rules.actions import Outcome, Rung
from rules.results import Check, Modifier, Result, Time
from rules.tables import Visibility

News = Literal["rolled", "amended", "felt", "chosen", "released", "revealed", "acted_on", "voided"]
Control = Literal[
    "list_goods", "choose", "release", "land", "name_foe", "follow_up", "reveal", "amend", "void"
]
REVISIONS = ("amended", "voided")
OWNERS_CONTROLS = ("choose", "follow_up")


class Attempt(Happening):
    """What anyone knows who knows of the roll at all."""

    character_id: int
    character: str
    action: str
    subject: str
    rolled_by: str
    visibility: Visibility
    news: News
    released: bool
    circumstances: tuple[str, ...]
    modifier: Modifier | None
    voided: bool
    typed: tuple[int, ...]
    subject_is_hidden: bool = False
    """It is a target that the GM has not shown, so only GMs get its name, or learn that it has one."""


class RollCard(Attempt):
    """One audience's view. It starts empty, and gains only what that audience may know."""

    template = "play/roll_card.html"

    chance: Fraction | None = None
    checks: tuple[Check, ...] = ()
    outcome: Outcome | None = None
    succeeded: bool | None = None
    """What `chance` is the chance of. None where the character threw no dice."""
    time: Time | None = None
    rungs: tuple[Rung, ...] = ()
    rung: str = ""
    felt: tuple[str, ...] = ()
    reached_for: tuple[str, ...] | None = None
    haul: tuple[str, ...] = ()
    blow: str = ""
    landed: bool = False
    follow_up: str = ""
    secrets: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    controls: tuple[Control, ...] = ()
    affects: tuple[str, ...] = ()

    def seen_by(self, audience: Audience) -> Self:
        return self

    def topics(self) -> Sequence[str]:
        return self.affects

    @property
    def real_dice(self) -> str:
        return ", ".join(
            f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(self.typed).items()
        )

    @property
    def unplaced_modifier(self) -> Modifier | None:
        """The player's modifier, unless it already stands beside some dice."""
        placed = (each.reason for check in self.checks for each in check.modifiers)
        return None if self.modifier and self.modifier.reason in placed else self.modifier

    @property
    def throw(self) -> int | None:
        """Where to mark the ladder, for someone who knows, unless the outcome came from elsewhere."""
        if not self.checks or self.checks[-1].incomplete:
            return None
        total = self.checks[-1].total
        fell_on = next((rung for rung in self.rungs if rung.up_to is None or total <= rung.up_to), None)
        return total if fell_on and fell_on.outcome == self.rung else None


class Rolled(Attempt):
    kind = "rolled"
    template = RollCard.template

    result: Result
    outcome: Outcome
    rungs: tuple[Rung, ...]
    known_chance: Fraction | None
    known_time: Time | None
    chance: Fraction | None
    secrets: tuple[str, ...]
    assumed: tuple[str, ...]
    """The GM's facts, where the GM has given none and anyone can know the defaults."""
    has_secrets: bool
    secrets_decide_dice: bool
    candid: bool
    revealed: bool
    felt: tuple[str, ...]
    reached_for: tuple[str, ...] | None
    haul: tuple[str, ...]
    blow: str
    landed: bool
    follow_up: str
    controls: tuple[Control, ...]
    sheets: tuple[int, ...]
    """The characters whose sheets this news has changed."""
    gm_only: bool = False
    """Nothing that the players have been told is changed by it."""
    asked: bool = False
    """It answers a request."""

    @property
    def known_turns(self) -> int:
        """As the table knows them, or the clock would tell how a blind roll went."""
        time = self.result.time if self.released else self.known_time
        counts = time and time.unit == "turn" and not self.voided and self.visibility != Visibility.UNSEEN
        return time.count if time and counts else 0

    def seen_by(self, audience: Audience) -> RollCard | None:
        card = {field: getattr(self, field) for field in Attempt.model_fields}
        if audience == Audience.GM:
            card |= self._outcome() | self._everything() | self._for_the_owner() | {"controls": self.controls}
            on_screen = self.visibility != Visibility.OPEN or self.news != "rolled" or self.known_turns
            return RollCard(
                **card | {"affects": (*card["affects"], *["screen"] * bool(on_screen or self.asked))}
            )
        if self.gm_only or self.visibility == Visibility.UNSEEN:
            return None
        if self.subject_is_hidden:
            card |= {"subject": "", "subject_is_hidden": False}
        veiled = self.visibility == Visibility.VEILED
        # Beside an outcome, odds that leave out the GM's facts would only mislead.
        if not (self.released and (self.has_secrets or veiled)):
            card["chance"] = self.known_chance
        if self.released:
            card |= self._outcome()
        else:
            card |= {"time": self.known_time, "affects": tuple(map(character_topic, self.sheets[:1]))}
        if audience == Audience.OWNER:
            card |= self._for_the_owner() | {"affects": (*card["affects"], *["requests"] * self.asked)}
        if self.revealed:
            card |= self._everything()
        elif self.visibility == Visibility.OPEN:
            card |= {"checks": self._open_dice(), "assumed": () if self.has_secrets else self.assumed}
        elif veiled and (self.released or audience == Audience.OWNER):
            card["checks"] = self._veiled_dice()
        return RollCard(**card)

    def _outcome(self) -> dict[str, Any]:
        changed = ("party", *map(character_topic, self.sheets)) if self.sheets else ()
        barred = any(each.kind == "bar" for each in self.result.consequences) or self.news in REVISIONS
        return {
            "outcome": self.outcome,
            "succeeded": self.result.success if self.result.own_check else None,
            "time": self.result.time,
            "rungs": self.rungs,
            "rung": self.result.outcome if self.rungs else "",
            "haul": self.haul,
            "blow": self.blow,
            "landed": self.landed,
            "follow_up": self.follow_up,
            "affects": (*changed, *["bars"] * (barred and self.released), *["targets"] * self.landed),
        }

    def _for_the_owner(self) -> dict[str, Any]:
        controls = tuple(control for control in self.controls if control in OWNERS_CONTROLS)
        return {"felt": self.felt, "reached_for": self.reached_for, "controls": controls}

    def _everything(self) -> dict[str, Any]:
        return {
            "checks": self.result.checks,
            "secrets": self.secrets,
            "assumed": self.assumed,
            "chance": self.chance,
        }

    def _own_checks(self) -> list[Check]:
        return [check for check in self.result.checks if not check.secret]

    def _open_dice(self) -> tuple[Check, ...]:
        checks = self._own_checks()
        if self.candid or not self.has_secrets:
            return tuple(checks)
        return in_the_open(checks)

    def _veiled_dice(self) -> tuple[Check, ...]:
        if self.secrets_decide_dice and not self.released:
            return ()
        # That there was a second throw, such as for damage, would tell how the first one went.
        checks = self._own_checks() if self.released else self._own_checks()[:1]
        return tuple(_without_secrets(check) for check in checks if not check.secret_dice)


def in_the_open(checks: Sequence[Check]) -> tuple[Check, ...]:
    """Dice that everyone watches, against numbers that only the GM knows."""
    return tuple(
        _without_secrets(each) if _has_secrets(each) else each for each in checks if not each.secret_dice
    )


def _has_secrets(check: Check) -> bool:
    return check.secret_target or any(modifier.secret for modifier in check.modifiers)


def _without_secrets(check: Check) -> Check:
    modifiers = tuple(modifier for modifier in check.modifiers if not modifier.secret)
    target = None if check.secret_target or check.on_target else check.target
    return replace(check, modifiers=modifiers, target=target, secret_target=False, incomplete=True)


class BarLifted(Public):
    kind = "bar_lifted"
    template = "play/cards.html#bar_lifted"

    action: str
    subject: str
    by: str

    def topics(self) -> Sequence[str]:
        return ("bars",)
