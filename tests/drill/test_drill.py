"""Short drills, and the same with guards broken, which must fail."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from tools.check import ROOT
from tools.drill.browsers import until
from tools.drill.disks import NoSmallDisk
from tools.drill.sabotage import GUARDS
from tools.drill.scenes import SCENES
from tools.programs import find_programs

# The drill brings its own databases, so the marker is only there to have it run once.
pytestmark = pytest.mark.redis

SIGNS = {
    "idempotency": ("duplicated", "one more than was asked for"),
    "commit": ("lost", "The log lacks the acknowledged whisper"),
    "secrecy": ("leaked", "Player 1 was told of unseen roll"),
    "catching-up": ("lost", "Spectator never got open roll"),
    "xp": ("unbalanced", "quarters"),
    "discord": ("lost", "Discord never got free dice"),
}


def play(scene, logs, broken=(), **changes):
    try:
        return replace(SCENES[scene], tables=1, **changes).play(seed=1, logs=logs, broken=broken)
    except NoSmallDisk as reason:
        pytest.skip(str(reason))


@pytest.mark.skipif(not find_programs().postgres, reason="It needs Postgres's server programs.")
def test_a_deployment_survives_the_death_of_each_process(tmp_path):
    report = play("postgres", tmp_path, actions=210, faults=7)

    assert (report.stuck, report.findings) == ("", [])
    assert report.counts["acknowledged"] >= 210
    assert report.counts["faults"] == 7
    assert report.counts[503]


def test_play_resumes_after_a_full_disk(tmp_path):
    report = play("sqlite-full-disk", tmp_path, actions=40, faults=1)

    assert (report.stuck, report.findings) == ("", [])
    assert report.counts[507]


def test_the_command_ends_with_its_figures_after_killing_a_sqlite_server():
    done = drill("--actions=60")
    figures = json.loads(done.stdout.splitlines()[-1])

    assert done.returncode == 0, done.stdout
    assert figures["acknowledged"] >= 60
    assert [figures[key] for key in ("faults", "lost", "duplicated", "leaked")] == [1, 0, 0, 0]


def test_the_command_fails_when_a_secret_gets_out(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # For the logs that a failure keeps.
    done = drill("--actions=60", "--break=secrecy")
    figures = json.loads(done.stdout.splitlines()[-1])

    assert done.returncode == 1
    assert figures["leaked"]
    assert (figures["lost"], figures["duplicated"], figures["failed"]) == (0, 0, ["sqlite"])


def drill(*arguments):
    command = [sys.executable, "-m", "tools.drill", "--scene=sqlite", "--tables=1", "--faults=1", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


async def play_every_move(evening):
    """However the turns fall, the GM gets as far as the start of the next session."""
    evening.pressing_on = True
    [table] = evening.tables
    await until(
        lambda: {"whisper", "XP", "unseen roll", "start"} <= {each.what for each in table.actions},
        "every move",
    )
    evening.pressing_on = False


@pytest.fixture(scope="module")
def with_every_guard_broken(tmp_path_factory):
    logs = tmp_path_factory.mktemp("logs")
    return play("sqlite", logs, list(GUARDS), actions=150, faults=1, troubles=[play_every_move])


@pytest.mark.parametrize("guard", GUARDS)
def test_a_broken_guard_is_noticed(with_every_guard_broken, guard):
    kind, words = SIGNS[guard]

    assert with_every_guard_broken.stuck == ""
    assert any(each.kind == kind and words in each.detail for each in with_every_guard_broken.findings)
