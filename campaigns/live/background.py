"""Work that nobody waits for. Left to itself, asyncio would let it die without a word."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from database.outages import outage_behind

logger = logging.getLogger(__name__)


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    task.add_done_callback(_log_failure)
    return task


def _log_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (error := task.exception()):
        logger.error("A task of the live feed has stopped.", exc_info=error)


@contextmanager
def carrying_on() -> Iterator[None]:
    """For one round of a loop that serves every table, and so must outlive a failure."""
    try:
        yield
    except Exception as error:
        if outage_behind(error):
            logger.warning("The live feed could not read the log (%s), and will try again.", error)
        else:
            logger.exception("The live feed failed, and will try again.")
