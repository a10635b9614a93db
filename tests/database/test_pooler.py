"""Behind PgBouncer in transaction mode, where nothing that Postgres holds outlasts a transaction."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection, connections

from accounts.models import User
from exchange.backups.making import back_up
from exchange.backups.restoring import restore
from rules.errors import Refused
from tests.campaigns.racing import at_once
from tests.cast import Table
from tests.exchange.api.programs import Program
from tests.exchange.archives.files import exported, imported, tables_in
from tests.exchange.backups.files import every_row
from tools.programs import find_programs
from tools.servers import pgbouncer

PGBOUNCER = find_programs().pgbouncer

pytestmark = [
    pytest.mark.skipif(connection.vendor != "postgresql", reason="needs Postgres, at DATABASE_URL"),
    pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed"),
]


@pytest.fixture
def table(transactional_db, dice, settings, tmp_path):
    settings.DATA_DIR = settings.BACKUP_DIR = tmp_path
    with pgbouncer(PGBOUNCER, os.environ["DATABASE_URL"]) as port, pytest.MonkeyPatch.context() as patch:
        connection.close()
        patch.setitem(connection.settings_dict, "HOST", "127.0.0.1")
        patch.setitem(connection.settings_dict, "PORT", port)
        # So that the pool has several connections, and each transaction gets another than the last.
        at_once(3, lambda _: connection.cursor().execute("SELECT pg_sleep(0.1)"))
        try:
            yield Table()
        finally:
            connection.close()


def test_people_roll_at_once_and_a_program_reads_it_all(table):
    gm, thief = Program(table.gm), table.thief

    def roll(_):
        program = gm.elsewhere()
        return [program.roll(thief, "save")["id"] for _ in range(3)]

    rolled = {each for ids in at_once(4, roll) for each in ids}

    assert table.player.post("roll", thief.pk, "save").status_code == 204
    assert len(rolled) == 12
    assert rolled < {event["id"] for event in gm.events(limit=5)}


def test_a_campaign_is_exported_and_imported(table):
    table.player.post("roll", table.thief.pk, "save")
    path = exported(table.campaign)

    copy = imported(path, table.outsider.user).campaign

    assert tables_in(exported(copy))["rolls"] == tables_in(path)["rolls"] != []


def test_a_backup_is_restored_once_nothing_else_is_using_the_pool(table, tmp_path):
    before, path, refused = every_row(), back_up(tmp_path / "keep.zip"), Event()

    def serve():
        while not refused.wait(0.5):
            User.objects.exists()

    def restore_too_soon():
        try:
            with pytest.raises(Refused, match="Something else is"):
                restore(path, replace=True)
        finally:
            refused.set()

    table.seat("Latecomer")
    at_once(2, lambda n: (serve, restore_too_soon)[n]())
    # As the command does it, on a connection that has not been opened yet.
    with ThreadPoolExecutor(1) as thread:
        restoring = thread.submit(restore, path, replace=True)
        thread.submit(connections.close_all)
    restoring.result()

    assert every_row() == before
