"""`tenfoot backup` and `tenfoot restore`, as a host types them."""

import re
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from itertools import takewhile

import pytest

from tests.cast import PASSWORD
from tests.config.installed import CHECKOUT, Tenfoot


def make_the_host(server):
    server.submit(server.setup_link, name="Greta", username="greta", new_password=PASSWORD)


def test_a_lost_data_folder_is_restored_and_nobody_is_signed_out(manage_py):
    with manage_py.serve() as server:
        make_the_host(server)
        cookies = dict(server.browser.cookies)
        assert manage_py.run("backup", "keep.zip").returncode == 0
        too_soon = manage_py.run("restore", "keep.zip", "--replace")
    assert too_soon.returncode == 1
    assert too_soon.stderr.startswith("Tenfoot is running")
    shutil.rmtree(manage_py.data)

    restored = manage_py.run("restore", "keep.zip", "--replace")

    assert restored.stdout.startswith("Restored the backup of"), restored.stderr
    with manage_py.serve() as server:
        server.browser.cookies.update(cookies)
        assert "greta" in server.browser.get("/account/").text


@pytest.fixture
def laptop(tmp_path):
    """With no Postgres and no Redis."""
    return Tenfoot([sys.executable, CHECKOUT / "manage.py"], tmp_path)


def test_a_start_without_the_database_says_how_to_restore_and_signs_nobody_out(laptop):
    database = laptop.data / "tenfoot.sqlite3"
    with laptop.serve() as first:
        make_the_host(first)
        laptop.run("backup").check_returncode()
    assert "restore" not in first.printed
    for path in laptop.data.glob(f"{database.name}*"):
        path.unlink()

    with laptop.serve() as empty:
        empty.browser.cookies = first.browser.cookies
        assert empty.browser.get("/account/").status_code == 302
    [backup] = re.findall(r'tenfoot restore "(.+)"', empty.printed)
    laptop.run("restore", backup).check_returncode()

    with laptop.serve() as restored:
        restored.browser.cookies = empty.browser.cookies
        assert "greta" in restored.browser.get("/account/").text


@pytest.mark.parametrize("table", ["django_migrations", "play_roll"], ids=["cannot start", "starts"])
def test_a_start_on_a_damaged_database_says_how_to_restore(laptop, table):
    laptop.run("migrate").check_returncode()
    laptop.run("backup").check_returncode()
    [backup] = (laptop.data / "backups").iterdir()
    spoil(laptop.data / "tenfoot.sqlite3", table)

    with laptop.start("serve", "--port", "0") as process:
        printed = "".join(takewhile(lambda line: "Ctrl+C" not in line, process.stdout))

    assert f'tenfoot restore "{backup}" --replace' in printed
    assert "Traceback" not in printed


def spoil(path, table):
    with closing(sqlite3.connect(path)) as database:
        [[size]] = database.execute("PRAGMA page_size")
        [[page]] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def test_a_backup_to_a_folder_that_is_not_there_is_refused(laptop):
    refused = laptop.run("backup", "stick/")

    assert refused.returncode == 1
    assert refused.stderr.startswith("There is no folder stick/")
    assert list(laptop.working_folder.iterdir()) == []


def test_a_laptop_makes_its_overdue_backup_as_it_starts(laptop):
    with laptop.serve() as server:
        make_the_host(server)
    shutil.rmtree(laptop.data / "backups", ignore_errors=True)

    with laptop.serve() as server:
        while not list(laptop.data.glob("backups/*-daily.zip")):
            assert server.process.poll() is None
            time.sleep(0.1)


def test_serve_upgrades_the_embedded_database_only_with_a_backup(laptop, tmp_path):
    assert laptop.run("migrate", "axes", "0008").returncode == 0

    refused = laptop.run("serve", TENFOOT_BACKUP_DIR=str(tmp_path / "unmounted" / "backups"))
    assert refused.returncode == 1
    assert "not upgraded without a backup" in refused.stderr

    with laptop.serve() as server:
        [backup] = (laptop.data / "backups").iterdir()

    assert str(backup) in server.printed
