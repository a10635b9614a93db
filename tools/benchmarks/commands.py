"""Commands and downloads, each in a process of its own, for its peak memory."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tools.benchmarks.installations import Installation
from tools.check import ROOT

CASE = b'{"ruleset": "bx", "action": "open_locks", "given": {"level": 3, "dex": 16}, "dice": [4, 5]}\n'
SHEETS = "tests/exchange/imports/samples/party.csv"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def _run(where: Installation, *arguments: object, given: bytes = b"") -> Cost:
    command, start = [sys.executable, "manage.py", *map(str, arguments)], time.perf_counter()
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | where.environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
    ) as process:
        assert process.stdin
        with process.stdin:
            process.stdin.write(given)
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes)


def _python(where: Installation, code: str) -> Cost:
    return _run(where, "shell", "--no-imports", "-c", code)


def costs(here: Installation, scratch: Path, wanted: Callable[[str], object]) -> Iterator[tuple[str, Cost]]:
    elsewhere = replace(here, folder=scratch / "elsewhere")
    backup, export = scratch / "backup", scratch / "export"
    if wanted("command backup") or wanted("command restore"):
        yield "command backup", _run(here, "backup", backup)
    if wanted("command restore"):
        elsewhere.empty()
        yield "command restore", _run(elsewhere, "restore", backup)
    if wanted("command export_campaign") or wanted("command import_campaign"):
        yield "command export_campaign", _run(here, "export_campaign", 1, export)
    if wanted("command import_campaign"):
        elsewhere.empty()
        _run(elsewhere, "migrate")
        _python(elsewhere, "from accounts.models import User; User.objects.create(username='gm')")
        yield "command import_campaign", _run(elsewhere, "import_campaign", export, "--gm=gm")
    elsewhere.empty()
    for route in ("download_log", "download_rolls", "download_xp"):
        if wanted(name := f"command {route}"):
            yield name, _python(here, f"from tools.benchmarks.worker import download; download({route!r})")
    if wanted("command resolve"):
        yield "command resolve", _run(here, "resolve", given=CASE)
    if wanted("command import --preview"):
        yield "command import --preview", _run(here, "import", SHEETS, "--preview")
