"""From tap to table, beside a dice roller built the stock Django way. The last line is JSON."""

import argparse
import asyncio
import json
import resource
import time
from collections import defaultdict
from contextlib import AsyncExitStack, ExitStack
from statistics import median

import uvloop

from tools.benchmarks import stack
from tools.benchmarks.players import Table, seated
from tools.benchmarks.stack import Contender, Server

TABLES = 334
"""2,004 seats."""
LOADED, IDLE = range(50), range(167)
PAUSE_SECONDS = 0.05
WARM_UP = 20
LATENCY, THROUGHPUT, SOCKETS = "POST to six sockets, ms", "Rolls a second", "MB for 1,002 idle sockets"


async def latencies(pairs: list[tuple[Contender, Server]], rolls: int) -> list[float]:
    """The contenders take turns roll by roll, so that a slow spell of the machine falls on all alike."""
    async with AsyncExitStack() as sitting:
        tables = [
            (await sitting.enter_async_context(seated(each, [server], range(1))))[0] for each, server in pairs
        ]
        times: list[list[float]] = [[] for _ in tables]
        for _ in range(WARM_UP + rolls):
            for table, own in zip(tables, times, strict=True):
                own.append(await table.roll())
                await asyncio.sleep(PAUSE_SECONDS / len(tables))
    return [1000 * median(own[WARM_UP:]) for own in times]


async def throughput(contender: Contender, server: Server, seconds: float) -> float:
    async def play(table: Table, end: float) -> int:
        rolls = 0
        while time.perf_counter() < end:
            await table.roll()
            rolls += 1
        return rolls

    async with seated(contender, [server], LOADED) as tables:
        await asyncio.gather(*(play(table, time.perf_counter() + 2) for table in tables))
        start = time.perf_counter()
        rolls = sum(await asyncio.gather(*(play(table, start + seconds) for table in tables)))
        return rolls / (time.perf_counter() - start)


async def socket_memory(contender: Contender) -> float:
    """In a fresh process, since one that has been busy has memory to spare."""
    with contender.serving() as server:
        await latencies([(contender, server)], 1)
        before = server.megabytes
        async with seated(contender, [server], IDLE):
            await asyncio.sleep(2)
            return server.megabytes - before


async def compare(contenders: list[Contender], options: argparse.Namespace) -> dict[str, list[float]]:
    """Prints each measure, and gives its medians."""
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as running:
        pairs = [(each, running.enter_context(each.serving())) for each in contenders]
        for _round in range(options.rounds):
            for (each, _), milliseconds in zip(pairs, await latencies(pairs, options.rolls), strict=True):
                figures[LATENCY][each.name].append(milliseconds)
            for each, server in pairs:
                figures[THROUGHPUT][each.name].append(await throughput(each, server, options.seconds))
            pairs.reverse()
    for each in contenders * options.memory_rounds:
        figures[SOCKETS][each.name].append(await socket_memory(each))
    print(f"{'Median (least-most)':<30}", *(f"{each.name:<24}" for each in contenders))
    for measure, by_name in figures.items():
        cells = (f"{median(runs):.1f} ({min(runs):.1f}-{max(runs):.1f})" for runs in by_name.values())
        print(f"{measure:<30}", *(f"{cell:<24}" for cell in cells), flush=True)
    return {measure: [median(runs) for runs in by_name.values()] for measure, by_name in figures.items()}


async def two_processes(tenfoot: Contender) -> None:
    with tenfoot.serving() as one, tenfoot.serving() as other:
        async with seated(tenfoot, [one, other], range(TABLES)) as tables:
            await asyncio.sleep(45)  # Past the server's own pings, and their timeout.
            times = [await table.roll() for table in tables]
            print(
                f"Two processes, each table on both: {sum(table.connected for table in tables):,} of"
                f" {6 * TABLES:,} sockets still open, {len(times)} of {TABLES} rolls reached all six,"
                f" median {1000 * median(times):.1f} ms"
            )


async def idle_memory(tenfoot: Contender) -> None:
    for title, settings in {
        "Postgres and Redis": {},
        "SQLite": {"DATABASE_URL": "", "REDIS_URL": ""},
    }.items():
        with tenfoot.serving(**settings) as server:
            await asyncio.sleep(10)
            print(f"Idle on {title}: {server.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks.live", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--rolls", type=int, default=100, help="in each round of latency")
    parser.add_argument("--seconds", type=float, default=8, help="in each round of throughput")
    parser.add_argument("--ratios-only", action="store_true", help="leave out memory and the second process")
    options = parser.parse_args()
    options.memory_rounds = 0 if options.ratios_only else 3
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with stack.services() as environment:
        tenfoot = stack.tenfoot(environment, len(LOADED) if options.ratios_only else TABLES)
        medians = uvloop.run(compare([stack.baseline(environment), tenfoot], options))
        if not options.ratios_only:
            uvloop.run(two_processes(tenfoot))
            uvloop.run(idle_memory(tenfoot))
    (their_ms, our_ms), (their_rate, our_rate) = medians[LATENCY], medians[THROUGHPUT]
    ratios = {"latency_ratio": their_ms / our_ms, "throughput_ratio": our_rate / their_rate}
    print(json.dumps({name: round(ratio, 2) for name, ratio in ratios.items()}))


if __name__ == "__main__":
    main()
