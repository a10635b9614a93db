"""Plays while the servers are killed, and checks that nothing is lost, doubled or leaked."""

import argparse
import json
import shutil
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import get_args

from tools.check import exit_on_signals
from tools.drill.disks import NoSmallDisk
from tools.drill.records import Kind
from tools.drill.sabotage import GUARDS
from tools.drill.scenes import SCENES, Report
from tools.servers import DidNotStart

FINDINGS_SHOWN = 5
COUNTS: dict[str | int, str] = {
    "acknowledged": "actions acknowledged",
    "faults": "faults",
    "repeated": "taps repeated on purpose",
    "unanswered": "requests unanswered",
    503: "told of no database",
    507: "told of a full disk",
    "connections": "sockets opened",
    "reloads": "reloads",
    "posted": "rolls on Discord",
    "reposted": "of them repeated",
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m drill", description=__doc__)
    parser.add_argument("--scene", action="append", choices=SCENES, help="play only this (default: all)")
    parser.add_argument("--seed", type=int, default=1)
    for size in ("tables", "actions", "faults"):
        parser.add_argument(f"--{size}", type=_positive, help="in each scene")
    parser.add_argument(
        "--break", action="append", default=[], choices=GUARDS, dest="broken", help="a guard, to see it fail"
    )
    return parser.parse_args()


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _show(report: Report, seconds: float) -> None:
    figures = [f"{report.counts[key]:,} {words}" for key, words in COUNTS.items() if report.counts[key]]
    print(", ".join(figures))
    print("Moves:", ", ".join(f"{what} {count:,}" for what, count in report.moves.most_common()))
    for kind in get_args(Kind):
        found = [finding.detail for finding in report.findings if finding.kind == kind]
        if found:
            print(f"{len(found):,} {kind}:", *found[:FINDINGS_SHOWN], sep="\n  ")
    if report.stuck:
        print(f"Play stopped, so there was no audit. {report.stuck}")
    print(f"{'passed' if report.passed else 'FAILED'} in {seconds:.0f} s")


def main() -> None:
    options = _options()
    exit_on_signals()
    sizes = {size: value for size in ("tables", "actions", "faults") if (value := getattr(options, size))}
    totals: Counter[str] = Counter()
    failed, left_out = [], []
    for name in options.scene or SCENES:
        print(f"== {name}", flush=True)
        logs, began = Path(mkdtemp(prefix="tenfoot-drill-logs-")), time.monotonic()
        try:
            report = replace(SCENES[name], **sizes).play(seed=options.seed, logs=logs, broken=options.broken)
        except NoSmallDisk as reason:
            print(f"LEFT OUT. {reason}")
            left_out.append(name)
        except DidNotStart as error:
            print(f"FAILED. {error}")
            failed.append(name)
        else:
            _show(report, time.monotonic() - began)
            totals.update({key: report.counts[key] for key in ("acknowledged", "faults")})
            totals.update(finding.kind for finding in report.findings)
            failed += [] if report.passed else [name]
        if name in failed:
            print(f"The servers’ logs are in {logs}")
        else:
            shutil.rmtree(logs)
    figures = {key: totals[key] for key in ("acknowledged", "faults", *get_args(Kind))}
    print(json.dumps(figures | {"failed": failed, "left_out": left_out}))
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
