"""Keeps a restore and a running Tenfoot apart, and two servers from getting in each other's way.

A lock is an empty SQLite file: that gives shared and exclusive locks on every system, which end with their
process however it dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.conf import settings

from rules.errors import Refused

_SHARED = "BEGIN; SELECT * FROM sqlite_master"
_EXCLUSIVELY = "PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE"


def alongside_others() -> AbstractContextManager[None]:
    return _holding(_SHARED, "A restore is under way. Wait for it to finish.")


def alone() -> AbstractContextManager[None]:
    return _holding(
        _EXCLUSIVELY,
        "Tenfoot is running on this data folder. Stop it, and any worker, and then restore.",
    )


def serving() -> AbstractContextManager[None]:
    """Servers tell each other of rolls through Redis, so without it there may be only one."""
    refusal = (
        f"Tenfoot is already running on the data folder {settings.DATA_DIR}\n"
        "Use that server, or stop it first. To run several, give each the same REDIS_URL: "
        "without it, a roll would take seconds to reach the others."
    )
    return _holding(_SHARED if settings.REDIS_URL else _EXCLUSIVELY, refusal, name="serving.lock")


def turn_to_start() -> AbstractContextManager[None]:
    refusal = "Another server has been starting on this data folder for ten minutes. See its log."
    return _holding(_EXCLUSIVELY, refusal, name="starting.lock", wait_seconds=600)


@contextmanager
def _holding(
    statements: str, refusal: str, name: str = "in-use.lock", wait_seconds: int = 1
) -> Iterator[None]:
    with closing(sqlite3.connect(settings.DATA_DIR / name, timeout=wait_seconds)) as lock:
        try:
            lock.executescript(statements)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refused(refusal) from None
            raise
        yield
