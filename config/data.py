"""The data folder: the secret key, the embedded database and the collected static files."""

import secrets
import stat
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from environ import Env


def secret_key(folder: Path) -> str:
    """This installation's key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        with NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()


def database(url: str, folder: Path) -> dict[str, Any]:
    """Django's settings for DATABASE_URL, or with none for the embedded database."""
    if not url:
        return _sqlite(folder / "tenfoot.sqlite3", {})
    given: dict[str, Any] = Env.db_url_config(url)
    if url.startswith("sqlite:"):
        return _sqlite(Path(given["NAME"]).resolve(), given.get("OPTIONS", {}))
    return given | {"ENGINE": "database.postgres"}


def _sqlite(path: Path, options: dict[str, Any]) -> dict[str, Any]:
    path.touch(mode=0o600)
    # It holds everyone's sessions. Only its owner may change its mode.
    if path.stat().st_mode & stat.S_IROTH:
        with suppress(PermissionError):
            path.chmod(0o600)
    return {
        "ENGINE": "database.sqlite",
        "NAME": path,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;",
            # SQLite has no row locks. Taking the write lock at BEGIN does their job.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            **options,
        },
    }
