"""Servers that live on loopback for the length of a `with` block, and can be killed and started again."""

import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from urllib.parse import urlsplit

import psutil
import psycopg
from psycopg.conninfo import conninfo_to_dict

STARTUP_SECONDS = 60
POSTGRES_SETTINGS = """
listen_addresses = '127.0.0.1'
port = {port}
unix_socket_directories = ''
fsync = {fsync}
"""
PGBOUNCER_SETTINGS = """
[databases]
* = host={host} port={upstream}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
server_round_robin = 1
"""


class DidNotStart(Exception):
    def __init__(self, message: str, log: Path | None = None) -> None:
        super().__init__(f"{message}\n{log.read_text(errors='replace')}" if log else message)


@dataclass
class Service:
    name: str
    command: Sequence[str]
    log: Path
    url: str = ""
    answers: Callable[[str], bool] = lambda url: True
    options: dict[str, Any] = field(default_factory=dict)
    """For `Popen`."""
    process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        with self.log.open("ab") as output:
            self.process = subprocess.Popen(self.command, stdout=output, stderr=output, **self.options)
        deadline = time.monotonic() + STARTUP_SECONDS
        while not self.answers(self.url):
            if not self.is_running or time.monotonic() > deadline:
                raise DidNotStart(f"{self.name} did not start:", self.log)
            time.sleep(0.1)

    def kill(self) -> None:
        """SIGKILL, for the process and for all that it has started."""
        if not (self.process and self.is_running):
            return
        parent = psutil.Process(self.process.pid)
        parent.suspend()  # Or it could start another child, or tidy up after a dead one.
        children = parent.children(recursive=True)
        for each in [*children, parent]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self.process.wait()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                while child.is_running() and child.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.01)


@contextmanager
def postgres(
    server: Path, *, durable: bool = False, disk: Path | None = None, kept_in: Path | None = None
) -> Iterator[Service]:
    """Its data goes in a folder on `disk`. Its log never does, so that a full disk can be reported."""
    port = free_port()
    with (
        nullcontext(str(kept_in))
        if kept_in
        else TemporaryDirectory(prefix="tenfoot-postgres-", dir=disk) as name,
        TemporaryDirectory(prefix="tenfoot-postgres-log-") as logs,
    ):
        folder, log = Path(name), Path(logs) / "log"
        if is_new := not (folder / "data").exists():
            (folder / "password").write_text(secrets.token_hex())
        password = (folder / "password").read_text()
        options = {"cwd": folder, **_hand_over(folder)}

        def succeeds(program: str, *arguments: str) -> bool:
            command = [str(server.parent / program), "--pgdata=data", *arguments]
            with log.open("ab") as output:
                return subprocess.call(command, stdout=output, stderr=output, **options) == 0

        login = ["--username=tenfoot", "--pwfile=password", "--auth=scram-sha-256"]
        locale = "C.UTF-8" if sys.platform == "linux" else "C"
        if is_new and not succeeds("initdb", *login, "--encoding=UTF8", f"--locale={locale}", "--no-sync"):
            raise DidNotStart("Postgres is installed but could not make a database:", log)
        with (folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(POSTGRES_SETTINGS.format(port=port, fsync="on" if durable else "off"))
        url = f"postgres://tenfoot:{password}@127.0.0.1:{port}/postgres"
        with Service("Postgres", [str(server), "-D", "data"], log, url, _connects, options) as service:
            try:
                yield service
            finally:
                # Killed, it would leave its shared memory behind.
                succeeds("pg_ctl", "stop", "--wait", "--mode=fast" if kept_in else "--mode=immediate")


@contextmanager
def redis(server: Path) -> Iterator[Service]:
    port = free_port()
    command = [str(server), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    url = f"redis://127.0.0.1:{port}/0"
    with (
        TemporaryDirectory(prefix="tenfoot-redis-") as folder,
        Service("Redis", command, Path(folder) / "log", url, _listening, {"cwd": folder}) as service,
    ):
        yield service


@contextmanager
def pgbouncer(server: Path, database_url: str) -> Iterator[int]:
    """In transaction mode, in front of that Postgres. Yields its port."""
    port, upstream = free_port(), conninfo_to_dict(database_url)
    with TemporaryDirectory(prefix="tenfoot-pgbouncer-") as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{upstream["user"]}" "{upstream.get("password", "none")}"\n')
        (folder / "pgbouncer.ini").write_text(
            PGBOUNCER_SETTINGS.format(host=upstream["host"], upstream=upstream.get("port", 5432), port=port)
        )
        command, options = [str(server), "pgbouncer.ini"], {"cwd": folder, **_hand_over(folder)}
        with Service("PgBouncer", command, folder / "log", f"//127.0.0.1:{port}", _listening, options):
            yield port


@contextmanager
def throwaway_postgres(server: Path, *, durable: bool = False) -> Iterator[str]:
    """Yields its DATABASE_URL."""
    with postgres(server, durable=durable) as service:
        yield service.url


@contextmanager
def throwaway_redis(server: Path) -> Iterator[str]:
    """Yields its REDIS_URL."""
    with redis(server) as service:
        yield service.url


def _hand_over(folder: Path) -> dict[str, Any]:
    """Postgres and PgBouncer refuse root. Gives the folder to `nobody`, and returns how to run as them."""
    if sys.platform != "win32" and os.geteuid() == 0:
        import pwd

        nobody = pwd.getpwnam("nobody")
        for path in [folder, *folder.iterdir()]:
            os.chown(path, nobody.pw_uid, nobody.pw_gid)
        return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    return {}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _listening(url: str) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=1):
        return True
    return False


def _connects(url: str) -> bool:
    with suppress(psycopg.OperationalError), psycopg.connect(url):
        return True
    return False
