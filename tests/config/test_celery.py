"""Who does the jobs: the workers while they are alive, and otherwise the server."""

import time

import pytest

from config import celery
from jobs import kinds, working


@pytest.fixture(autouse=True)
def only_these_kinds(db, monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(kinds, "KINDS", own := {})
    monkeypatch.setattr(working, "KINDS", own)


def test_the_server_leaves_a_job_to_the_workers_until_they_fall_silent(monkeypatch):
    done = []
    celery.work(sweep=True)
    kinds.job("note")(done.append).later()

    celery.stand_in(sweep=True)
    assert not done

    later = time.time() + celery.ABSENT_AFTER_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    celery.stand_in(sweep=True)
    assert done


def test_a_worker_with_no_beat_does_not_keep_the_server_from_the_jobs():
    done = []
    celery.work()
    kinds.job("note")(done.append).later()

    celery.stand_in(sweep=True)

    assert done
