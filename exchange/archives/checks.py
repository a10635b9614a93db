"""What a stored campaign must satisfy beyond its types: that its own rules can read it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Max, Min
from django.urls import NoReverseMatch

from campaigns.events import happening_of, render_card
from campaigns.models import Audience, Campaign, GameSession, RulesVersion
from characters.models import Character, Item, LedgerEntry, SavedRoll, Stash
from chronicle.models import NextSession
from exchange.archives.format import Damaged
from exchange.archives.tables import TABLE_OF
from play.chat.events import LooseRoll
from play.models import Advancement, Bar, Clock, Fight, Roll, RollRequest, Target
from play.rolls.events import Rolled
from play.rolls.resolution import facts_of
from rules.catalogue import RULESETS
from rules.errors import Refused
from rules.facts import Source
from rules.house.editing import checked
from rules.notation.syntax import parse
from rules.ruleset import HIGHEST_LEVEL

# How the rules fail when they are given what no form would have let through.
FAULTS = (Refused, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError)

_READ_WITH = {Character: ["items"], LedgerEntry: ["reverses"], Advancement: ["award", "level_entry"]}


@contextmanager
def blaming(where: str) -> Iterator[None]:
    try:
        yield
    except Damaged:
        raise
    except (*FAULTS, NoReverseMatch) as fault:
        is_worded = isinstance(fault, Refused) or type(fault) is ValueError
        raise Damaged(where, str(fault) if is_worded else f"the rules cannot read it ({fault!r}).") from fault


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _require_among(given: Iterable[str], known: Iterable[str], what: str) -> None:
    for key in sorted(set(given) - set(known)):
        raise ValueError(f"these rules have no {what} “{key}”.")


def check_ruleset(ruleset: str, house_rules: Mapping[str, Any]) -> None:
    if ruleset not in RULESETS:
        raise ValueError(f"this Tenfoot has no ruleset “{ruleset}”.")
    checked(RULESETS[ruleset], house_rules)


def check_campaign(campaign: Campaign, on_each_row: Callable[[], None]) -> None:
    checker = _Checker(campaign)
    with blaming("campaign.jsonl"):
        checker.whole()
    for model, check in checker.by_model().items():
        table = TABLE_OF[model]
        rows = table.rows_of(campaign.pk).prefetch_related(*_READ_WITH.get(model, ()))
        for line, row in enumerate(rows.iterator(200), 1):
            if hasattr(row, "campaign_id"):
                row.campaign = campaign
            with blaming(f"{table.file}, line {line:,}"):
                check(row)
            on_each_row()
    _check_cards(campaign)


def _check_cards(campaign: Campaign) -> None:
    """Each is drawn once, except rolls. They are most of a log, and `rows` has checked their dice."""
    events = campaign.events.exclude(kind__in=[Rolled.kind, LooseRoll.kind], card__isnull=False)
    for event in events.order_by("number").iterator(200):
        with blaming(f"events.jsonl, event {event.number:,}"):
            happening = happening_of(event)
            _require(bool(event.card) == bool(happening.template), "it has a card only if its kind does.")
            render_card(event, happening.seen_by(Audience.GM) or happening)


class _Checker:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.rules = campaign, campaign.rules
        self.versions = {campaign.rules_version, *campaign.versions.values_list("number", flat=True)}
        self.rules_at = lru_cache(8)(campaign.rules_at)

    def by_model(self) -> dict[Any, Callable[[Any], object]]:
        rules = self.rules
        return {
            RulesVersion: lambda version: check_ruleset(self.campaign.ruleset, version.house_rules),
            GameSession: lambda session: _require(session.number, "sessions are numbered from 1."),
            NextSession: lambda plan: ZoneInfo(plan.zone),
            Item: self.item,
            Character: self.character,
            Stash: lambda stash: _require_among(stash.coins, rules.coins, "coin"),
            SavedRoll: lambda saved: parse(saved.expression),
            LedgerEntry: self.ledger_entry,
            Advancement: self.advancement,
            Target: self.target,
            Roll: self.roll,
            Bar: str,
            RollRequest: self.request,
            Clock: lambda clock: (clock.rules, clock.turns_to_rest),
            Fight: lambda fight: _require(fight.acting < max(1, len(fight.order)), "it is nobody’s turn."),
        }

    def whole(self) -> None:
        campaign, events = self.campaign, self.campaign.events
        last = campaign.last_event_number
        span = events.aggregate(first=Min("number"), last=Max("number"))
        _require(
            (span["first"], span["last"], events.count()) == (1, last, last),
            f"its events should be numbered from 1 to {last:,}.",
        )
        _require(events.get(number=1).audience == Audience.TABLE, "its first event should be public.")
        _require(not events.filter(audience__gt=Audience.GM).exists(), "an event has an unknown audience.")
        _require(self.versions == set(range(len(self.versions))), "a version of its house rules is missing.")
        _require(campaign.rules_version == max(self.versions), "its house rules should be the latest.")

    def item(self, item: Item) -> None:
        _require_among([item.kind], self.rules.gear_kinds, "kind of item")
        self.rules.gear_stats.read(item.stats)
        self.rules.describe_gear(item.as_gear())

    def character(self, character: Character) -> None:
        rules, sheet = self.rules, character.as_sheet(character.items.all())
        _require_among(character.coins, rules.coins, "coin")
        _require(character.level <= HIGHEST_LEVEL, f"no level is above {HIGHEST_LEVEL}.")
        rules.traits.read(character.traits)
        if not character.deleted_at:  # The house rules may have moved on without it.
            _ = character.title, character.figures, character.load, character.retinue, character.level_is_due
            _ = rules.counters(sheet), rules.spell_slots(sheet)

    def ledger_entry(self, entry: LedgerEntry) -> None:
        if undone := entry.reverses:
            fits = undone.character_id == entry.character_id and not undone.reverses_id
            _require(fits, "it can reverse only an ordinary entry of the same character.")
        _require_among(filter(None, [entry.trait]), self.rules.trainable, "skill")

    def advancement(self, advancement: Advancement) -> None:
        _require(advancement.rules_version in self.versions, "it names unknown house rules.")
        owners = {entry.character_id for entry in (advancement.award, advancement.level_entry) if entry}
        _require(owners == {advancement.character_id}, "it names another character’s ledger.")
        _require(advancement.stored_gain or not advancement.level_entry_id, "its level has no gains.")
        if advancement.rolled:
            action = self.rules_at(advancement.rules_version).advance
            action.facts.read(advancement.facts or {})
            action.words.of(advancement.result, "")

    def target(self, target: Target) -> None:
        for key in target.facts.keys() & self.rules.target_facts.keys():
            self.rules.target_facts[key].read({key: target.facts[key]})
        _ = target.all_facts, target.summary

    def roll(self, roll: Roll) -> None:
        _require(roll.rules_version in self.versions, "it names unknown house rules.")
        _require(all(index < len(roll.goods) for index in roll.chosen or ()), "it takes unlisted goods.")
        rules, result = self.rules_at(roll.rules_version), roll.result
        action = rules.action(roll.action)
        action.facts.read(facts_of(roll, with_secrets=True))
        action.words.of(result, "")
        action.words.rungs(result.ladder)
        if result.follow_up:
            rules.action(result.follow_up.action)

    def request(self, request: RollRequest) -> None:
        facts = self.rules.action(request.action).facts
        _require(request.ruling["visibility"], "it does not say who will see the roll.")
        for given, source in ((request.circumstances, Source.PLAYER), (request.ruling, Source.GM)):
            _require_among(given["facts"], facts.keys_from(source), "fact")
            facts.read(given["facts"])
