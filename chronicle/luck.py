"""Each player's successes, against the sum of the exact chances of the same rolls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from django.db.models import QuerySet

from campaigns.charts import Chart, Series, as_percent
from campaigns.models import Audience, Member
from chronicle.models import CERTAIN, Tally

FEWEST_ROLLS = 20
LEAST_VARIANCE = 2
"""Twenty near certainties say no more than a few even chances do."""


@dataclass(frozen=True)
class Luck:
    name: str
    tallies: Sequence[Tally]

    @property
    def rolls(self) -> int:
        return sum(each.counted for each in self.tallies)

    @property
    def successes(self) -> int:
        return sum(each.successes for each in self.tallies)

    @property
    def double_ones(self) -> int:
        return sum(each.double_ones for each in self.tallies)

    @property
    def expected(self) -> float:
        return sum(each.expected for each in self.tallies) / CERTAIN

    @property
    def verdict(self) -> str:
        variance = sum(each.variance for each in self.tallies) / CERTAIN
        if self.rolls < FEWEST_ROLLS or variance < LEAST_VARIANCE:
            return "Too few rolls to say"
        deviations = (self.successes - self.expected) / sqrt(variance)
        if abs(deviations) < 1:
            return "About as expected"
        how = "A little" if abs(deviations) < 2 else "Remarkably"
        return f"{how} {'lucky' if deviations > 0 else 'unlucky'}"

    @property
    def by_skill(self) -> list["Luck"]:
        return [Luck(each.skill, [each]) for each in self.tallies if each.counted]


def tallies_for(viewer: Member) -> QuerySet[Tally]:
    """A player knows no more outcomes of their own rolls than the table does."""
    return Tally.objects.filter(campaign=viewer.campaign_id, audience=Audience.of(viewer, None), rolls__gt=0)


def luck_at_the_table(viewer: Member) -> list[Luck]:
    by_player: dict[int, list[Tally]] = defaultdict(list)
    for tally in tallies_for(viewer).order_by("skill"):
        by_player[tally.player_id].append(tally)
    players = viewer.campaign.members.filter(pk__in=by_player)
    everyone = [Luck(str(player), by_player[player.pk]) for player in players]
    return [luck for luck in everyone if luck.rolls or luck.double_ones]


def chart_of(lucks: Sequence[Luck]) -> Chart:
    """As shares of their rolls, or whoever rolls most would dwarf the rest."""
    rolled = [luck for luck in lucks if luck.rolls]
    return Chart(
        "Share of rolls that succeeded",
        "Player",
        [luck.name for luck in rolled],
        [
            Series("Succeeded", [luck.successes / luck.rolls for luck in rolled]),
            Series("Expected", [luck.expected / luck.rolls for luck in rolled]),
        ],
        kind="rows",
        write=as_percent,
    )
