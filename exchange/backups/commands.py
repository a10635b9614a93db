"""`tenfoot backup` and `tenfoot restore`."""

import os
from pathlib import Path

from exchange.backups import in_use, making, restoring, shelf
from exchange.backups.disk import explaining
from exchange.destinations import destination


def backup(typed: str | None) -> None:
    usual = shelf.new_path(shelf.Occasion.BY_HAND)
    with explaining("No backup was written"), in_use.alongside_others():
        path = making.back_up(usual if typed is None else destination(typed, usual.name).resolve())
    print(f"Backed up to {path} ({path.stat().st_size / 1e6:,.1f} MB).")
    print("Anyone who has this file can sign in as anyone, so keep it private.")


def restore(path: Path, *, replace: bool) -> None:
    restored = restoring.restore(path, replace=replace)
    print(f"Restored the backup of {restored.manifest.made_at:%d %B %Y, %H:%M %Z}.")
    if restored.replaced:
        print(f"What it replaced is kept in {restored.replaced}")
    if restored.changed_key and os.environ.get("TENFOOT_SECRET_KEY"):
        print("The backup has another secret key. Unset TENFOOT_SECRET_KEY, or everyone will be signed out.")
    print("Start Tenfoot again to use it.")
