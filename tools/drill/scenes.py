"""One installation, played from its first start to its audit."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import aiohttp

from tools.drill import faults
from tools.drill.audit import Audit, of_discord
from tools.drill.evening import Evening, Fault
from tools.drill.installations import Installation, installed
from tools.drill.records import Finding, Stuck, markers_in


@dataclass
class Report:
    counts: Counter[str | int]
    moves: Counter[str]
    findings: list[Finding]
    stuck: str = ""

    @property
    def passed(self) -> bool:
        return not (self.findings or self.stuck)


@dataclass(frozen=True)
class Scene:
    deployed: bool
    tables: int
    actions: int
    faults: int
    troubles: Sequence[Fault]
    """They take turns."""

    def play(self, *, seed: int, logs: Path, broken: Sequence[str] = ()) -> Report:
        on_small_disk = faults.fill_disk in self.troubles
        with installed(
            deployed=self.deployed, on_small_disk=on_small_disk, tables=self.tables, broken=broken, logs=logs
        ) as site:
            evening, stuck = asyncio.run(self._play(site, seed))
            moves = Counter(action.what for table in evening.tables for action in table.actions)
            # Actions that were cut short would make an audit's findings false.
            findings = evening.network.findings + ([] if stuck else _audit(evening))
        return Report(evening.counts, moves, findings, stuck)

    async def _play(self, site: Installation, seed: int) -> tuple[Evening, str]:
        connector, no_cookies = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
        async with aiohttp.ClientSession(connector=connector, cookie_jar=no_cookies) as http:
            evening, stuck = Evening(site, http, seed), ""
            try:
                await evening.play(self.actions, list(islice(cycle(self.troubles), self.faults)))
            except* Stuck as failures:
                stuck = _first_of(failures)
        return evening, stuck


def _first_of(error: BaseException) -> str:
    return _first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else str(error)


def _audit(evening: Evening) -> list[Finding]:
    stored = evening.site.stored()
    posted = Counter(marker for post in evening.site.discord.posted for marker in markers_in(post))
    evening.counts.update(posted=len(posted), reposted=posted.total() - len(posted))
    findings = [Finding("damaged", complaint) for complaint in stored.damage]
    for table in evening.tables:
        findings += Audit(table, stored.tables[table.seating.campaign_id]).findings()
    return [*findings, *of_discord(evening.tables, posted)]


SCENES = {
    "postgres": Scene(deployed=True, tables=6, actions=10_000, faults=21, troubles=faults.OF_A_DEPLOYMENT),
    "sqlite": Scene(deployed=False, tables=3, actions=1500, faults=6, troubles=faults.OF_A_LAPTOP),
    "postgres-full-disk": Scene(
        deployed=True, tables=2, actions=300, faults=2, troubles=faults.OF_A_FULL_POSTGRES
    ),
    "sqlite-full-disk": Scene(deployed=False, tables=2, actions=300, faults=2, troubles=[faults.fill_disk]),
}
