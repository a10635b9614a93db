"""Starts that are cut short, or that meet."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tools.drill.disks import NoSmallDisk, small_disk


@pytest.fixture
def disk():
    try:
        with small_disk() as mounted:
            yield mounted
    except NoSmallDisk as reason:
        pytest.skip(str(reason))


def test_a_start_that_fills_the_disk_says_so_and_leaves_no_script_cut_short(manage_py, disk):
    settings = {"TENFOOT_DATA_DIR": str(disk.folder / "data"), "DATABASE_URL": ""}
    manage_py.run("migrate", **settings).check_returncode()
    with disk.full(but_for=300_000):
        refused = manage_py.run("serve", **settings)
    assert "disk is full" in refused.stderr
    assert "Traceback" not in refused.stderr
    copies = {path: path.stat().st_size for path in Path(disk.folder, "data", "static").rglob("*.*")}
    cut_short = max(copies, key=lambda path: path.stat().st_mtime_ns)

    with manage_py.serve(**settings):
        assert cut_short.stat().st_size > copies[cut_short]


def test_without_redis_a_second_server_on_one_data_folder_is_refused(manage_py):
    with manage_py.serve(REDIS_URL=""):
        second = manage_py.run("serve", REDIS_URL="")

    assert second.returncode == 1
    assert second.stderr.startswith("Tenfoot is already running")
    assert "REDIS_URL" in second.stderr


@pytest.mark.redis
def test_with_redis_two_servers_can_start_at_once(manage_py):
    def health(_):
        with manage_py.serve() as server:
            return server.browser.get("/healthz").status_code

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(health, range(2))) == [200, 200]
