"""The `tenfoot` command. Whatever is not listed here goes on to Django's own commands."""

import argparse
import io
import os
import sys
from pathlib import Path
from random import SystemRandom

# Each command imports what it needs: `resolve` must run without settings, and `serve` adds to them.


def serve(options: argparse.Namespace) -> None:
    if options.lan:
        os.environ["TENFOOT_LAN"] = "true"
    if options.port is not None:
        os.environ["TENFOOT_PORT"] = str(options.port)
    from config import server

    server.run()


def celery(options: argparse.Namespace) -> None:
    from config import server

    server.run_celery(*options.arguments)


def backup(options: argparse.Namespace) -> None:
    from config import server

    with server.installation():
        from exchange.backups import commands

        commands.backup(options.file)


def restore(options: argparse.Namespace) -> None:
    from config import server

    with server.installation():
        from exchange.backups import commands

        commands.restore(options.file, replace=options.replace)


def resolve(options: argparse.Namespace) -> None:
    from rules.dice import RandomDice
    from rules.resolve import resolve_lines

    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    try:
        for answer in resolve_lines(lines, RandomDice(SystemRandom())):
            print(answer, flush=True)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def preview_import(options: argparse.Namespace) -> None:
    from exchange.imports.command import preview

    sys.exit(preview(options.files))


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    parser = argparse.ArgumentParser(
        prog="tenfoot",
        description="Character sheets and live dice for old-school tabletop groups.",
        epilog="Django's commands work too, such as `tenfoot changepassword NAME`. See `tenfoot help`.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    serving = commands.add_parser("serve", help="bring the database up to date and serve the app")
    serving.add_argument("--lan", action="store_true", help="let phones on this network in")
    serving.add_argument("--port", type=int, help="the port to listen on (default: TENFOOT_PORT, or 8000)")
    serving.set_defaults(run=serve)
    working = commands.add_parser("worker", help="take the jobs off a server that has Redis")
    working.set_defaults(
        run=celery, arguments=["worker", "--without-mingle", "--without-gossip", "--without-heartbeat"]
    )
    beating = commands.add_parser("beat", help="keep time for the workers; run one")
    beating.set_defaults(run=celery, arguments=["beat"])
    backing_up = commands.add_parser(
        "backup", help="write the whole installation to one file, even as it runs"
    )
    backing_up.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a new file, or a folder (default: the backup folder)",
    )
    backing_up.set_defaults(run=backup)
    restoring = commands.add_parser("restore", help="put a backup back, with the server stopped")
    restoring.add_argument("file", type=Path, metavar="FILE")
    restoring.add_argument(
        "--replace", action="store_true", help="overwrite data, after keeping a copy of it"
    )
    restoring.set_defaults(run=restore)
    resolving = commands.add_parser("resolve", help="apply the rules to JSON lines from standard input")
    resolving.set_defaults(run=resolve)
    importing = commands.add_parser("import", help="show what Tenfoot reads from a file of characters")
    importing.add_argument("files", nargs="+", metavar="FILE", help="or - for standard input")
    importing.add_argument(
        "--preview", action="store_true", required=True, help="print it as JSON; to save, use the browser"
    )
    importing.set_defaults(run=preview_import)

    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if command in commands.choices or command.startswith("-"):
        options = parser.parse_args(sys.argv[1:] or [command])
        options.run(options)
    else:
        from django.core.management import execute_from_command_line

        execute_from_command_line()
