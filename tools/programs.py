"""The optional programs that some tests need: where they are, and what to say when they are not."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

# Most installers keep Postgres's server programs off the PATH.
POSTGRES_FOLDERS = [
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
    "Program Files/PostgreSQL/*/bin",
]
CHROMIUM_NAMES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]


@dataclass(frozen=True)
class Programs:
    postgres: Path | None
    redis: Path | None
    chromium: Path | None
    nginx: Path | None
    pgbouncer: Path | None
    npm: Path | None
    firefox: Path | None
    geckodriver: Path | None
    webkit_driver: Path | None
    xvfb: Path | None

    def left_out(self) -> list[str]:
        needs = [
            (self.postgres, "the suite on Postgres", _packages("postgresql", "postgresql@17")),
            (self.redis, "the Redis tests", _packages("redis-server", "redis")),
            (self.chromium, "the browser tests", _packages("chromium", "--cask google-chrome")),
            (self.nginx, "the test behind a proxy", _packages("nginx-light", "nginx")),
            (self.pgbouncer, "the tests behind a pooler", _packages("pgbouncer", "pgbouncer")),
            (self.npm, "the check against the oldest browsers", _packages("npm", "node")),
            (self.firefox, "the evening in Firefox", _packages("firefox-esr", "--cask firefox")),
            (
                self.geckodriver,
                "the evening in Firefox",
                "`micromamba install -c conda-forge geckodriver` or `brew install geckodriver`",
            ),
            (
                self.webkit_driver and self.xvfb,
                "the evening in WebKit",
                "`apt install webkit2gtk-driver xvfb`",
            ),
        ]
        return [f"{tests}. To add: {how}" for program, tests, how in needs if not program]


def _packages(debian: str, homebrew: str) -> str:
    return f"`apt install {debian}` or `brew install {homebrew}`"


def find_programs() -> Programs:
    chosen_browser = os.environ.get("TENFOOT_CHROMIUM")
    return Programs(
        postgres=_postgres(),
        redis=_first(["redis-server", "valkey-server"]),
        chromium=_first([chosen_browser] if chosen_browser else CHROMIUM_NAMES),
        nginx=_first(["nginx", "/usr/sbin/nginx"]),
        pgbouncer=_first(["pgbouncer", "/usr/sbin/pgbouncer"]),
        npm=_first(["npm"]),
        firefox=_first(["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"]),
        geckodriver=_first(["geckodriver"]),
        webkit_driver=_first(["WebKitWebDriver"]),
        xvfb=_first(["Xvfb"]),
    )


def _first(names: list[str]) -> Path | None:
    return next((Path(path).absolute() for name in names if (path := shutil.which(name))), None)


def _postgres() -> Path | None:
    root = Path(Path.home().anchor)
    installed = [folder for pattern in POSTGRES_FOLDERS for folder in root.glob(pattern)]
    installed.sort(key=lambda folder: [int(n) for n in re.findall(r"\d+", str(folder))], reverse=True)
    # A client-only install has initdb but no server, so look for the server itself.
    for folder in [None, *installed]:
        if server := shutil.which("postgres", path=folder):
            return Path(server).resolve()
    return None
