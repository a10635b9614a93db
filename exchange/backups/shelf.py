"""The backup folder. A file's name says why and when it was made, so no record can disagree with it."""

from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

STAMP = "%Y-%m-%d-%H%M%S"


class Occasion(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    BY_HAND = "by-hand"


class Backup(NamedTuple):
    made_at: datetime
    path: Path


def _name(occasion: Occasion, moment: datetime) -> str:
    return f"tenfoot-{moment:{STAMP}}-{occasion}.zip"


def new_path(occasion: Occasion) -> Path:
    return Path(settings.BACKUP_DIR, _name(occasion, timezone.now()))


def backups(*occasions: Occasion) -> list[Backup]:
    """Newest first. A file that someone has renamed or copied is theirs, and is not among them."""
    found = []
    for occasion in occasions:
        for path in settings.BACKUP_DIR.glob(f"tenfoot-*-{occasion}.zip"):
            with suppress(ValueError):
                moment = datetime.strptime(path.name, f"tenfoot-{STAMP}-{occasion}.zip").replace(tzinfo=UTC)
                found.append(Backup(moment, path))
    # One from the future, made while the clock was wrong, must not pass for the newest.
    return sorted((each for each in found if each.made_at <= timezone.now()), reverse=True)


def prune(occasion: Occasion, keep: int) -> None:
    for old in backups(occasion)[max(keep, 1) :]:
        old.path.unlink(missing_ok=True)
