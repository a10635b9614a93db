import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, Generic, Literal, TypeVar

from rules.dice import Dice
from rules.facts import Facts, Source
from rules.odds import Odds, odds_of
from rules.results import Band, Result
from rules.sheets import Sheet
from rules.tables import Tables, Tone, Visibility

F = TypeVar("F", bound=Facts)
T = TypeVar("T", bound=Tables)


@dataclass(frozen=True)
class Outcome:
    headline: str
    sentence: str
    """A format string over `name` and the result's details."""
    tone: Tone


@dataclass(frozen=True)
class Rung:
    outcome: str
    up_to: int | None
    span: str
    headline: str


@dataclass(frozen=True)
class Barred:
    clause: str
    """The rest of a sentence that begins with the subject. It may use `until_level`."""
    lift: str
    """The GM's button."""
    ends_with_success: bool = False
    """It stops only some tries, and is moot once another succeeds."""


@dataclass(frozen=True)
class Words:
    name: str
    summary: str
    outcomes: Mapping[str, Outcome]
    subject: str = "Against"
    """The label of the field that names what is being tried. Without one there is no such field."""
    conditions: str = ""
    rules: tuple[str, ...] = ()
    """For the reference, as format strings over the campaign's tables."""
    rulings: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    """Outcomes that this campaign's options rule out, though an older roll may have had one."""
    elaborate: Callable[[Result], str] | None = None
    barred: Barred | None = None
    """For an action that can rule out another try."""
    literal: bool = False
    """These are a user's words, and no format strings. Only `{name}` means anything in them."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """For outcomes whose headlines need the figures of a real roll."""
    in_general: Mapping[str, str] = field(default_factory=dict)
    """The reference's sentence, for outcomes whose own needs those figures too."""
    compared_as: str = ""
    """Where only some characters roll, a word for going well, by the chance of which all are compared."""

    def label_of(self, outcome: str) -> str:
        return self.labels.get(outcome, self.outcomes[outcome].headline)

    def meaning_of(self, outcome: str) -> str:
        sentence = self.in_general.get(outcome, self.outcomes[outcome].sentence)
        return re.sub(r"(^|\. ){name}", r"\1The character", sentence).replace("{name}", "the character")

    def of(self, result: Result, name: str) -> Outcome:
        outcome, facts = self.outcomes[result.outcome], {**result.details, "name": name}
        if self.literal:
            return replace(outcome, sentence=outcome.sentence.replace("{name}", name))
        sentence = f"{outcome.sentence.format_map(facts)} {self.elaborate(result) if self.elaborate else ''}"
        return Outcome(outcome.headline.format_map(facts), sentence.strip(), outcome.tone)

    def rungs(self, ladder: Sequence[Band]) -> tuple[Rung, ...]:
        rungs, low = [], None
        for band in ladder:
            high = band.up_to
            between = str(low) if low == high else f"{low} to {high}"
            span = f"{high} or less" if low is None else f"{low} or more" if high is None else between
            rungs.append(
                Rung(band.outcome, high, span.replace("-", "−"), self.outcomes[band.outcome].headline)
            )
            low = None if high is None else high + 1
        return tuple(rungs)


@dataclass(frozen=True)
class Way:
    """One of an action's buttons, with the circumstances that it stands for."""

    label: str
    facts: Mapping[str, Any]
    title: str = ""
    """What to call such a roll, if not by the action's name."""


@dataclass(frozen=True, eq=False)
class Action(Generic[F, T]):
    id: str
    facts: type[F]
    resolve: Callable[[F, T, Dice], Result]
    words: Words
    seen: Visibility = Visibility.OPEN
    _: KW_ONLY
    from_sheet: Callable[[Sheet, Mapping[str, Any]], Mapping[str, Any]] | None = None
    """Facts that follow from the character's gear and the circumstances chosen. It may refuse."""
    compose_odds: Callable[[F, T], Odds] | None = None
    """For an action of repeated steps, which has too many sequences of faces to list."""
    deciding_dice: int | None = None
    """How many dice settle the outcome, where any after them only measure it, as damage does."""
    group: str = ""
    ways: tuple[Way, ...] = ()
    for_each: str = ""
    """A fact that names an item. The sheet has a button for each such item."""
    asks_first: bool = False
    """It has no common case, so its button opens its options."""
    needs_subject: bool = False
    dice_free: bool = False
    secrets_decide_dice: bool = False
    """The GM's facts decide whether a die is thrown, so a veiled roll shows none until it is told."""
    candid: bool = False
    """When it is rolled openly, the GM's modifiers are shown with the rest."""
    strikes: bool = False
    """Its subject may be one of the party."""
    confronts: bool = False
    """It is no blow, but is made against a foe as one is."""
    tends: bool = False
    """Its subject is one of the party."""
    goods: Literal["chosen", "listed", "subject"] | None = None
    """What a theft takes: the player's choice from the GM's list (its `weight` is then a fact), the whole
    list, or failing a list the subject itself."""

    @property
    def follows_aim(self) -> bool:
        return self.strikes or self.confronts

    def supposition(self, tables: T) -> str:
        """The chief fact of the GM's, as a player's odds take it to be."""
        for key in self.facts.keys_from(Source.GM)[:1]:
            if not isinstance(usual := self.facts.declared()[key].default, bool | None):
                return self.facts.in_words(key, usual, tables)
        return ""

    def visibility(self, tables: T) -> Visibility:
        return tables.visibility.get(self.id, self.seen)

    def named_by(self, facts: Mapping[str, Any]) -> Mapping[str, Any]:
        """The facts that `title` already tells."""
        way = self._named_way(facts)
        return way.facts if way else {}

    def title(self, facts: Mapping[str, Any]) -> str:
        way = self._named_way(facts)
        return way.title if way else self.words.name

    def title_by_default(self, chosen: Mapping[str, Any]) -> str:
        """Its title once every fact that was not chosen has its default."""
        return self.title({key: info.default for key, info in self.facts.declared().items()} | {**chosen})

    def _named_way(self, facts: Mapping[str, Any]) -> Way | None:
        fitting = (way for way in self.ways if way.title and way.facts.items() <= facts.items())
        return max(fitting, key=lambda way: len(way.facts), default=None)

    def facts_for(self, sheet: Sheet, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """Every fact: the defaults, then the character's own, then whatever has been chosen."""
        own = {
            **sheet.traits,
            "level": sheet.level,
            **(self.from_sheet(sheet, chosen) if self.from_sheet else {}),
        }
        return {key: own.get(key, info.default) for key, info in self.facts.declared().items()} | dict(chosen)

    def odds(self, facts: F, tables: T) -> Odds:
        cached: Callable[..., Odds] = tables.own_odds or _odds_in_play
        return cached(self, facts, tables)

    def chance_of_going_well(self, odds: Odds) -> Fraction:
        outcomes = self.words.outcomes
        return sum(
            (p for key, p in odds.outcomes.items() if outcomes[key].tone in ("good", "mixed")), Fraction()
        )


AnyAction = Action[Any, Any]


def work_out_odds(action: AnyAction, facts: Facts, tables: Tables) -> Odds:
    if action.compose_odds:
        return action.compose_odds(facts, tables)
    return odds_of(partial(action.resolve, facts, tables), action.deciding_dice)


_odds_in_play = lru_cache(maxsize=4096)(work_out_odds)
