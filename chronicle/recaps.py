"""A session's recap, as Markdown. Its page, its editor and its copy all start from here."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import QuerySet
from django.utils.dateformat import format as format_date

from campaigns import prose, wording
from campaigns.edits import Edits
from campaigns.events import Happening
from campaigns.models import Audience, Event, GameSession
from campaigns.writes import Write, existing, gm_change
from characters.happenings import GoodsMoved, SheetChanged
from characters.models import Character, LedgerEntry, Status
from chronicle import milestones
from chronicle.describing import ADVANCING
from chronicle.happenings import RecapEdited
from chronicle.index import catch_up
from chronicle.loot import added_up
from chronicle.models import PASSAGES, EditedRecap, Entry, Mark
from chronicle.naming import Names, as_now_named, names_in
from play.rolls.events import RollCard
from play.sessions.actions import attendance_at
from play.sessions.events import AdvancementNews
from rules.actions import Outcome
from rules.ruleset import AnyRuleset

MOST_ROLLS = 12
MOST_ENTRIES = 500
"""Of a session that has been left open for months, this many finds are read, and as many notable rolls."""

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#]")
# An address may have brackets of its own, but the punctuation after it is not part of it.
_ADDRESS = re.compile(r"""(?<!\]\()(https?://(?:[^\s<>()`\\]|\([^\s<>()`\\]*\))+(?<![.,;:!?'"’”]))""")

Marked = Sequence[tuple[str, Happening | None]]


def recap_markdown(session: GameSession, audience: Audience = Audience.TABLE) -> str:
    """The whole recap. The GM's adds the rolls that are still secret, but never the GM's own log."""
    return titled(session, edited_text(session) or built_text(session, audience))


def titled(session: GameSession, text: str) -> str:
    return f"# {as_text(session)}\n\n*{format_date(session.played_on, 'l j F Y')}*\n\n{text}".rstrip() + "\n"


def edited_text(session: GameSession) -> str:
    return EditedRecap.objects.filter(session=session).values_list("text", flat=True).first() or ""


def built_text(session: GameSession, audience: Audience = Audience.TABLE) -> str:
    catch_up(session.campaign)
    # A recap is nobody's own, so it has no owner's view.
    audience = Audience.GM if audience == Audience.GM else Audience.TABLE
    entries = Entry.objects.told_to(audience).filter(campaign=session.campaign_id)
    rolls = entries.filter(session=session, mark__in=[Mark.DOUBLE_ONE, Mark.LONG_ODDS])
    # By chapter, since the haul is often entered after the close.
    finds = entries.filter(chapter=session.number).exclude(mark__in=PASSAGES)
    names = names_in(session.campaign_id)
    sections = {
        "Who came": _who_came(session),
        "What happened": self_contained(session.log),
        "Notable rolls": _listed(_notable_rolls(_marked(rolls, audience, names))),
        "Loot": _listed(_loot(_marked(finds, audience, names), session.campaign.rules)),
        "Deaths": _listed(_deaths(session, names)),
        "XP and levels": _listed(_advances(session)),
    }
    return "\n\n".join(f"## {heading}\n\n{text}" for heading, text in sections.items() if text)


@gm_change
def edit_recap(write: Write, *, number: int, edits: Edits) -> Event:
    """No text at all goes back to the built recap."""
    session = existing(write.campaign.sessions.all(), "session", number=number)
    for text in edits.against({"text": edited_text(session)}).values():
        if text:
            EditedRecap.objects.update_or_create(session=session, defaults={"text": text})
        else:
            EditedRecap.objects.filter(session=session).delete()
    return write.record(RecapEdited(), session=session)


def as_text(value: object) -> str:
    """Something that a person typed, to be read as text. It must not begin a line.

    A web address goes in angle brackets instead, as Discord would take a backslash for part of it.
    """
    parts = _ADDRESS.split(" ".join(str(value).split()))
    return "".join(
        f"<{part}>" if index % 2 else _MARKUP.sub(r"\\\g<0>", part) for index, part in enumerate(parts)
    )


def _name(value: object) -> str:
    return f"**{as_text(value)}**"


def _listed(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def self_contained(log: str) -> str:
    """A block of code that the GM never closed would swallow the rest of the recap."""
    if "```" not in log and "~~~" not in log:
        return log
    tokens = prose.tokens_of(f"{log}\n\nmore")
    return f"{log}\n{tokens[-1].markup}" if tokens and tokens[-1].type == "fence" else log


def _marked(entries: QuerySet[Entry], audience: Audience, names: Names) -> Marked:
    first = entries.select_related("event").order_by("place")[:MOST_ENTRIES]
    return [(each.mark, as_now_named(each.seen_by(audience), names)) for each in first]


def _who_came(session: GameSession) -> str:
    players = dict(session.campaign.members.values_list("pk", "name"))
    return ", ".join(
        _name(each) + (f" ({as_text(players[each.player_id])})" if each.player_id else "")
        for each, came in attendance_at(session).items()
        if came
    )


def _notable_rolls(marked: Marked) -> Iterator[str]:
    lines = []
    for mark, seen in marked:
        if isinstance(seen, AdvancementNews):
            lines.append(f"{_name(seen.name)}, {ADVANCING}: {_told('double 1', seen.outcome)}")
        elif isinstance(seen, RollCard) and seen.outcome:
            beaten = mark == Mark.LONG_ODDS and seen.chance
            why = f"made it at {wording.percent(beaten)}" if beaten else "double 1"
            what = as_text(seen.action) + (f" ({as_text(seen.subject)})" if seen.subject else "")
            untold = "" if seen.released else " *The table has not been told.*"
            lines.append(f"{_name(seen.character)}, {what}: {_told(why, seen.outcome)}{untold}")
    yield from lines[:MOST_ROLLS]
    if len(lines) > MOST_ROLLS:
        yield f"And {len(lines) - MOST_ROLLS} more."


def _told(why: str, outcome: Outcome) -> str:
    """Why the roll is notable, unless its outcome says so already, and then the outcome."""
    words = f"{outcome.headline}{'.' * outcome.headline[-1:].isalnum()} {outcome.sentence}"
    return as_text(words if why in words.lower() else f"{why}. {words}")


def _loot(marked: Marked, rules: AnyRuleset) -> Iterator[str]:
    cards: dict[int, list[Happening]] = defaultdict(list)
    names: dict[int, str] = {}
    for _, seen in marked:
        match seen:
            case RollCard(character_id=holder, character=name) | SheetChanged(character_id=holder, name=name):
                names[holder] = name
            case GoodsMoved(name=name):
                holder = 0
                names[holder] = name
            case _:
                continue
        cards[holder].append(seen)
    for holder, theirs in cards.items():
        if hoard := added_up(theirs, rules):
            yield f"{_name(names[holder])}: {'; '.join(map(as_text, hoard))}"


def _deaths(session: GameSession, names: Names) -> Iterator[str]:
    """One that was entered after the close still belongs to that night."""
    passages = milestones.passages(session.campaign_id, [session.number], names)
    return (f"{_name(each.name)} died." for each in passages if each.what == Status.DEAD)


def _advances(session: GameSession) -> Iterator[str]:
    parts: dict[Character, list[str]] = defaultdict(list)
    for _, entry in milestones.steps(session.campaign_id, [session.number]):
        if entry.levels:
            parts[entry.character].append(milestones.level_in_words(entry))
        elif entry.kind == LedgerEntry.Kind.AWARD:
            parts[entry.character].append(f"{entry.xp} XP")
        elif entry.quarters or entry.points:
            parts[entry.character].append(f"{entry.xp} XP ({as_text(entry.reason)})")
    return (f"{_name(character)}: {', '.join(words)}" for character, words in parts.items())
