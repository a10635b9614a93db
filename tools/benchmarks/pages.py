"""Times every page, action, API call and command as a campaign ages, and prints them worst first."""

import argparse
import re
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tools.benchmarks.commands import costs
from tools.benchmarks.installations import Installation, Worker, server_for
from tools.benchmarks.sizes import SIZES
from tools.benchmarks.verdicts import STEADY, Figures
from tools.check import forget_own_settings

DATABASES = ("sqlite", "postgres")


def time_requests(workers: Mapping[str, Worker], figures: Figures, options: argparse.Namespace) -> None:
    """The sizes take turns, so that the machine's noise falls on all alike."""
    first = next(iter(workers.values()))
    cases: dict[str, str] = first.call("list_cases")
    for name in filter(options.only.search, cases):
        preparing = {size: worker.start("prepare", name) for size, worker in workers.items()}
        if errors := [each.exception() for each in preparing.values() if each.exception()]:
            figures.faults.append(f"{name} failed: {errors[0]}")
            continue
        queries = {size: each.result() for size, each in preparing.items()}
        if set(queries.values()) == {None}:
            continue
        rounds = options.rounds * (5 if STEADY.match(name) else 1)
        samples = [[worker.call("sample", options.cpu) for worker in workers.values()] for _ in range(rounds)]
        figures.queries[name] = queries
        figures.milliseconds[name] = dict(zip(workers, map(median, zip(*samples, strict=True)), strict=True))
    for worker in workers.values():
        worker.call("finish")
    untimed = first.call("list_routes") - {cases[name] for name in figures.queries}
    if untimed and not options.only.pattern:
        figures.faults.append(f"Neither timed nor left out in cases.py: {', '.join(sorted(untimed))}")


def measure(database: str, folder: Path, options: argparse.Namespace) -> Figures:
    figures = Figures()
    with ExitStack() as running:
        server = running.enter_context(server_for(database, folder))
        places = {size: Installation(folder / f"{database}-{size}", server) for size in options.sizes}
        workers = {size: running.enter_context(Worker(place)) for size, place in places.items()}
        for size, setting_up in [(size, worker.start("set_up", size)) for size, worker in workers.items()]:
            print(f"{database}, {size}: {setting_up.result()}", flush=True)
        time_requests(workers, figures, options)
        for size, place in places.items():
            with TemporaryDirectory(dir=folder) as scratch:
                for name, cost in costs(place, Path(scratch), options.only.search):
                    figures.commands.setdefault(name, {})[size] = cost
                    print(f"{database}, {size}: {name} took {cost.seconds:.1f} s", flush=True)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks.pages", description=__doc__)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--only", type=re.compile, default="", help="a pattern, such as 'sheet|^command'")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy Linux machine")
    parser.add_argument("--keep", type=Path, help="a folder to keep the campaigns in, until a model changes")
    options = parser.parse_args()
    options.sizes = [size for size in SIZES if size in options.sizes]
    forget_own_settings()
    all_met = True
    with TemporaryDirectory(prefix="tenfoot-bench-") as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(folder.stat().st_mode | 0o001)  # Under root, Postgres runs as nobody.
        for database in options.databases:
            figures = measure(database, folder, options)
            print(*figures.lines(), sep="\n")
            for met, words in figures.verdicts(options.cpu):
                print(f"{database}: {words}", flush=True)
                all_met &= met
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
