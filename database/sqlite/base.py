"""Django's SQLite backend, whose writers go in the order in which they came.

SQLite has one write lock and no queue. A writer that finds the lock taken sleeps and tries again, so one that
writes without a pause can keep the rest out until they give up.
"""

from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from database.turns import Queue

WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")
"""What takes the write lock. An export's BEGIN DEFERRED only reads, and must keep nobody waiting."""

writers = Queue()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        """A transaction keeps its turn until it ends. A write outside one takes a turn of its own."""
        if self.connection.in_transaction or not sql.startswith(WRITES):
            return execute(sql, *arguments)
        if not writers.wait(self, seconds=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        try:
            return execute(sql, *arguments)
        finally:
            if not self.connection.in_transaction:
                writers.leave(self)

    def commit(self) -> None:
        super().commit()  # If it fails, Django rolls back.
        writers.leave(self)

    def rollback(self) -> None:
        super().rollback()  # If it fails, Django closes the connection.
        writers.leave(self)

    def close(self) -> None:
        try:
            super().close()
        finally:
            writers.leave(self)
