"""Writing a campaign to a file. It gives the same lines on any install, and from either database."""

import json
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.db.models import JSONField, Model
from django.utils import timezone

from campaigns.events import Unreadable, happening_of
from campaigns.happenings import Erased
from campaigns.models import Campaign, Event, Member
from campaigns.writes import existing
from exchange.archives import format
from exchange.archives.references import masked, renumbered
from exchange.archives.shapes import shape_of
from exchange.archives.tables import TABLE_OF, TABLES, Column, Row, Table
from rules.errors import Refused

Progress = Callable[[float, float], None]

ROWS_AT_ONCE = 200


def export_campaign(
    campaign_id: int, path: Path, *, by: int | None = None, progress: Progress = lambda done, total: None
) -> None:
    """`by` is the seat that the importer will take."""
    with _snapshot(), ZipFile(path, "w", ZIP_DEFLATED) as file:
        existing(Campaign.objects.filter(deleted_at=None), "campaign", pk=campaign_id)
        numbering = _Leaving(campaign_id)
        counts = {table.name: table.rows_of(campaign_id).count() for table in TABLES}
        for table in TABLES:
            _require_importable(counts[table.name], table.most, f"rows of {table.name.replace('_', ' ')}")
        manifest = format.Manifest(
            exported_at=timezone.now(), exported_by=by and numbering.number(Member, by), rows=counts
        )
        file.writestr(format.MANIFEST, manifest.model_dump_json(indent=2))
        done, total = 0, sum(counts.values())
        for table in TABLES:
            with file.open(table.file, "w", force_zip64=True) as lines:
                for row in _rows(table, campaign_id, numbering):
                    lines.write(_line(row))
                    progress(done := done + 1, total)
        unpacked = sum(entry.file_size for entry in file.infolist())
    _require_importable(_megabytes(path.stat().st_size), _megabytes(format.LARGEST_FILE), "MB")
    _require_importable(_megabytes(unpacked), _megabytes(format.LARGEST_UNPACKED), "MB unpacked")


def _require_importable(amount: int, most: int, unit: str) -> None:
    if amount > most:
        raise Refused(
            f"This campaign is too large to export. Its file comes to {amount:,} {unit}, and an import takes "
            f"{most:,} at most. Whoever runs the server can still move it, with a backup."
        )


def _megabytes(size: int) -> int:
    return math.ceil(size / format.MEGABYTE)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query inside sees the same moment, and takes no lock that a roll would wait for."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # atomic() would take the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


class _Leaving:
    """Rows are numbered from 1 in their order. One that JSON still names, though it is gone, comes after."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._numbers: dict[type[Model], dict[int, int]] = {}
        self._first: UUID | None = None

    def number(self, model: type[Model], given: int) -> int:
        if model not in self._numbers:
            ids = TABLE_OF[model].rows_of(self._campaign_id).values_list("pk", flat=True)
            self._numbers[model] = {pk: number for number, pk in enumerate(ids, 1)}
        numbers = self._numbers[model]
        return numbers.setdefault(given, len(numbers) + 1)

    def uuid(self, given: UUID) -> UUID:
        """Masking by the first takes off whatever mask an earlier import put on."""
        self._first = self._first or given
        return masked(given, self._first)


def _rows(table: Table, campaign_id: int, numbering: _Leaving) -> Iterator[Row]:
    for row in table.rows_of(campaign_id).values(*table.columns).iterator(ROWS_AT_ONCE):
        if table.model is Event:
            _blank_if_unreadable(row, campaign_id)
        yield {name: _value(column, row, numbering) for name, column in table.columns.items()}


def _blank_if_unreadable(row: Row, campaign_id: int) -> None:
    """The ids in its data could not be renumbered, and an import would refuse the whole file for it."""
    event = Event(campaign_id=campaign_id, number=row["number"], kind=row["kind"], data=row["data"])
    if isinstance(happening_of(event), Unreadable):
        row.update(kind=Unreadable.kind if row["card"] else Erased.kind, data={})


def _value(column: Column, row: Row, numbering: _Leaving) -> Any:
    value = row[column.name]
    if value is None:
        return None
    if isinstance(column, JSONField):
        return renumbered(value, column.name, shape_of(column, row), numbering)
    if isinstance(value, UUID):
        return str(numbering.uuid(value))
    if column.is_relation or column.primary_key:
        return numbering.number(column.related_model or column.model, value)
    return value.isoformat() if isinstance(value, date) else value


def _line(row: Row) -> bytes:
    return json.dumps(row, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode() + b"\n"
