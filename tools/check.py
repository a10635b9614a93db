"""Every check that can run on this computer, and a list of those that cannot."""

import argparse
import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tools.programs import Programs, find_programs
from tools.servers import DidNotStart, throwaway_postgres, throwaway_redis

ROOT = Path(__file__).resolve().parent.parent
PYTHON = sys.executable
STATIC_CHECKS = {
    "ruff check": [PYTHON, "-m", "ruff", "check", "."],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
    "mypy": [PYTHON, "-m", "mypy"],
    "mypy on tools": [PYTHON, "-m", "mypy", "-p", "tools"],
    "import-linter": [str(Path(sysconfig.get_path("scripts")) / "lint-imports")],
    "migrations": [
        PYTHON,
        "manage.py",
        "makemigrations",
        "--check",
        "--dry-run",
        "--settings=tests.settings",
    ],
}
OWN_SETTINGS = ("DATABASE_URL", "REDIS_URL", "TENFOOT_", "DJANGO_", "PG")

Result = tuple[str, bool]


def forget_own_settings() -> None:
    """So that no test can reach the developer's real database or data folder."""
    for name in list(os.environ):
        if name.startswith(OWN_SETTINGS):
            del os.environ[name]


def exit_on_signals() -> None:
    """By default these skip the clean-up, and Postgres would outlive the run."""
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], lambda number, _: sys.exit(128 + number))


def run(title: str, command: list[str], settings: dict[str, str]) -> Result:
    print(f"\n== {title}", flush=True)
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | settings) as process:
        try:
            return title, process.wait() == 0
        except SystemExit:
            # Only this process was told to stop. Interrupted, pytest still stops the servers of its tests.
            process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            raise


def install_compatibility_data(npm: Path) -> Result:
    """For tests/test_oldest_browsers.py. Once it is there, this needs no network."""
    quietly = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]
    return run("npm install", [str(npm), "install", "--prefix", "tools/browsers", *quietly], {})


def run_pytest(title: str, settings: dict[str, str], *, is_last: bool = True) -> Result:
    needs = {"browser": "TENFOOT_CHROMIUM", "redis": "REDIS_URL"}
    left_out = [marker for marker, name in needs.items() if name not in settings]
    if not is_last:
        left_out += ["firefox", "webkit"]
    runnable = " and ".join(f"not {marker}" for marker in left_out)
    # Each worker may run a browser, a server and the drill's processes beside it.
    workers = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
    return run(title, [PYTHON, "-m", "pytest", "--quiet", *workers, "-m", runnable], settings)


def run_suites(programs: Programs) -> Iterator[Result]:
    """The Redis and browser tests run once, on the best database there is."""
    if programs.postgres:
        yield run_pytest("pytest on SQLite", {}, is_last=False)
    title = "pytest on Postgres" if programs.postgres else "pytest on SQLite"
    settings = {}
    try:
        with ExitStack() as servers:
            if programs.postgres:
                settings["DATABASE_URL"] = servers.enter_context(throwaway_postgres(programs.postgres))
            if programs.redis:
                settings["REDIS_URL"] = servers.enter_context(throwaway_redis(programs.redis))
                title += ", with Redis"
            if programs.chromium:
                settings["TENFOOT_CHROMIUM"] = str(programs.chromium)
                title += ", with Chromium"
            result = run_pytest(title, settings)
    except (DidNotStart, OSError) as error:
        print(f"\n{error}", flush=True)
        result = title, False
    yield result


def report(results: list[Result], left_out: list[str], *, everything: bool) -> bool:
    print("\n== Summary")
    for title, passed in results:
        print(f"{'passed' if passed else 'FAILED':<10}{title}")
    for tests in left_out:
        print(f"LEFT OUT  {tests}")
    if not left_out:
        print("Nothing was left out.")
    elif everything:
        print("This run had to include everything, so it fails.")
        return False
    return all(passed for _, passed in results)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.check", description=__doc__)
    parser.add_argument("--everything", action="store_true", help="fail if any tests have to be left out")
    options = parser.parse_args()
    exit_on_signals()

    programs = find_programs()
    forget_own_settings()
    try:
        results = [run(title, command, {}) for title, command in STATIC_CHECKS.items()]
        if programs.npm:
            results.append(install_compatibility_data(programs.npm))
        results += run_suites(programs)
    except KeyboardInterrupt:
        sys.exit("\nInterrupted.")
    sys.exit(0 if report(results, programs.left_out(), everything=options.everything) else 1)


if __name__ == "__main__":
    main()
