"""Cards without their markup, for the API and downloads.

It is given one seat's view, so it has no secret to let slip.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from html.parser import HTMLParser

from campaigns.events import Happening
from campaigns.models import Audience
from chronicle.describing import ADVANCING
from play.chat.events import LooseRoll
from play.rolls.events import RollCard
from play.sessions.events import AdvancementNews
from rules.actions import Outcome
from rules.notation.rolling import Working
from rules.results import Check

_KEPT_TO = {Audience.TABLE: "open", Audience.OWNER: "private", Audience.GM: "unseen"}


@dataclass(frozen=True)
class PlainRoll:
    """Any of the three kinds of roll."""

    who: str
    what: str
    outcome: Outcome | None
    checks: Sequence[Check]
    subject: str = ""
    character_id: int | None = None
    working: Working | None = None
    """For free dice."""
    chance: Fraction | None = None
    notes: Sequence[str] = ()
    visibility: str = "open"
    voided: bool = False


def plain_roll(seen: Happening) -> PlainRoll | None:
    match seen:
        case RollCard():
            haul = [f"Takes {', '.join(seen.haul)}"] if seen.haul else []
            given = seen.unplaced_modifier
            modifier = [f"{given.reason} {given.value:+}"] if given else []
            return PlainRoll(
                seen.character,
                seen.action,
                seen.outcome,
                seen.checks,
                seen.subject,
                seen.character_id,
                chance=seen.chance,
                notes=(*seen.circumstances, *modifier, *seen.secrets, *haul),
                visibility=seen.visibility.value,
                voided=seen.voided,
            )
        case LooseRoll():
            return PlainRoll(
                seen.roller,
                seen.what,
                seen.outcome,
                seen.checks,
                seen.subject,
                seen.character_id,
                working=seen.working,
                chance=seen.chance,
                visibility=_KEPT_TO[seen.audience],
                voided=seen.voided,
            )
        case AdvancementNews(check=Check() as check):
            return PlainRoll(seen.name, ADVANCING, seen.outcome, [check], character_id=seen.character_id)
    return None


def parts_of_card(html: str) -> list[str]:
    """Its heading and paragraphs, without its buttons. Any new kind of event has its words this way."""
    reader = _CardReader()
    reader.feed(html)
    return list(filter(None, map(str.strip, reader.blocks)))


class _CardReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks = [""]
        self._block = self._passing_over = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in ("h3", "p", "li"):
            self._block = self._block or tag
        if tag == "svg" and "aria-label" in attributes:  # A die: "4 on a d6".
            self.handle_data(f"[{attributes['aria-label'].partition(' ')[0]}]")
        if tag in ("button", "svg") or "button" in attributes.get("class", "").split():
            self._passing_over = self._passing_over or tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self._passing_over:
            self._passing_over = ""
        elif tag == self._block:
            self._block = ""
            self.blocks.append("")

    def handle_data(self, data: str) -> None:
        if not self._passing_over:
            self.blocks[-1] += data
