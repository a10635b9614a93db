"""Play in rounds, with one fault in the middle of each, and a check that all has recovered at its end."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import aiohttp

from tools.drill.browsers import Network, until
from tools.drill.installations import Installation
from tools.drill.tables import Table

Fault = Callable[["Evening"], Awaitable[None]]


class Evening:
    def __init__(self, site: Installation, http: aiohttp.ClientSession, seed: int) -> None:
        self.site, self.network = site, Network(http, site.addresses)
        self.tables = [Table(self.network, seating, seed) for seating in site.seatings]
        self.browsers = [browser for table in self.tables for browser in table.browsers]
        self.counts = self.network.counts
        self.pressing_on = False
        """Play goes on past the end of the round, until the fault has been felt."""

    async def play(self, actions: int, faults: Sequence[Fault]) -> None:
        await asyncio.gather(*(browser.load() for browser in self.browsers))
        # This phone is in a pocket all night. After a long one it is told to reload.
        pocketed = self.tables[0].spectator
        pocketed.awake.clear()
        async with asyncio.TaskGroup() as tasks:
            feeds = [tasks.create_task(browser.follow_the_feed()) for browser in self.browsers]
            for fault in faults:
                await self._round(-(-actions // len(faults)), fault)
            pocketed.awake.set()
            await self._all_is_well()
            for feed in feeds:
                feed.cancel()

    async def _round(self, actions: int, fault: Fault) -> None:
        first = self.counts["acknowledged"]

        def goes_on() -> bool:
            return self.pressing_on or self.counts["acknowledged"] < first + actions

        async with asyncio.TaskGroup() as tasks:
            for table in self.tables:
                tasks.create_task(table.play(goes_on))
            while self.counts["acknowledged"] < first + actions // 2:
                await asyncio.sleep(0.005)
            await fault(self)
            self.counts["faults"] += 1
        # Now, since the next fault might restart a process that this one has left stuck.
        await self._all_is_well()

    async def call_the_roll(self) -> list[str]:
        return await asyncio.gather(*(table.call_the_roll() for table in self.tables))

    async def _all_is_well(self) -> None:
        for label in await self.call_the_roll():
            await until(partial(self._is_posted, label), "a roll to reach Discord")

    def _is_posted(self, label: str) -> bool:
        return any(label in post for post in reversed(self.site.discord.posted))
