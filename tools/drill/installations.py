"""The processes of one installation, on data of its own."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import servers
from tools.benchmarks.stack import answers
from tools.check import OWN_SETTINGS, ROOT
from tools.drill.disks import SmallDisk, small_disk
from tools.drill.records import Seating, Stored
from tools.mock_discord import MockDiscord
from tools.programs import find_programs
from tools.servers import DidNotStart, Service


@dataclass
class Installation:
    environment: dict[str, str]
    logs: Path
    discord: MockDiscord
    disk: SmallDisk | None
    services: dict[str, Service] = field(default_factory=dict)
    addresses: list[str] = field(default_factory=list)
    seatings: list[Seating] = field(default_factory=list)

    def service(self, name: str, *arguments: str) -> Service:
        command, log = [sys.executable, "manage.py", *arguments], self.logs / f"{name}.log"
        self.services[name] = Service(name, command, log, options={"cwd": ROOT, "env": self.environment})
        return self.services[name]

    def web_server(self, name: str) -> Service:
        port = servers.free_port()
        server = self.service(name, "serve", "--port", str(port))
        server.url, server.answers = f"http://127.0.0.1:{port}", lambda url: answers(f"{url}/healthz")
        self.addresses.append(server.url)
        return server

    def run(self, module: str, argument: object = "") -> str:
        program = f"import django; django.setup(); from {module} import main; main({argument})"
        return subprocess.check_output(
            [sys.executable, "-c", program], cwd=ROOT, env=self.environment, text=True
        )

    def stored(self) -> Stored:
        """After one last SIGKILL, so that nothing is tidied first."""
        for name, service in self.services.items():
            if name not in ("Postgres", "Redis"):
                service.kill()
        return Stored.model_validate_json(self.run("tools.drill.stored"))


@contextmanager
def installed(
    *, deployed: bool, on_small_disk: bool, tables: int, broken: Sequence[str], logs: Path
) -> Iterator[Installation]:
    """Deployed: two web processes, a worker and beat, on Postgres and Redis. Otherwise one, on SQLite."""
    with ExitStack() as running:
        start = running.enter_context
        disk = start(small_disk()) if on_small_disk else None
        where = disk.folder if disk else None
        discord = start(MockDiscord())
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(OWN_SETTINGS)}
        environment = inherited | {
            "DJANGO_SETTINGS_MODULE": "tools.drill.settings",
            "TENFOOT_DATA_DIR": start(TemporaryDirectory(prefix="tenfoot-drill-", dir=where)),
            "MOCK_DISCORD": discord.url,
            "DRILL_BROKEN_GUARDS": " ".join(broken),
            "no_proxy": "127.0.0.1",
        }
        site = Installation(environment, logs, discord, disk)
        if deployed:
            programs = find_programs()
            if not (programs.postgres and programs.redis):
                raise DidNotStart(
                    "The drill needs Postgres and Redis: `apt install postgresql redis-server`."
                )
            postgres = start(servers.postgres(programs.postgres, durable=True, disk=where))
            redis = start(servers.redis(programs.redis))
            site.services |= {"Postgres": postgres, "Redis": redis}
            environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        site.seatings = list(
            map(Seating.model_validate_json, site.run("tools.drill.seeding", tables).splitlines())
        )
        start(site.web_server("web 1"))
        if deployed:
            start(site.service("worker", "worker"))
            start(site.service("beat", "beat"))
            start(site.web_server("web 2"))
        yield site
