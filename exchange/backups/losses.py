"""What a starting server tells its host, if the data seems to have been lost."""

from django.db import connection

from accounts.models import User
from exchange.backups import shelf, sqlite
from exchange.backups.shelf import Backup, Occasion


def if_damaged() -> str | None:
    with connection.wrap_database_errors:
        if connection.vendor != "sqlite" or not sqlite.is_damaged(sqlite.live_file()):
            return None
    damage = f"The database {sqlite.live_file()} is damaged."
    if not (latest := _latest()):
        return f"{damage} If you have a backup, `tenfoot restore FILE --replace` puts it back."
    return f"{damage}\n{_how_to_restore(latest)} --replace"


def if_empty() -> str | None:
    if User.objects.exists() or not (latest := _latest()):
        return None
    return (
        f"The database is empty, but there are backups, so it may have been lost.\n{_how_to_restore(latest)}"
    )


def _latest() -> Backup | None:
    # Those of an upgrade or a restore come second, as they may have been made after the loss.
    found = shelf.backups(Occasion.DAILY, Occasion.BY_HAND) or shelf.backups(*Occasion)
    return found[0] if found else None


def _how_to_restore(backup: Backup) -> str:
    return (
        f"To go back to the backup of {backup.made_at:%d %B %Y, %H:%M %Z}, stop Tenfoot and run:\n"
        f'  tenfoot restore "{backup.path}"'
    )
