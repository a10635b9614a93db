"""Where rolling to advance leads, for a player who spends XP whenever that gains a level."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Annotated, cast

from pydantic import Field

from rules.classic.advancement import AdvanceFacts, advance
from rules.classic.facts import Classed
from rules.classic.tables import ClassicTables
from rules.dice import ListedDice
from rules.errors import Refused
from rules.odds import every_way

MOST_SESSIONS = 200
MOST_XP = 1_000_000

Quarters = Annotated[float, Field(ge=0, multiple_of=0.25)]


class ForecastFacts(Classed):
    xp: Annotated[Quarters, Field(title="Banked XP", le=MOST_XP)] = 0
    sessions: Annotated[int, Field(ge=0, le=MOST_SESSIONS)] = 10
    award: Annotated[Quarters, Field(title="XP a night", le=100)] = 1
    """The XP given before each roll."""


def forecast(facts: ForecastFacts, tables: ClassicTables) -> Sequence[Mapping[int, Fraction]]:
    """The chance of each level that can be reached, after each number of sessions from 0."""
    top = tables.character_class(facts.character_class, facts.level).max_level
    by_session = [{facts.level: Fraction(1)}]
    if facts.level == top:
        return by_session * (facts.sessions + 1)
    roll = _Roll(facts, tables)
    # Whole numbers of ways to each level and bank, because adding fractions is many times slower.
    states = Counter({(facts.level, facts.xp): 1})
    for session in range(1, facts.sessions + 1):
        states = _after_a_session(states, roll, facts.award, top)
        by_level: Counter[int] = Counter()
        for (level, _), ways in states.items():
            by_level[level] += ways
        by_session.append(
            {level: Fraction(by_level[level], roll.ways**session) for level in sorted(by_level)}
        )
    return by_session


def mean_level(chances: Mapping[int, Fraction]) -> Fraction:
    return sum((level * chance for level, chance in chances.items()), Fraction())


class _Roll:
    """What `advance` makes of every throw. Its target is the same at every level, so it is asked at one."""

    def __init__(self, facts: ForecastFacts, tables: ClassicTables) -> None:
        self.tables = tables
        self.facts = AdvanceFacts.read(facts.model_dump(include=set(Classed.model_fields)))
        results = list(every_way(lambda dice: advance(self.facts, tables, dice)))
        self.ways = lcm(*(one_in for _, one_in in results))
        self.short = [
            ([die.face for check in result.checks for die in check.dice], self.ways // one_in)
            for result, one_in in results
            if not result.success
        ]
        self.free = self.ways - sum(ways for _, ways in self.short)
        self.known: dict[float, Counter[tuple[bool, float]]] = {}
        self.dearest = max(MOST_XP - left for _, left in self.with_bank(MOST_XP))

    def with_bank(self, bank: float) -> Mapping[tuple[bool, float], int]:
        """In how many ways a level is gained or not, with so much XP left."""
        if bank not in self.known:
            spending = self.facts.model_copy(update={"xp": bank, "spend": True})
            ends = Counter({(True, bank): self.free} if self.free else {})
            for faces, ways in self.short:
                ends[self._buy(spending, faces)] += ways
            self.known[bank] = ends
        return self.known[bank]

    def _buy(self, spending: AdvanceFacts, faces: Sequence[int]) -> tuple[bool, float]:
        try:
            result = advance(spending, self.tables, ListedDice(faces))
        except Refused:
            return False, spending.xp
        return (True, cast(float, result.details["xp_left"])) if result.success else (False, spending.xp)


def _after_a_session(
    states: Mapping[tuple[int, float], int], roll: _Roll, award: float, top: int
) -> Counter[tuple[int, float]]:
    after: Counter[tuple[int, float]] = Counter()
    for (level, bank), ways_so_far in states.items():
        if level == top:
            after[top, 0] += ways_so_far * roll.ways
            continue
        # XP beyond the price of every level to come changes nothing, and would only multiply the states.
        useful = min(bank + award, roll.dearest * (top - level))
        for (gained, left), ways in roll.with_bank(useful).items():
            after[level + gained, left] += ways_so_far * ways
    return after
