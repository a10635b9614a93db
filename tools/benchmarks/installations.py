"""A data folder and a database for each size, so that one campaign's rows cannot slow another's queries."""

import os
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import psycopg

from tools.programs import find_programs
from tools.servers import postgres


@dataclass(frozen=True)
class Installation:
    folder: Path
    postgres: str | None
    """The server's URL."""

    @property
    def _database(self) -> str:
        return self.folder.name.replace("-", "_")

    @property
    def environment(self) -> dict[str, str]:
        url = self.postgres and f"{self.postgres.rpartition('/')[0]}/{self._database}"
        return {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "TENFOOT_DATA_DIR": str(self.folder),
            "DATABASE_URL": url or "",
        }

    def empty(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        if self.postgres:
            with psycopg.connect(self.postgres, autocommit=True) as server:
                server.execute(f"DROP DATABASE IF EXISTS {self._database}".encode())
                server.execute(f"CREATE DATABASE {self._database}".encode())


class Worker(ProcessPoolExecutor):
    """Runs the functions of worker.py, which cannot be imported where Django is not set up."""

    def __init__(self, installation: Installation) -> None:
        if not (installation.folder / "generated").exists():
            installation.empty()
        super().__init__(1, get_context("spawn"), _begin, (installation.environment,))

    def start(self, function: str, *arguments: object) -> Future[Any]:
        return self.submit(_call, function, *arguments)

    def call(self, function: str, *arguments: object) -> Any:
        return self.start(function, *arguments).result()


def _begin(environment: dict[str, str]) -> None:
    import django

    os.environ.update(environment)
    django.setup()


def _call(function: str, *arguments: object) -> object:
    return getattr(import_module("tools.benchmarks.worker"), function)(*arguments)


@contextmanager
def server_for(database: str, folder: Path) -> Iterator[str | None]:
    if database == "sqlite":
        yield None
        return
    if not (program := find_programs().postgres):
        sys.exit("Install Postgres (`apt install postgresql`), or pass `--databases sqlite`.")
    (folder / "postgres").mkdir(mode=0o700, exist_ok=True)
    with postgres(program, durable=True, kept_in=folder / "postgres") as service:
        yield service.url
