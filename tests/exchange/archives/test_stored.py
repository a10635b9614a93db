"""What this version stored must open in every later one. docs/development.md says how it was made."""

import os
import subprocess
import sys

import pytest
from django.conf import settings
from django.db import connection

from exchange.archives.tables import TABLES
from tests.exchange.archives.files import STORED, STORED_BACKUP, cards, exported, imported, pages, tables_in


def cut_to(stored, now):
    """Without the columns and the fields of events that are newer than the file, and take their defaults."""
    if isinstance(stored, dict):
        return {key: cut_to(value, now[key]) for key, value in stored.items()}
    return [cut_to(*pair) for pair in zip(stored, now, strict=True)] if isinstance(stored, list) else now


def assert_holds_every_row(path, tables):
    again = tables_in(path)
    dropped = {table.name: table.dropped.split() for table in TABLES}
    for name, rows in tables.items():
        assert rows, f"The stored file should have {name}."
        needed = [{key: row[key] for key in row.keys() - dropped[name]} for row in rows]
        assert cut_to(needed, again[name]) == needed


def test_the_campaign_file_opens_whole(user, tables):
    gm = imported(STORED, user)

    assert_holds_every_row(exported(gm.campaign), tables)
    assert "The Drowned Abbey" in pages(gm)[0][0]


def test_the_sqlite_database_is_restored_and_migrated_whole(user, tmp_path):
    assert_restores_whole(STORED_BACKUP, STORED, "", user, tmp_path)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs Postgres, at DATABASE_URL")
def test_the_postgres_database_is_restored_and_migrated_whole(user, tmp_path, empty_postgres):
    backup, campaign_file = STORED.with_name("postgres-backup.zip"), STORED.with_name("postgres-bx.tenfoot")

    assert_restores_whole(backup, campaign_file, empty_postgres, user, tmp_path)


def assert_restores_whole(backup, campaign_file, database_url, user, tmp_path):
    """`campaign_file` was exported from the database in `backup`."""
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "TENFOOT_DATA_DIR": str(tmp_path / "data"),
        "DATABASE_URL": database_url,
        "REDIS_URL": "",
    }
    path = tmp_path / "migrated.tenfoot"

    for command in (["restore", backup], ["migrate", "--check"], ["export_campaign", "1", path]):
        subprocess.run(
            [sys.executable, "manage.py", *command], cwd=settings.ASSETS_DIR, env=environment, check=True
        )

    assert_holds_every_row(path, tables_in(campaign_file))
    migrated, stored = imported(path, user), imported(campaign_file, user)
    assert cards(migrated.campaign) == cards(stored.campaign)
    assert pages(migrated) == pages(stored)
