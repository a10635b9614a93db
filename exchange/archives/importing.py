"""Making a new campaign from a file, all or nothing.

One transaction would hold SQLite's write lock for minutes, and stop every table on the server. So rows are
committed in small batches, into a campaign that counts as deleted and in which nobody sits. A last, short
transaction brings it to life. If the process dies first, the purge of deleted campaigns clears it away.
"""

from collections.abc import Callable
from pathlib import Path

from django.db import transaction

from accounts.models import User
from campaigns.models import Campaign, Member, Role, purged_tomorrow
from chronicle.index import read_on
from database.turns import taking_turns
from exchange.archives import format
from exchange.archives.checks import blaming, check_campaign, check_ruleset
from exchange.archives.exporting import Progress
from exchange.archives.format import Damaged
from exchange.archives.reading import Archive, opened
from exchange.archives.rows import read_row
from exchange.archives.storing import ROWS_AT_ONCE, Store, discard
from exchange.archives.tables import TABLE_OF, TABLES, Row, Table


def import_campaign(
    path: Path,
    user: User,
    *,
    progress: Progress = lambda done, total: None,
    finish: Callable[[Member], None] = lambda seat: None,
) -> Member:
    """Gives the user's new seat. `finish` runs inside the last transaction."""
    with opened(path) as archive:
        arrival = _Arrival(archive, progress)
        try:
            seat = arrival.load()
            with transaction.atomic():
                seat.user, seat.campaign.deleted_at = user, None
                seat.save(update_fields=["user"])
                seat.campaign.save(update_fields=["deleted_at"])
                finish(seat)
        except BaseException:
            if arrival.store.campaign_id:
                discard(arrival.store.campaign_id)
            raise
    return seat


class _Arrival:
    def __init__(self, archive: Archive, progress: Progress) -> None:
        self.archive, self.store, self._progress = archive, Store(archive), progress
        # Each row is stored, and then most are either checked or indexed.
        self._done, self._total = 0, 2 * sum(archive.manifest.rows.values())

    def load(self) -> Member:
        if not self.archive.count(TABLE_OF[Campaign]):
            raise Damaged(format.MANIFEST, "it lists no campaign.")
        for table in TABLES:
            self._load_table(table)
        self.store.link_postponed()
        campaign = Campaign.objects.get(pk=self.store.number(Campaign, 1))
        seat = self._seat_to_take(campaign)
        check_campaign(campaign, self._advance)
        self._index(campaign)
        return seat

    def _advance(self, rows: int = 1) -> None:
        self._done += rows
        self._progress(self._done, self._total)

    def _load_table(self, table: Table) -> None:
        batch: list[Row] = []
        batch_size = 0
        for line, (given, size) in enumerate(self.archive.rows(table), 1):
            with blaming(f"{table.file}, line {line:,}"):
                row = read_row(table, given, self.store)
                self.store.require_keys(table, row, line)
                if table.model is Campaign:
                    check_ruleset(row["ruleset"], row["house_rules"])
                    row["deleted_at"] = purged_tomorrow()
            batch.append(row)
            batch_size += size
            if (
                len(batch) == ROWS_AT_ONCE
                or batch_size > format.MEGABYTE
                or line == self.archive.count(table)
            ):
                self.store.insert(table, batch, f"{table.file}, lines {line - len(batch) + 1:,} to {line:,}")
                self._advance(len(batch))
                batch, batch_size = [], 0

    def _seat_to_take(self, campaign: Campaign) -> Member:
        gms = campaign.members.seated().filter(role=Role.GM)
        with blaming(format.MANIFEST):
            exporter = self.store.number(Member, self.archive.manifest.exported_by or 1)
        seat = gms.filter(pk=exporter).first() or gms.first()
        if seat is None:
            raise Damaged(TABLE_OF[Member].file, "no GM has a seat.")
        return seat

    def _index(self, campaign: Campaign) -> None:
        """Now, or the first page of the chronicle would have to."""
        reached = 0
        while reached < campaign.last_event_number:
            with blaming(f"events.jsonl, after line {reached:,}"), taking_turns():
                earlier, reached = reached, read_on(campaign)
            self._advance(reached - earlier)
