"""A roll in words and figures, complete enough that its card never needs the rules again."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from play.models import Roll
from play.rolls.events import Control, News, Rolled
from play.rolls.resolution import (
    can_list_goods,
    facts_of,
    hidden_modifier,
    is_amendable,
    open_modifier,
    prospect_of,
)
from play.rolls.skills import Prospect
from rules.facts import Source
from rules.results import Result
from rules.tables import Visibility


def telling_of(roll: Roll, news: News, *, gm_only: bool, asked: bool) -> Rolled:
    action, rules, result = roll.declared, roll.rules, roll.result
    hidden, chief = hidden_modifier(roll), _chief_secret(roll)
    has_secrets = roll.secrets is not None or hidden is not None
    guessed = roll.assumed_keys[:1] == list(action.facts.keys_from(Source.GM)[:1])
    secrets = (
        list(dict.fromkeys(([] if guessed else chief) + _unusual(roll, Source.GM))) if roll.secrets else []
    )
    if hidden and not any(
        hidden.reason == each.reason for check in result.checks for each in check.modifiers
    ):
        secrets.append(f"{hidden.reason}: {hidden.value:+}")
    known = prospect_of(roll, with_secrets=False)
    return Rolled(
        character_id=roll.character_id,
        character=roll.character.name,
        action=action.title(roll.facts),
        subject=roll.subject_now,
        subject_is_hidden=roll.subject_is_hidden,
        rolled_by=roll.rolled_by,
        visibility=Visibility(roll.visibility),
        news=news,
        released=roll.released,
        revealed=roll.revealed,
        circumstances=circumstances_of(roll),
        modifier=open_modifier(roll),
        known_chance=_chance(known),
        known_time=known.example.time if known.example else None,
        chance=_chance(prospect_of(roll, with_secrets=True) if has_secrets else known),
        result=result,
        outcome=action.words.of(result, roll.character.name),
        rungs=action.words.rungs(result.ladder),
        secrets=tuple(secrets),
        assumed=tuple(chief if guessed else ()),
        has_secrets=has_secrets,
        secrets_decide_dice=action.secrets_decide_dice,
        candid=action.candid and hidden is None,
        felt=tuple(map(good_in_words, roll.goods)) if roll.awaits_choice else (),
        reached_for=None
        if roll.chosen is None
        else tuple(roll.goods[index]["name"] for index in roll.chosen),
        haul=tuple(good["name"] for good in roll.haul) if action.goods else (),
        blow=_blow(result) if roll.has_someone_to_strike else "",
        landed=roll.acted_on and result.blow is not None,
        follow_up=rules.action(result.follow_up.action).words.name if result.follow_up else "",
        controls=tuple(_controls(roll, result, has_secrets)),
        sheets=_sheets_changed(roll, result, news),
        gm_only=gm_only,
        asked=asked,
        voided=roll.voided,
        typed=tuple(roll.typed),
    )


def circumstances_of(roll: Roll) -> tuple[str, ...]:
    return (*roll.gear_used, *_unusual(roll, Source.PLAYER))


def good_in_words(good: dict[str, Any]) -> str:
    return f"{good['name']} (weight {good['weight']})"


def _chance(prospect: Prospect) -> Fraction | None:
    """None where there was nothing to roll for."""
    return prospect.chance if prospect.has_odds else None


def _unusual(roll: Roll, source: Source) -> list[str]:
    facts, tables = roll.declared.facts, roll.rules.tables
    truth = facts_of(roll, with_secrets=True)
    return [
        facts.in_words(key, truth[key], tables)
        for key in facts.keys_from(source)
        if truth[key] != facts.declared()[key].default
        and not facts.carried(key)
        and key not in roll.declared.named_by(truth)
        and not (source is Source.GM and truth[key] is False and not facts.declared()[key].default)
    ]


def _chief_secret(roll: Roll) -> list[str]:
    """The first of the GM's facts is named even at its default, since the outcome turns on it."""
    facts, truth = roll.declared.facts, facts_of(roll, with_secrets=True)
    keys = [key for key in facts.keys_from(Source.GM)[:1] if not isinstance(truth[key], bool)]
    return [facts.in_words(key, truth[key], roll.rules.tables) for key in keys]


def _blow(result: Result) -> str:
    if not result.blow:
        return ""
    return "the disarm" if result.blow.disarms else f"{result.blow.damage} damage"


def _controls(roll: Roll, result: Result, has_secrets: bool) -> Iterator[Control]:
    pending = roll.released and not roll.acted_on
    withheld = (
        roll.visibility != Visibility.OPEN or has_secrets or any(check.secret for check in result.checks)
    )
    offered: dict[Control, object] = {
        "list_goods": can_list_goods(roll),
        "choose": roll.awaits_choice,
        "release": not roll.released,
        "land": pending and result.blow and roll.has_someone_to_strike,
        "name_foe": roll.lacks_a_foe,
        "follow_up": pending and result.follow_up,
        "reveal": withheld and not roll.revealed,
        "amend": is_amendable(roll),
        "void": True,
    }
    return (control for control, is_offered in offered.items() if is_offered and not roll.voided)


def _sheets_changed(roll: Roll, result: Result, news: News) -> tuple[int, ...]:
    took_effect = roll.released and (
        result.consequences or roll.lifts_bars or news in ("amended", "acted_on", "voided")
    )
    if not (took_effect or (roll.paid and result.costs)):
        return ()
    return (roll.character_id, *([roll.victim_id] if roll.victim_id else []))
