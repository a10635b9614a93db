"""What a worker does: look for jobs that are due, claim one, and see it through."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import Error, connection
from django.db.models import F
from django.utils import timezone

from database.outages import outage_behind
from jobs.kinds import KINDS, ON_EACH_SWEEP, Later, Run, Superseded
from jobs.models import Job
from rules.errors import Refused

FIRST_RETRY_SECONDS = 10
GAVE_UP = "Something went wrong on the server, and trying again did not help. Its log has the details."

logger = logging.getLogger(__name__)

# On SQLite a long transaction blocks its own lease from being renewed, and then only this keeps it safe.
_running_here: set[UUID] = set()


def _after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


def sweep() -> None:
    for kind in KINDS.values():
        if (
            kind.every
            and not Job.objects.filter(kind=kind.name, created_at__gt=timezone.now() - kind.every).exists()
        ):
            kind.later(lane=kind.name)
    for look_for_work in ON_EACH_SWEEP:
        look_for_work()


def work_through() -> None:
    while run := _claim():
        with _holding(run):
            _see_through(run)


def _claim() -> Run | None:
    due = Job.objects.filter(finished_at=None, due_at__lte=timezone.now(), kind__in=KINDS)
    for job in due.exclude(pk__in=list(_running_here)).order_by("due_at")[:10]:
        lease = _after(settings.JOBS_LEASE_SECONDS)
        if Run(job).update(claims=job.claims + 1, failures=F("failures") + 1, due_at=lease):
            job.claims += 1
            return Run(job)
    return None


@contextmanager
def _holding(run: Run) -> Iterator[None]:
    """Renews the job's lease for as long as this worker lives."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(settings.JOBS_LEASE_SECONDS / 3):
            try:
                run.update(due_at=_after(settings.JOBS_LEASE_SECONDS))
            except Error as error:
                logger.warning("A job’s lease was not renewed (%s). It will be tried again.", error)
            connection.close()

    renewer = threading.Thread(target=renew, daemon=True)
    _running_here.add(run.job.pk)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()
        _running_here.discard(run.job.pk)


def _see_through(run: Run) -> None:
    job, kind = run.job, KINDS[run.job.kind]
    try:
        if job.failures >= kind.tries:
            raise Refused(GAVE_UP)
        kind.work(run, **job.arguments)
        run.update(finished_at=timezone.now())
    except Later as later:
        run.update(due_at=_after(later.seconds), failures=0, claims=job.claims + 1)
    except Refused as refusal:
        run.update(finished_at=timezone.now(), error=str(refusal))
    except Superseded:
        pass
    except Exception as error:
        logger.exception("A job failed: %s", job.kind)
        is_last = job.failures + 1 >= kind.tries
        if is_last and (outage := outage_behind(error)):
            run.update(finished_at=timezone.now(), error=str(outage))
            return
        run.update(
            due_at=_after(0 if is_last else FIRST_RETRY_SECONDS * 2**job.failures), claims=job.claims + 1
        )
