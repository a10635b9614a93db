"""What people and programs are told when the database is down or the disk is full."""

import errno
import logging
import socket
from contextlib import contextmanager

import pytest
from django.db import connection

from config.logs import OutagesInBrief
from database.outages import DISK_FULL, NO_DATABASE, outage_behind
from tests.exchange.api.programs import Program, fault

KEY = "the-same-key"


@contextmanager
def no_database():
    """The driver really fails to connect, at a port or a path of this test's own."""
    with socket.socket() as nobody_listening, pytest.MonkeyPatch.context() as patch:
        nobody_listening.bind(("127.0.0.1", 0))
        connection.close()
        patch.setitem(connection.settings_dict, "NAME", f"{connection.settings_dict['NAME']}/gone")
        patch.setitem(connection.settings_dict, "HOST", "127.0.0.1")
        patch.setitem(connection.settings_dict, "PORT", nobody_listening.getsockname()[1])
        yield


@contextmanager
def full_disk():
    """Each write meets the database's own error for it. The drill fills a real disk."""

    def fill(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE")):
            with connection.cursor() as cursor:
                if connection.vendor == "postgresql":
                    cursor.execute("DO $$ BEGIN RAISE disk_full; END $$")
                cursor.execute("PRAGMA max_page_count = 1")
                cursor.execute("CREATE TABLE ballast AS SELECT zeroblob(50000000)")
        return execute(sql, *arguments)

    with connection.execute_wrapper(fill):
        yield
    connection.close()


@pytest.fixture
def player(transactional_db, table):
    table.player.client.raise_request_exception = False
    return table.player


outages = pytest.mark.parametrize(("strike", "outage"), [(no_database, NO_DATABASE), (full_disk, DISK_FULL)])


@outages
def test_a_tap_is_told_why_and_its_retry_counts_once(player, table, strike, outage):
    before = table.campaign.events.count()
    with strike():
        reply = player.post("say", data={"line": "d6"}, key=KEY)

    assert (reply.status_code, reply.text) == (outage.status, str(outage))
    assert reply["Content-Type"].startswith("text/plain")
    assert [player.post("say", data={"line": "d6"}, key=KEY).status_code for _ in range(2)] == [204, 204]
    assert table.campaign.events.count() == before + 1


@outages
def test_a_page_says_why_and_tries_again_by_itself(player, strike, outage):
    # On a full disk it is the month's renewal of the session that fails, outside any view.
    with strike():
        page = player.get("table")

    assert page.status_code == outage.status
    assert f"<h1>{outage.title}</h1>" in page.text
    assert (page["Refresh"], page["Cache-Control"]) == ("10", "no-store")
    assert player.get("table").status_code == 200


def test_a_plain_form_is_not_sent_again_by_itself(player):
    with no_database():
        page = player.client.post(player.url("say"), {"line": "d6"})

    assert page.status_code == 503
    assert "Refresh" not in page


@outages
def test_a_program_gets_a_code(player, strike, outage):
    program = Program(player)
    with strike():
        reply = program.send("POST", "dice", {"expression": "d6"})

    assert fault(reply) == (outage.status, outage.code, None)


def test_the_log_gets_one_line_with_the_cause(player, caplog):
    caplog.handler.addFilter(brief := OutagesInBrief())
    with no_database():
        player.get("table")
    caplog.handler.removeFilter(brief)

    [line] = caplog.text.splitlines()
    assert NO_DATABASE.title in line
    assert caplog.records[0].levelno == logging.ERROR


def test_a_fault_in_the_code_is_no_outage(player, monkeypatch):
    def slip(*args, **kwargs):
        connection.cursor().execute("SELECT * FROM nowhere")

    monkeypatch.setattr("play.chat.actions.say", slip)

    assert player.post("say", data={"line": "d6"}).status_code == 500
    assert outage_behind(OSError(errno.EACCES, "Permission denied")) is None
