"""What goes wrong. Each fault strikes during play, and is over when its function returns."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import psycopg

from tools.drill.browsers import until
from tools.drill.evening import Evening, Fault


@asynccontextmanager
async def _dead(evening: Evening, name: str) -> AsyncIterator[None]:
    service = evening.site.services[name]
    await asyncio.to_thread(service.kill)
    yield
    await asyncio.to_thread(service.start)


async def _play_until_told(evening: Evening, status: int) -> None:
    enough = evening.counts[status] + len(evening.browsers)
    evening.pressing_on = True
    await until(lambda: evening.counts[status] >= enough, f"players to be answered with {status}")
    evening.pressing_on = False


def kill(name: str) -> Fault:
    async def fault(evening: Evening) -> None:
        async with _dead(evening, name):
            pass

    return fault


async def kill_postgres(evening: Evening) -> None:
    """Sockets are cut too, so that they have to connect with no database."""
    evening.pressing_on = True
    async with _dead(evening, "Postgres"):
        for browser in evening.browsers[::2]:
            browser.cut()
        await _play_until_told(evening, 503)


async def kill_redis(evening: Evening) -> None:
    """It stays down until a new roll has reached every seat without it."""
    async with _dead(evening, "Redis"):
        await evening.call_the_roll()


async def kill_worker(evening: Evening) -> None:
    """While it waits for Discord's answer to a post, and so holds a job."""
    discord = evening.site.discord
    discord.hanging.clear()
    discord.replies.append(None)
    await evening.tables[0].free_dice(evening.tables[0].gm)
    await until(discord.hanging.is_set, "the worker to post")
    await kill("worker")(evening)


async def cut_sockets(evening: Evening) -> None:
    for browser in evening.browsers:
        browser.cut()


async def fill_disk(evening: Evening) -> None:
    assert evening.site.disk
    evening.pressing_on = True
    with evening.site.disk.full():
        await _play_until_told(evening, 507)


async def fill_disk_under_the_wal(evening: Evening) -> None:
    """With no room for the next file of its write-ahead log, Postgres stops. A supervisor starts it again."""
    postgres = evening.site.services["Postgres"]
    assert evening.site.disk
    evening.pressing_on = True
    with evening.site.disk.full():
        with suppress(psycopg.OperationalError), psycopg.connect(postgres.url, autocommit=True) as database:
            database.execute("SELECT pg_switch_wal()")
        await _play_until_told(evening, 503)
    await kill("Postgres")(evening)


OF_A_DEPLOYMENT: list[Fault] = [
    kill("web 1"),
    kill_postgres,
    kill_redis,
    kill("web 2"),
    kill_worker,
    cut_sockets,
    kill("beat"),
]
OF_A_FULL_POSTGRES: list[Fault] = [fill_disk, fill_disk_under_the_wal]
OF_A_LAPTOP: list[Fault] = [kill("web 1"), kill("web 1"), cut_sockets]
