"""The two servers under test, each on a database of its own in one durable Postgres."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil
import psycopg

from tools.check import ROOT, forget_own_settings
from tools.programs import find_programs
from tools.servers import STARTUP_SECONDS, DidNotStart, free_port, throwaway_postgres, throwaway_redis

BASELINE = ROOT / "tools" / "benchmarks" / "baseline"

Seat = dict[str, Any]


@dataclass
class Server:
    url: str
    process: psutil.Process

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 2**20


@dataclass
class Contender:
    name: str
    folder: Path
    environment: dict[str, str]
    command: list[str]
    health: str
    cookies: tuple[str, str]
    """The names of the session's and of CSRF's."""
    marker: str
    """In a frame that holds a roll's card."""
    tables: list[list[Seat]]

    @contextmanager
    def serving(self, **settings: str) -> Iterator[Server]:
        port = free_port()
        command = [sys.executable, *self.command, "--port", str(port)]
        environment = self.environment | settings
        with subprocess.Popen(
            command, cwd=self.folder, env=environment, stdout=subprocess.DEVNULL
        ) as process:
            try:
                url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + STARTUP_SECONDS
                while not answers(url + self.health):
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise DidNotStart(f"{self.name} did not start.")
                    time.sleep(0.1)
                yield Server(url, psutil.Process(process.pid))
            finally:
                process.kill()


def answers(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).is_success
    return False


@contextmanager
def services() -> Iterator[dict[str, str]]:
    """The environment of a deployment."""
    programs = find_programs()
    if not (programs.postgres and programs.redis):
        sys.exit("The benchmarks need Postgres and Redis: `apt install postgresql redis-server`.")
    forget_own_settings()
    with ExitStack() as running:
        yield os.environ | {
            "DATABASE_URL": running.enter_context(throwaway_postgres(programs.postgres, durable=True)),
            "REDIS_URL": running.enter_context(throwaway_redis(programs.redis)),
            "TENFOOT_DATA_DIR": running.enter_context(TemporaryDirectory(prefix="tenfoot-bench-")),
        }


def _python(folder: Path, environment: dict[str, str], *arguments: str) -> bytes:
    return subprocess.check_output([sys.executable, *arguments], cwd=folder, env=environment)


def _sql(environment: dict[str, str], statement: bytes) -> None:
    with psycopg.connect(environment["DATABASE_URL"], autocommit=True) as postgres:
        postgres.execute(statement)


def tenfoot(environment: dict[str, str], tables: int) -> Contender:
    _python(ROOT, environment, "manage.py", "migrate")
    seeding = f"from tools.benchmarks.seeding import main; main({tables})"
    seats = json.loads(_python(ROOT, environment, "manage.py", "shell", "-v0", "-c", seeding))
    _sql(environment, b"ANALYZE")
    cookies = ("tenfoot_session", "tenfoot_csrf")
    return Contender(
        "Tenfoot", ROOT, environment, ["manage.py", "serve"], "/healthz", cookies, "Open Locks", seats
    )


def baseline(environment: dict[str, str]) -> Contender:
    _sql(environment, b"CREATE DATABASE baseline")
    seats = json.loads(_python(BASELINE, environment, "seed.py"))
    daphne = ["-m", "daphne", "-v0", "--bind", "127.0.0.1", "asgi:application"]
    cookies = ("sessionid", "csrftoken")
    return Contender("Stock Django", BASELINE, environment, daphne, "/ping", cookies, "rolls locks", seats)
