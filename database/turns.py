"""Taking turns at SQLite's one write lock."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

LONGEST_PAUSE = 0.11


class Queue:
    """A lock that is granted in the order of asking, which `threading.Lock` does not promise."""

    def __init__(self) -> None:
        self.line: list[object] = []
        self._moved = threading.Condition()

    def wait(self, who: object, *, seconds: float) -> bool:
        """False if their turn did not come in that time."""
        with self._moved:
            if who not in self.line:
                self.line.append(who)
            try:
                return self._moved.wait_for(lambda: self.line[0] is who, seconds)
            finally:
                if self.line[0] is not who:
                    self.line.remove(who)

    def leave(self, who: object) -> None:
        with self._moved:
            if who in self.line:
                self.line.remove(who)
                self._moved.notify_all()


@contextmanager
def taking_turns() -> Iterator[None]:
    """For each step of a job or a command, which may run in another process than the server's.

    The server's writers are then in no queue with it. They only try again, at most 0.1 s later.
    """
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min((time.monotonic() - began) / 2, LONGEST_PAUSE))
