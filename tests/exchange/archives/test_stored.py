"""What this version stored must open in every later one. docs/development.md says how it was made."""

import os
import subprocess
import sys

from django.conf import settings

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


def test_the_database_is_restored_and_migrated_whole(user, tables, tmp_path):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "TENFOOT_DATA_DIR": str(tmp_path / "data"),
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    path = tmp_path / "migrated.tenfoot"

    for command in (["restore", STORED_BACKUP], ["migrate", "--check"], ["export_campaign", "1", path]):
        subprocess.run(
            [sys.executable, "manage.py", *command], cwd=settings.ASSETS_DIR, env=environment, check=True
        )

    assert_holds_every_row(path, tables)
    migrated, stored = imported(path, user), imported(STORED, user)
    assert cards(migrated.campaign) == cards(stored.campaign)
    assert pages(migrated) == pages(stored)
