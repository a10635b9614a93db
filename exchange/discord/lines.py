"""The table's view of an event, as a line of Discord's Markdown."""

from enum import StrEnum

from campaigns import wording
from campaigns.events import Happening
from characters.happenings import LevelGained
from chronicle.models import Answer, NextSession
from chronicle.recaps import as_text
from play.chat.events import LooseRoll
from play.rolls.events import RollCard
from play.sessions.events import AdvancementNews
from rules.actions import Outcome
from rules.notation.rolling import Working
from rules.results import Check

LONGEST_WORKING = 200


class Topic(StrEnum):
    ROLLS = "rolls"
    LEVELS = "levels"
    RECAP = "recap"
    REMINDER = "reminder"


def line_of(seen: Happening | None, *, is_new_card: bool) -> tuple[Topic, str] | None:
    match seen:
        case RollCard(news="voided", released=True):
            return Topic.ROLLS, f"{_heading(seen.character, seen.action, seen.subject)}: voided by the GM."
        case RollCard(news="rolled" | "released" | "amended" | "revealed", outcome=Outcome()):
            heading = _heading(seen.character, seen.action, seen.subject)
            how = f" ({seen.news})" if seen.news in ("amended", "revealed") else ""
            typed = " Real dice." if seen.typed else ""
            return Topic.ROLLS, f"{heading}{how}: {_result(seen.checks, seen.outcome)}{typed}"
        case LooseRoll(voided=True):
            return Topic.ROLLS, f"{_heading(seen.roller, seen.what, seen.subject)}: voided by the GM."
        case LooseRoll() if is_new_card:
            parts = (
                _working(seen.working) if seen.working else "",
                _result(seen.checks, seen.outcome),
                "" if seen.chance is None else f"{wording.percent(seen.chance)} chance",
            )
            result = " · ".join(filter(None, parts))
            return Topic.ROLLS, f"{_heading(seen.roller, seen.what, seen.subject)}: {result}"
        case AdvancementNews(gain=gain) | LevelGained(gain=gain) if gain:
            gained = f"{wording.signed(gain.hit_points)} hit point{'s' * (gain.hit_points != 1)}"
            return Topic.LEVELS, f"**{as_text(seen.name)}** reaches **level {gain.level}**, with {gained}."
        case AdvancementNews(check=Check() as check):
            return Topic.ROLLS, f"{_heading(seen.name, 'Roll to Advance')}: {_result((check,), seen.outcome)}"
    return None


def reminder_of(plan: NextSession) -> str:
    # Discord shows each reader a timestamp in their own zone.
    when = f"<t:{plan.stamp}:F> (<t:{plan.stamp}:R>)"
    name = f"**{as_text(plan.campaign)}**"
    if plan.called_off:
        return f"{name}: the session of <t:{plan.stamp}:F> is called off."
    replies = plan.replies.filter(answer=Answer.COMING, member__removed_at=None).order_by("member")
    coming = ", ".join(map(as_text, replies.values_list("member__name", flat=True)))
    place = f" Where: {as_text(plan.place)}." if plan.place else ""
    return f"{name} plays next on {when}.{place}" + (f" Coming: {coming}." if coming else "")


def _heading(who: str, what: str, subject: str = "") -> str:
    return f"**{as_text(who)}**, {as_text(what)}" + (f" ({as_text(subject)})" if subject else "")


def _result(checks: tuple[Check, ...], outcome: Outcome | None) -> str:
    told = [f"**{as_text(outcome.headline)}** {as_text(outcome.sentence)}".rstrip()] if outcome else []
    return " · ".join([*map(_check, checks), *told])


def _check(check: Check) -> str:
    parts = [as_text(check.label), f"`{' '.join(str(die.face) for die in check.dice)}`" * bool(check.dice)]
    if check.bonus and not check.on_target:
        parts.append(wording.signed(check.bonus))
    parts.append(f"= {wording.number(check.total)}{' + ?' * (check.incomplete and check.target is not None)}")
    if check.target is not None:
        parts.append(f"(needs {wording.number(check.target)}{' or less' if check.roll_under else '+'})")
    return " ".join(filter(None, parts))


def _working(rolled: Working) -> str:
    shown = " ".join(
        " ".join(
            ("`{}`" if each.counts else "~~{}~~").format(each.shown or each.face) for each in piece.throws
        )
        or as_text(piece.text)
        for piece in rolled.pieces
    )
    total = f"**{wording.number(rolled.total)}**" + (f" (needs {rolled.needs})" if rolled.needs else "")
    return f"{shown} = {total}" if len(shown) <= LONGEST_WORKING else total
