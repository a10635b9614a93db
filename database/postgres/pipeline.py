"""Prepared statements, sent without waiting for each one's answer. See "Pipeline Mode" in libpq's manual.

This is on psycopg's own wrapper of libpq. Its cursors would take longer over a query than Postgres does.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import psycopg
from psycopg import abc, generators
from psycopg.adapt import PyFormat, Transformer
from psycopg.errors import InFailedSqlTransaction, error_from_result
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

Reader = Callable[[list[Any]], object]
"""Is given a statement's rows, once they have come."""

_numbers = count()


@dataclass
class _Statement:
    adapter: abc.Transformer
    names: dict[Sequence[int] | None, bytes] = field(default_factory=dict)
    """By the types of the values, which Postgres fixes when it prepares a statement."""

    def rows(self, result: PGresult) -> list[Any]:
        self.adapter.set_pgresult(result, set_loaders=self.adapter.pgresult is None)
        return self.adapter.load_rows(0, result.ntuples, list)


class Pipeline:
    """Nothing else may use the connection between `execute` and `settle`."""

    def __init__(self, connection: psycopg.Connection[Any], *, prepares: bool) -> None:
        self._prepares = prepares
        self._connection, self._libpq = connection, connection.pgconn
        self._statements: dict[str, _Statement] = {}
        self._awaited: list[tuple[_Statement, Reader] | None] = []
        self._is_settling = False

    def execute(self, sql: str, parameters: Sequence[Any], read: Reader) -> None:
        """Outside a transaction it is sent at once. Inside, it waits for `flush`, `settle` or `commit`."""
        self._refuse_while_settling()
        if sql not in self._statements:
            self._statements[sql] = _Statement(Transformer(self._connection))
        statement, libpq = self._statements[sql], self._libpq
        values: Any = statement.adapter.dump_sequence(parameters, [PyFormat.AUTO] * len(parameters))
        types, formats = statement.adapter.types, statement.adapter.formats
        name = self._prepares and (statement.names.get(types) or self._prepare(statement, sql, len(values)))
        is_idle = not self._awaited and libpq.transaction_status == TransactionStatus.IDLE
        libpq.enter_pipeline_mode()
        if is_idle and not self._connection.autocommit:
            self._command(b"BEGIN")
        if name:
            libpq.send_query_prepared(name, values, formats)
        else:
            libpq.send_query_params(_numbered(sql, len(values)), values, types, formats)
        self._awaited.append((statement, read))
        if self._connection.autocommit:
            self._ask_for_answers()

    def flush(self) -> None:
        self._libpq.flush()

    def commit(self, meanwhile: Callable[[], None]) -> None:
        if self._libpq.transaction_status == TransactionStatus.INERROR:
            # Postgres would roll back, and call that a success.
            raise InFailedSqlTransaction("An error in this transaction was caught, and nothing is saved.")
        self._libpq.enter_pipeline_mode()
        self._command(b"COMMIT")
        self.settle(meanwhile)

    def settle(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        """Waits for every answer, and raises the first error among them."""
        self._refuse_while_settling()
        if not self._awaited:
            return
        self._is_settling = True
        try:
            if not self._connection.autocommit:
                self._ask_for_answers()
            meanwhile()
            results = self._connection.wait(self._answers())
            self._libpq.exit_pipeline_mode()
        except BaseException:
            self._connection.close()  # Or the next query would be given these answers.
            raise
        finally:
            awaited, self._awaited, self._is_settling = self._awaited, [], False
        for result in results:
            self._check(result)
        for each, result in zip(awaited, results, strict=True):
            if each and result.nfields:
                statement, read = each
                read(statement.rows(result))

    def _refuse_while_settling(self) -> None:
        if self._is_settling:
            raise RuntimeError("A query during a commit would take the commit's answer for its own.")

    def _command(self, sql: bytes) -> None:
        self._libpq.send_query_params(sql, None)
        self._awaited.append(None)

    def _ask_for_answers(self) -> None:
        self._libpq.pipeline_sync()
        self._awaited.append(None)

    def _answers(self) -> Generator[Any, Any, list[PGresult]]:
        yield from generators.send(self._libpq)
        results: list[PGresult] = []
        for _ in self._awaited:
            results += yield from generators.fetch_many(self._libpq)
        return results

    def _prepare(self, statement: _Statement, sql: str, places: int) -> bytes:
        self.settle()
        name, types = f"tenfoot_{next(_numbers)}".encode(), statement.adapter.types
        self._check(self._libpq.prepare(name, _numbered(sql, places), types))
        statement.names[types] = name
        return name

    def _check(self, result: PGresult) -> None:
        if result.status not in (ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK, ExecStatus.PIPELINE_SYNC):
            if self._libpq.status == ConnStatus.BAD:
                raise psycopg.OperationalError(result.get_error_message())
            raise error_from_result(result)


def _numbered(sql: str, places: int) -> bytes:
    return (sql % tuple(f"${place + 1}" for place in range(places))).encode()
