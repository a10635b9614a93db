"""Django's Postgres backend, with fewer round trips.

Precompiled statements go through a pipeline, which is settled before the ORM gets a cursor.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import psycopg
from django.db import Error
from django.db.backends.postgresql import base, operations
from django.db.backends.utils import debug_transaction

from database.postgres.pipeline import Pipeline, Reader

# psycopg would hold a thread for over two minutes on a host that does not answer.
DEFAULTS = {"connect_timeout": 10}

logger = logging.getLogger(__name__)


@dataclass
class _Sender:
    """Stands for a cursor, so that Django checks, wraps and logs the statement as it does any other."""

    pipeline: Pipeline
    read: Reader

    def execute(self, sql: str, parameters: Sequence[Any]) -> None:
        self.pipeline.execute(sql, parameters, self.read)


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> str:
        """For the log of queries."""
        return str(sql if isinstance(cursor, _Sender) else super().last_executed_query(cursor, sql, params))


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    meanwhile: Callable[[], None] | None = None
    """See `database.saving.while_committing`."""

    def get_connection_params(self) -> dict[str, Any]:
        return DEFAULTS | super().get_connection_params()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        # A pooler greets its client with a process id of its own invention.
        with connection.transaction():
            [[process]] = connection.execute("SELECT pg_backend_pid()")
        self._is_pooled: bool = process != connection.info.backend_pid
        self.pipeline, self.meanwhile = Pipeline(connection, prepares=not self._is_pooled), None
        return connection

    @property
    def is_pooled(self) -> bool:
        """Behind a pooler such as PgBouncer, no prepared statement or cursor outlasts its transaction."""
        self.ensure_connection()
        return self._is_pooled

    def chunked_cursor(self) -> Any:
        """For `.iterator()`."""
        return self.cursor() if self.is_pooled and self.autocommit else super().chunked_cursor()

    def send(self, sql: str, parameters: Sequence[Any], read: Reader) -> None:
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        sender: Any = _Sender(self.pipeline, read)
        cursor = self.make_debug_cursor(sender) if self.queries_logged else self.make_cursor(sender)
        cursor.execute(sql, parameters)

    def flush(self) -> None:
        with self.wrap_database_errors:
            self.pipeline.flush()

    def settle(self) -> None:
        if self.connection is not None:
            with self.wrap_database_errors:
                self.pipeline.settle()

    def create_cursor(self, name: Any = None) -> Any:
        self.settle()
        return super().create_cursor(name)

    def _set_autocommit(self, autocommit: bool) -> None:
        self.settle()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _commit(self) -> None:
        work, self.meanwhile = self.meanwhile, None
        if work and self.connection is not None:
            with debug_transaction(self, "COMMIT"), self.wrap_database_errors:
                self.pipeline.commit(partial(_beside_a_commit, work))
        else:
            self.settle()
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        self.meanwhile = None
        with suppress(Error):
            self.settle()
        super()._rollback()  # type: ignore[misc]

    def _savepoint_rollback(self, sid: str) -> None:
        with suppress(Error):  # Otherwise Django would give up the whole transaction, and say nothing.
            self.settle()
        super()._savepoint_rollback(sid)  # type: ignore[misc]

    def is_usable(self) -> bool:
        """Asked at each request. A server that has hung up can be noticed with no round trip."""
        if self.connection is None or self.connection.closed:
            return False
        try:
            self.pipeline.settle()
            # Neither waits. The first may find the server's last words, and the second that it has gone.
            self.connection.pgconn.consume_input()
            self.connection.pgconn.consume_input()
        except psycopg.Error:
            return False
        return not self.errors_occurred or super().is_usable()


def _beside_a_commit(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        logger.exception("Work beside a commit failed.")  # The commit stands, so its caller must go on.
