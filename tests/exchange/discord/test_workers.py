"""Real Celery processes, on this test's database."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.db import connection

from jobs.models import Job
from tests.exchange.discord.mock import connect
from tests.play.evening import say

PATIENCE_SECONDS = 90
MANAGE = Path(__file__).parents[3] / "manage.py"


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def run(transactional_db, discord, tmp_path):
    name = connection.settings_dict["NAME"]
    server = os.environ.get("DATABASE_URL", "").rpartition("/")[0]
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "tests.exchange.discord.impatient_settings",
        "DATABASE_URL": f"{server}/{name}" if connection.vendor == "postgresql" else f"sqlite:///{name}",
        "MOCK_DISCORD": discord.url,
    }
    with ExitStack() as running:

        def run(*command, **settings):
            process = subprocess.Popen(
                [sys.executable, MANAGE, *command], cwd=tmp_path, env=environment | settings
            )
            running.enter_context(process)
            running.callback(process.kill)
            return process

        yield run
    assert not list(tmp_path.iterdir()), "something was written to the working directory"


@pytest.mark.redis
def test_a_worker_killed_in_the_middle_of_a_delivery_loses_nothing(run, table, discord):
    discord.replies.extend([(200, {}), None])
    worker = run("worker")
    run("beat")
    connect(table)
    say(table.player, "d20 # before")
    assert discord.hanging.wait(PATIENCE_SECONDS)
    say(table.player, "d20 # meanwhile")

    worker.kill()
    worker.wait()
    say(table.player, "d20 # after")
    assert "before" not in discord.text
    run("worker")
    until(lambda: "after" in discord.text and not Job.objects.filter(kind="discord", finished_at=None))

    lines = discord.text.splitlines()[1:]
    assert [word for line in lines for word in ("before", "meanwhile", "after") if word in line] == [
        "before",
        "meanwhile",
        "after",
    ]


@pytest.mark.parametrize(
    "redis", [{"REDIS_URL": ""}, pytest.param({}, marks=pytest.mark.redis)], ids=["no Redis", "Redis"]
)
def test_serve_delivers_by_itself_where_there_is_no_worker(run, table, discord, redis):
    connect(table)
    say(table.player, "d20 # embedded")

    server = run("serve", "--port", "0", **redis)
    until(lambda: "embedded" in discord.text)
    server.terminate()

    assert server.wait(PATIENCE_SECONDS) is not None
    assert discord.text.count("embedded") == 1
