"""A backup is a zip file that holds a manifest, the secret key and the database."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel, ValidationError

from campaigns import file_kinds
from rules.errors import Refused

FORMAT = 1
MANIFEST, SECRET_KEY = "tenfoot-backup.json", "secret-key"
LARGEST_MANIFEST = 2**20

Migration = tuple[str, str]


class Contents(BaseModel):
    """What a database says of its own dump. The last two are for Postgres."""

    migrations: list[Migration]
    columns: dict[str, list[str]] = {}
    sequences: list[tuple[str, str, int]] = []
    """A table, a column, and the last id that was given out."""


class Label(BaseModel):
    """The part of a manifest that no format may change, so that any release can name any backup."""

    format: int
    release: str


class Manifest(Label):
    made_at: AwareDatetime
    database: str
    contents: Contents


def too_new(path: Path, label: Label) -> Refused:
    return Refused(
        f"{path} was made by Tenfoot {label.release}, which is newer than this installation. "
        "Upgrade, and then restore it."
    )


@contextmanager
def verified(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Opens a backup, once every byte of it has matched its checksum."""
    with path.open("rb") as file:
        file_kinds.refuse_if_misplaced(file.read(file_kinds.TELLING_BYTES), file_kinds.BACKUP)
    with _sound(path):
        archive = ZipFile(path)
    with archive:
        with _sound(path):
            manifest = _manifest(path, archive)
            if archive.testzip() or not archive.getinfo(SECRET_KEY).file_size:
                raise BadZipFile
        yield archive, manifest


def _manifest(path: Path, archive: ZipFile) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise Refused(f"{path} is a zip file, but not one that `tenfoot backup` made.")
    with archive.open(MANIFEST) as member:
        text = member.read(LARGEST_MANIFEST)
    if (label := Label.model_validate_json(text)).format > FORMAT:
        raise too_new(path, label)
    return Manifest.model_validate_json(text)


@contextmanager
def _sound(path: Path) -> Iterator[None]:
    try:
        yield
    # zipfile raises RuntimeError at flags that say encrypted, or that name an unknown compression.
    except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValidationError) as error:
        raise Refused(f"{path} is damaged, or is not a Tenfoot backup.") from error
