"""The campaign, session by session."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.models import Campaign, GameSession
from characters.models import Status
from chronicle import milestones
from chronicle.naming import names_in
from play.sessions.attendance import who_came

PAGE_SIZE = 15

_PASSAGES: dict[str, tuple[str, str]] = {
    milestones.JOINED: ("person", "joined the party"),
    Status.DEAD: ("dire", "died"),
    Status.RETIRED: ("book", "retired"),
    Status.ACTIVE: ("person", "came back"),
}


class Moment(NamedTuple):
    icon: str
    name: str
    what: str


@dataclass
class Chapter:
    session: GameSession | None
    """None for the time before the first."""
    came: list[str] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)


def chapters_of(campaign: Campaign, sessions: Sequence[GameSession], *, with_prologue: bool) -> list[Chapter]:
    chapters = {session.number: Chapter(session) for session in sessions}
    if with_prologue:
        chapters[0] = Chapter(None)
    names, came = names_in(campaign.pk), who_came(campaign, [session.pk for session in sessions])
    for session in sessions:
        chapters[session.number].came = [name for pk, name in names.items() if pk in came[session.pk]]
    for passage in milestones.passages(campaign.pk, chapters.keys(), names):
        icon, what = _PASSAGES[passage.what]
        afterwards = "" if passage.in_session or not passage.chapter else " afterwards"
        chapters[passage.chapter].moments.append(Moment(icon, passage.name, what + afterwards))
    for number, entry in milestones.steps(campaign.pk, chapters.keys(), levels_only=True):
        icon = "plus" if entry.levels > 0 else "minus"
        chapters[number].moments.append(Moment(icon, entry.character.name, milestones.level_in_words(entry)))
    return [chapter for chapter in chapters.values() if chapter.session or chapter.moments]
