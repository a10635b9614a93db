"""Telling the workers that there is a job. No request waits, and the next sweep makes up for a loss."""

import logging
import threading

from django.conf import settings
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

# So that a broker which hangs cannot gather threads without end.
_ringers = threading.Semaphore(4)


def ring() -> None:
    if _ringers.acquire(blocking=False):
        threading.Thread(target=_send, name="job-bell", daemon=True).start()


def _send() -> None:
    try:
        import_string(settings.JOBS_BELL)()
    except Exception as error:
        logger.warning("The workers were not told of a job (%s). They will find it.", type(error).__name__)
    finally:
        _ringers.release()
