"""The whole log as Markdown: each session's words, and then its cards."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils.dateformat import format as format_date

from campaigns.events import render_card
from campaigns.models import GameSession, Member
from campaigns.prose import without_html
from chronicle.recaps import as_text, edited_text, self_contained
from exchange.downloads.cards import Card, cards_known_to
from exchange.downloads.rolls import check_in_words, free_dice_in_words
from exchange.plain import PlainRoll, parts_of_card, plain_roll


def log_lines(viewer: Member) -> Iterator[str]:
    campaign = viewer.campaign
    yield f"# {as_text(campaign)}\n\n{as_text(campaign.rules.name)}. "
    yield f"As {as_text(viewer)} knows it. Times are in UTC.\n"
    if viewer.is_gm:
        yield "\n**This copy holds the GM’s secrets.**\n"
    began = campaign.events.exclude(session=None).order_by("number").values_list("number", flat=True).first()
    beforehand = Q(number__lt=began or campaign.last_event_number + 1)
    yield from _cards(viewer, beforehand, "## Before the first session", "%Y-%m-%d %H:%M")
    for pk in campaign.sessions.as_played().values_list("pk", flat=True):
        for session in campaign.sessions.filter(pk=pk):
            yield from _session(viewer, session)
    yield from _cards(viewer, Q(session=None) & ~beforehand, "## Between sessions", "%Y-%m-%d %H:%M")


def _session(viewer: Member, session: GameSession) -> Iterator[str]:
    yield f"\n## {as_text(session)}\n\n*{format_date(session.played_on, 'l j F Y')}*\n"
    writings = {
        "The recap": edited_text(session),
        "The log": session.log,
        "The GM’s log": session.gm_log if viewer.is_gm else "",
    }
    for heading, text in writings.items():
        if text:
            yield f"\n### {heading}\n\n{self_contained(without_html(text))}\n"
    yield from _cards(viewer, Q(session=session), "### At the table", "%H:%M")


def _cards(viewer: Member, which: Q, heading: str, when: str) -> Iterator[str]:
    for index, card in enumerate(cards_known_to(viewer, which)):
        if index == 0:
            yield f"\n{heading}\n\n"
        roll = plain_roll(card.seen)
        yield f"- {card.first.created_at:{when}} {_roll(roll) if roll else _in_its_own_words(card)}\n"


def _roll(roll: PlainRoll) -> str:
    free = [free_dice_in_words(roll.working)] if roll.working else []
    details = "; ".join([*free, *map(check_in_words, roll.checks), *roll.notes])
    outcome = roll.outcome and f"**{as_text(roll.outcome.headline)}** {as_text(roll.outcome.sentence)}"
    parts = (
        f"**{as_text(roll.who)}**, {as_text(roll.what)}",
        roll.subject and f"({as_text(roll.subject)})",
        details and f"— {as_text(details)}",
        f"— {outcome}" if outcome else "" if free else "— Only the GM knows how it went.",
        "*Voided.*" if roll.voided else "" if roll.visibility == "open" else f"*{roll.visibility.title()}.*",
    )
    return " ".join(filter(None, parts))


def _in_its_own_words(card: Card) -> str:
    heading, *rest = parts_of_card(render_card(card.first, card.seen)) or [""]
    return as_text(f"{heading} — {' '.join(rest)}" if rest else heading)
