"""The rules, in words and tables, from the same data that the rolls use."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.http import HttpRequest, HttpResponse

from campaigns.access import seat_or_404
from campaigns.pages import page
from play.rolls.skills import WHO_SEES
from rules.actions import AnyAction
from rules.reference import Grid, outcomes_of
from rules.ruleset import AnyRuleset


@dataclass(frozen=True)
class Entry:
    action: AnyAction
    who_sees: str
    rules: list[str]
    rulings: list[str]
    outcomes: list[tuple[str, str]]
    grids: Sequence[Grid]


@lru_cache(maxsize=64)
def entries_of(rules: AnyRuleset) -> list[Entry]:
    numbers = rules.tables.model_dump()
    return [
        Entry(
            action,
            WHO_SEES[action.visibility(rules.tables)] if not action.dice_free else "There are no dice.",
            [text.format_map(numbers).replace(" -", " −") for text in action.words.rules],
            [text.format_map(numbers) for text in action.words.rulings],
            outcomes_of(action.words),
            rules.grids_for(action),
        )
        for action in (*rules.key_skills, *rules.ordinary_rolls)
    ]


def reference(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_or_404(request, campaign_id)
    rules = seat.campaign.rules
    choices = [
        rules.choices.in_words(key, getattr(rules.tables, key), rules.tables)
        for key in rules.choices.declared()
    ]
    return page(request, seat, "workshop/reference.html", entries=entries_of(rules), choices=choices)
