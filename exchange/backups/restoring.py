"""Putting a backup in the place of whatever the installation holds."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import connection

from accounts.models import User
from campaigns.models import Campaign
from exchange.backups import archive, in_use, schema, shelf, sqlite
from exchange.backups.archive import Manifest
from exchange.backups.disk import draft_of, explaining, put_in_place
from exchange.backups.making import back_up
from exchange.backups.shelf import Occasion
from rules.errors import Refused


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    replaced: Path | None
    """A copy of what was there."""
    changed_key: bool


def restore(path: Path, *, replace: bool = False) -> Restored:
    with explaining(f"Nothing was restored from {path}"), archive.verified(path) as (zipped, manifest):
        _require_fit(path, manifest)
        with in_use.alone():
            load = sqlite.load
            if connection.vendor == "postgresql":
                from exchange.backups import postgres  # Here, because SQLite must work without libpq.

                postgres.refuse_if_others_are_connected()
                load = postgres.load
            replaced = _keep_what_is_there(replace=replace)
            key_file = settings.DATA_DIR / archive.SECRET_KEY
            # The key is written first, so that after the database only a rename is left to do.
            with draft_of(key_file) as draft:
                draft.write_bytes(zipped.read(archive.SECRET_KEY))
                try:
                    load(zipped, manifest.contents)
                except KeyError as error:
                    raise Refused("Part of that backup is missing. Nothing was changed.") from error
                put_in_place(draft, key_file)
        return Restored(manifest, replaced, zipped.read(archive.SECRET_KEY) != settings.SECRET_KEY.encode())


def _require_fit(path: Path, manifest: Manifest) -> None:
    if not set(manifest.contents.migrations) <= schema.known():
        raise archive.too_new(path, manifest)
    if manifest.database != connection.display_name:
        raise Refused(
            f"{path} is a backup of {manifest.database}, and this installation uses "
            f"{connection.display_name}. Check DATABASE_URL. "
            "To move between the two, download each campaign and import it."
        )


def _keep_what_is_there(*, replace: bool) -> Path | None:
    is_damaged = connection.vendor == "sqlite" and sqlite.is_damaged(sqlite.live_file())
    if not (is_damaged or _holds_data()):
        return None
    if not replace:
        raise Refused(
            "This installation already holds data. To restore over it, add --replace. "
            f"A copy of what it replaces will be kept in {settings.BACKUP_DIR}."
        )
    path = shelf.new_path(Occasion.RESTORE)
    return _keep_damaged(path.with_suffix("")) if is_damaged else back_up(path)


def _keep_damaged(folder: Path) -> Path:
    """No backup can be made of it, but someone may yet get rows out of the files."""
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    with draft_of(folder) as draft:
        draft.unlink()
        draft.mkdir(mode=0o700)
        for path in sqlite.live_files():
            shutil.copy(path, draft)
        (draft / archive.SECRET_KEY).write_text(settings.SECRET_KEY)
        return draft.rename(folder)


def _holds_data() -> bool:
    tables = connection.introspection.table_names()
    # `exists` names no column, so it works on the tables of any release.
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in (User, Campaign))
