"""The figures of one database, worst first, and whether each target is met."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from tools.benchmarks.commands import Cost

STEADY = re.compile(r"(GET|HTMX) (sheet|table)\b|POST roll,|SOCKET")
"""The GM's `table` is their screen."""
HISTORY = re.compile(r"GET (timeline|progress|luck|search)\b")
MOST_GROWTH, MOST_SHEETS, MOST_MEGABYTES = 1.5, 10, 300


@dataclass
class Figures:
    """By case, and then by size, smallest first."""

    milliseconds: dict[str, dict[str, float]] = field(default_factory=dict)
    queries: dict[str, dict[str, int]] = field(default_factory=dict)
    commands: dict[str, dict[str, Cost]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        for name, times in sorted(self.milliseconds.items(), key=lambda each: -max(each[1].values())):
            spent = "".join(f"{each:8.1f}" for each in times.values())
            counts = "".join(f"{each:5}" for each in self.queries[name].values())
            yield f"{spent} ms {_growth(times):5.2f}× {counts} queries  {name}"
        for name, costs in sorted(self.commands.items(), key=lambda each: -max(each[1].values()).seconds):
            spent = "".join(f"{each.seconds:7.1f} s ({each.cpu_seconds:5.1f} CPU)" for each in costs.values())
            yield f"{spent} {''.join(f'{each.megabytes:5.0f}' for each in costs.values())} MB  {name}"

    def verdicts(self, in_cpu_time: bool) -> Iterator[tuple[bool, str]]:
        """Only on what was measured."""
        times = self.milliseconds
        yield from ((False, fault) for fault in self.faults)
        # Against the most of the others, because a page with nothing to list can skip a query.
        counts = {name: list(each.values()) for name, each in self.queries.items() if len(each) > 1}
        more = {name: each[-1] - max(each[:-1]) for name, each in counts.items()}
        yield from _at_most(0, "queries more than on a smaller campaign", more)
        steady = {name: _growth(each) for name, each in times.items() if STEADY.match(name)}
        yield from _at_most(MOST_GROWTH, "times the cost for sheet, table, screen, roll and catch-up", steady)
        if sheet := times.get("GET sheet, player"):
            sheets = {name: _last(each) / _last(sheet) for name, each in times.items() if HISTORY.match(name)}
            yield from _at_most(MOST_SHEETS, "sheets' worth for timeline, statistics and search", sheets)
        peaks = {name: max(cost.megabytes for cost in each.values()) for name, each in self.commands.items()}
        yield from _at_most(MOST_MEGABYTES, "MB for a command", peaks)
        # Ten times the data. Start-up counts in both, which flatters a quick command a little.
        slopes = {
            name: each["largest"][in_cpu_time] / each["five-years"][in_cpu_time] / 10
            for name, each in self.commands.items()
            if {"largest", "five-years"} <= each.keys()
        }
        yield from _at_most(1.2, "times as long for each event, in a command on the largest campaign", slopes)


def _first(by_size: Mapping[str, float]) -> float:
    return next(iter(by_size.values()))


def _last(by_size: Mapping[str, float]) -> float:
    return list(by_size.values())[-1]


def _growth(by_size: Mapping[str, float]) -> float:
    return _last(by_size) / _first(by_size)


def _at_most(most: float, what: str, figures: Mapping[str, float]) -> Iterator[tuple[bool, str]]:
    worst_first = sorted(figures, key=lambda name: -figures[name])
    if worst_first:
        over = [name for name in worst_first if figures[name] > most]
        shown = "; ".join(f"{figures[name]:.3g} for {name}" for name in over or worst_first[:1])
        yield not over, f"{'MISSED' if over else 'Met'}: at most {most} {what}. Worst: {shown}."
