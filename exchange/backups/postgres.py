"""Postgres goes into a backup as one COPY stream for each table.

pg_dump would have to be installed, and be as new as the server. Here the migrations build the tables.
"""

import io
import shutil
import time
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.db import connection, transaction
from psycopg.sql import SQL, Composed, Identifier

from exchange.backups import schema
from exchange.backups.archive import Contents
from rules.errors import Refused

RECORD = "django_migrations"
BUFFER = 2**18
OTHERS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
    AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""
WATCH_SECONDS = 3
"""Longer than a running Tenfoot leaves between two looks for jobs."""


def dump(archive: ZipFile, scratch: Path) -> Contents:
    with transaction.atomic(durable=True), connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        _set_up(cursor)
        contents = Contents(migrations=schema.applied())
        for table in sorted(_our_tables() - {RECORD}):
            described = connection.introspection.get_table_description(cursor, table)
            columns = contents.columns[table] = [column.name for column in described]
            with (
                archive.open(_member(table), "w", force_zip64=True) as member,
                io.BufferedWriter(member, BUFFER) as file,
                cursor.copy(_copy(table, columns, "TO STDOUT")) as rows,
            ):
                for row in rows:
                    file.write(row)
            # Sequences ignore the snapshot, so each is at or past the highest id that was copied.
            for sequence in connection.introspection.get_sequences(cursor, table):
                cursor.execute(SQL("SELECT last_value FROM {}").format(Identifier(sequence["name"])))
                contents.sequences.append((table, sequence["column"], cursor.fetchone()[0]))
    return contents


def load(archive: ZipFile, contents: Contents) -> None:
    """In one transaction: build the tables as they were, fill them, and migrate them on."""
    with transaction.atomic(durable=True), connection.cursor() as cursor, connection.wrap_database_errors:
        _set_up(cursor)
        if old := _our_tables():
            cursor.execute(SQL("DROP TABLE {}").format(_names(sorted(old))))
        schema.migrate(contents.migrations)
        # A migration may have added rows of its own.
        cursor.execute(SQL("TRUNCATE {}").format(_names(list(contents.columns))))
        for table, columns in contents.columns.items():
            with (
                archive.open(_member(table)) as file,
                cursor.copy(_copy(table, columns, "FROM STDIN")) as rows,
            ):
                shutil.copyfileobj(file, rows, BUFFER)
        for table, column, last in contents.sequences:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last])
        # With no statistics, the planner would scan a table for each foreign key that it checks.
        cursor.execute(SQL("ANALYZE {}").format(_names(list(contents.columns))))
        connection.check_constraints()
        schema.migrate(schema.known())


def refuse_if_others_are_connected() -> None:
    """A server on another machine shares no data folder with us."""
    is_pooled = connection.is_pooled  # type: ignore[attr-defined]
    if _others_are_working() if is_pooled else _others_stay_connected():
        raise Refused("Something else is using the database. Stop every Tenfoot server and worker first.")


def _others_stay_connected() -> bool:
    with connection.cursor() as cursor:
        # A health check, or a server that has just stopped, is gone in a moment.
        for _ in range(10):
            cursor.execute(OTHERS)
            if not cursor.fetchone()[0]:
                return False
            time.sleep(0.2)
    return True


def _others_are_working() -> bool:
    """A pooler keeps connections open that nobody is using, so only their queries count."""
    # The transaction keeps one of them for us alone, and `now()` is when it began.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_sleep(%s)", [WATCH_SECONDS])
        cursor.execute(f"{OTHERS} AND (state <> 'idle' OR query_start > now())")
        return bool(cursor.fetchone()[0])


def _set_up(cursor: Any) -> None:
    """Whatever the server's own settings are, values must read back the same and long steps must finish."""
    cursor.execute("SET LOCAL datestyle = ISO")
    cursor.execute("SET LOCAL intervalstyle = postgres")
    cursor.execute("SET LOCAL extra_float_digits = 3")
    cursor.execute("SET LOCAL statement_timeout = 0")


def _our_tables() -> set[str]:
    """By the database's own record, as it may be older or newer than this code. Other tables are let be."""
    prefixes = (RECORD, "django_session", "django_content_type", *(f"{app}_" for app, _ in schema.applied()))
    return {table for table in connection.introspection.table_names() if table.startswith(prefixes)}


def _member(table: str) -> str:
    return f"tables/{table}.copy"


def _names(names: list[str]) -> Composed:
    return SQL(", ").join(map(Identifier, names))


def _copy(table: str, columns: list[str], direction: str) -> Composed:
    return SQL("COPY {} ({}) {}").format(Identifier(table), _names(columns), SQL(direction))
