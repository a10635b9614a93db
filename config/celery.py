"""Celery carries only the word that there may be work. The jobs themselves are rows: see `jobs`.

`app` is for `tenfoot worker` and `tenfoot beat`, on Redis. `serve` runs `in_process`, which needs no broker
and does the jobs whenever those two do not.
"""

import os
import threading
import time
from pathlib import Path

from celery import Celery
from celery.beat import Scheduler, Service
from django.conf import settings

from config.broker import broker_settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

SWEEP_SECONDS = 2
ABSENT_AFTER_SECONDS = 10
THREADS = 4


def _celery(redis_url: str, task: str) -> Celery:
    celery = Celery("tenfoot")
    celery.conf.update(
        **broker_settings(redis_url),
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_default_queue="tenfoot",
        task_ignore_result=True,
        # Threads, because the default pool does not work on Windows.
        worker_pool="threads",
        worker_concurrency=THREADS,
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        # The usual one keeps a file in the working directory.
        beat_scheduler="celery.beat:Scheduler",
        beat_schedule={
            "sweep": {
                "task": task,
                "schedule": SWEEP_SECONDS,
                "kwargs": {"sweep": True},
                "options": {"expires": 10},
            }
        },
    )
    return celery


in_process = _celery("", "stand_in")
app = _celery(settings.REDIS_URL, "work")


@app.task(name="work")
def work(sweep: bool = False) -> None:
    from jobs import working

    if sweep:
        working.sweep()
        _last_sweep().touch()
    working.work_through()


@in_process.task(name="stand_in")
def stand_in(sweep: bool = False) -> None:
    from jobs import working

    if _workers_are_alive():
        return
    if sweep:
        working.sweep()
    working.work_through()


def wake() -> None:
    """Tells whoever is doing the jobs that there is a new one."""
    (work if _workers_are_alive() else stand_in).apply_async(retry=False, expires=60)


def run_in_this_process() -> None:
    """A worker and its clock, on threads. A job that is cut short runs again next time."""
    worker = in_process.WorkController(without_heartbeat=True, without_mingle=True, without_gossip=True)
    beat = Service(in_process, scheduler_cls=Scheduler)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    threading.Thread(target=beat.start, name="beat", daemon=True).start()


def _last_sweep() -> Path:
    """Its time shows that the beat, Redis and a worker were all running, and could reach the database."""
    return Path(settings.DATA_DIR, "last-sweep")


def _workers_are_alive() -> bool:
    try:
        # Either way, or a clock that was put back would keep dead workers alive.
        return abs(time.time() - _last_sweep().stat().st_mtime) < ABSENT_AFTER_SECONDS
    except FileNotFoundError:
        return False
