"""Exact odds, as charts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import ceil
from typing import Any

from campaigns import wording
from campaigns.charts import Chart, Series, as_percent
from play.rolls.skills import Prospect, prospect
from rules.actions import AnyAction
from rules.notation.distribution import distribution
from rules.notation.syntax import parse
from rules.odds import every_way
from rules.ruleset import AnyRuleset
from rules.sheets import Sheet

MOST_BARS = 120
MOST_LINES = 1000
ALWAYS_DRAWN_WHOLE = 40
THIN = 0.0001
MOST_LEVELS = 20


@dataclass(frozen=True)
class Spread:
    """The chance of each total."""

    title: str
    chances: Mapping[int, Fraction]
    beyond: Fraction = Fraction()
    across: str = "Total"
    success: Fraction | None = None
    """The chance of meeting the roll's target, if it has one."""

    @property
    def mean(self) -> float:
        return float(sum(total * chance for total, chance in self.chances.items()))

    @property
    def _bulk(self) -> Mapping[int, Fraction]:
        """Without long tails that are too thin to see."""
        ordered = sorted(self.chances.items())
        if len(ordered) <= ALWAYS_DRAWN_WHOLE:
            return self.chances
        running = accumulate(float(chance) for _, chance in ordered)
        return {
            total: chance
            for (total, chance), so_far in zip(ordered, running, strict=True)
            if so_far > THIN and so_far - chance < 1 - THIN
        }

    @property
    def chart(self) -> Chart:
        bars, lines = _binned(self._bulk, MOST_BARS), _binned(self.chances, MOST_LINES)
        chances = list(lines.values())
        at_least = (1 - below for below in accumulate(chances[:-1], initial=Fraction()))
        more = {"That or more": [*map(as_percent, at_least)], "Exactly": [*map(exact, chances)]}
        table = Chart(
            self.title,
            self.across,
            list(lines),
            [Series("Chance", chances)],
            write=as_percent,
            more_columns=more,
        )
        return Chart(
            self.title,
            self.across,
            list(bars),
            [Series("Chance", list(bars.values()))],
            "bars",
            as_percent,
            table=table,
        )


def _binned(chances: Mapping[int, Fraction], most: int) -> dict[str, Fraction]:
    """Each total, or ranges of them where there are too many."""
    low, high = min(chances), max(chances)
    if len(chances) <= most and high - low >= 2 * len(chances):
        return {wording.number(total): chance for total, chance in sorted(chances.items())}
    width = ceil((high - low + 1) / most)
    sums = [Fraction()] * ((high - low) // width + 1)
    for total, chance in chances.items():
        sums[(total - low) // width] += chance
    spans = ((start, min(start + width - 1, high)) for start in range(low, high + 1, width))
    names = (" to ".join(map(wording.number, dict.fromkeys(span))) for span in spans)
    return dict(zip(names, sums, strict=True))


def exact(chance: Fraction) -> str:
    return str(chance) if chance.denominator < 10**12 else f"{float(chance):.4g}"


def of_expression(text: str) -> Spread:
    expression = parse(text)
    spread = distribution(expression)
    success = spread.chance_of(expression.needs) if expression.needs else None
    return Spread(expression.text, spread.chances, spread.beyond, success=success)


@dataclass
class ActionOdds:
    rules: AnyRuleset
    action: AnyAction
    sheet: Sheet
    chosen: Mapping[str, Any]

    def __post_init__(self) -> None:
        self.given = self.action.facts_for(self.sheet, self.chosen)
        self.facts = self.action.facts.read(self.given)
        self.odds = self.action.odds(self.facts, self.rules.tables)

    @property
    def prospect(self) -> Prospect:
        return prospect(self.action, self.rules, self.given)

    @property
    def charts(self) -> Iterator[Chart]:
        yield self._outcomes()
        if check := self.odds.example.own_check:
            bonus = f"{check.bonus:+}" if check.bonus and not check.on_target else ""
            throw = f"{len(check.dice)}d{check.dice[0].sides}{bonus}".replace("-", "−")
            yield replace(of_expression(throw), title=f"The throw: {throw}").chart
        if self.odds.fullest.blow:
            yield self._damage().chart
        if "level" in self.given:
            yield self._by_level()

    def _outcomes(self) -> Chart:
        words = self.action.words
        told = [key for key in words.outcomes if self.odds.outcomes.get(key)]
        labels, chances = [words.label_of(key) for key in told], [self.odds.outcomes[key] for key in told]
        exactly = {"Exactly": [exact(chance) for chance in chances]}
        return Chart(
            "How it goes",
            "Outcome",
            labels,
            [Series("Chance", chances)],
            "rows",
            as_percent,
            more_columns=exactly,
        )

    def _damage(self) -> Spread:
        ways = Counter(
            (result.blow.damage if result.blow else 0, one_in)
            for result, one_in in every_way(partial(self.action.resolve, self.facts, self.rules.tables))
        )
        chances: dict[int, Fraction] = {}
        for (damage, one_in), count in ways.items():
            chances[damage] = chances.get(damage, 0) + Fraction(count, one_in)
        return Spread("Damage, misses included", chances)

    def _by_level(self) -> Chart:
        levels = range(1, min(self.rules.top_level(self.sheet), MOST_LEVELS) + 1)
        prospects = (prospect(self.action, self.rules, self.given | {"level": level}) for level in levels)
        chances = [None if each.obstacle else each.chance for each in prospects]
        return Chart(
            "The chance at each level", "Level", levels, [Series("Chance", chances)], write=as_percent
        )


def _percentile(chances: Mapping[int, Fraction], share: Fraction) -> int:
    running = zip(chances, accumulate(chances.values()), strict=True)
    return next(level for level, so_far in running if so_far >= share)


def forecast_charts(by_session: Sequence[Mapping[int, Fraction]]) -> list[Chart]:
    means = [Spread("", each).mean for each in by_session]
    series = [
        Series("On average", means),
        Series("Lucky (1 in 10)", [_percentile(each, Fraction(9, 10)) for each in by_session]),
        Series("Unlucky (1 in 10)", [_percentile(each, Fraction(1, 10)) for each in by_session]),
    ]
    last = Spread("Level at the end", by_session[-1], across="Level").chart
    return [
        Chart("Level, session by session", "Sessions", range(len(by_session)), series, whole_steps=True),
        last,
    ]
