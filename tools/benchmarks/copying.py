"""One party's career, lifted out of a campaign and put back many times over, each time later."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.core.management.color import no_style
from django.db import connections, models, transaction
from django.db.models import Model, QuerySet

from campaigns.models import Event, GameSession
from characters.models import Character, Item, LedgerEntry
from chronicle.digests import STRETCH
from chronicle.models import Entry, Step
from exchange.archives.references import masked, renumbered
from exchange.archives.shapes import shape_of
from exchange.archives.tables import TABLE_OF, Column, Row
from play.models import Advancement, Attendance, Bar, Roll, Target
from play.sessions.events import SessionNews

COPIED = (
    *(GameSession, Character, Item, LedgerEntry, Attendance, Advancement),
    *(Target, Roll, Bar, Event, Entry, Step),
)


def rows_of(model: type[Model], campaign_id: int) -> QuerySet[Any]:
    if model in TABLE_OF:
        return TABLE_OF[model].rows_of(campaign_id)
    return model._base_manager.filter(campaign=campaign_id)


class Career:
    """The rows that a campaign has gained since `begun`."""

    def __init__(self, campaign_id: int, begun: datetime) -> None:
        self.rows: dict[type[Model], list[Row]] = {
            model: list(rows_of(model, campaign_id).values()) for model in COPIED
        }
        self.rows[Event] = [row for row in self.rows[Event] if row["created_at"] >= begun]
        events = {row["id"] for row in self.rows[Event]}
        self.rows[Entry] = [row for row in self.rows[Entry] if row["event_id"] in events]
        self.events, self.nights = len(events), len(self.rows[GameSession])
        self.begun = begun
        self.took: timedelta = self.rows[Event][-1]["created_at"] - begun
        ids = {
            model: [row["id"] for row in rows]
            for model, rows in self.rows.items()
            if model not in (Roll, Step)
        }
        self.ids = {model: range(min(each), max(each) + 1) for model, each in ids.items() if each}


@dataclass
class Copy:
    career: Career
    index: int
    begins: datetime
    mask: UUID = field(default_factory=uuid4)

    def number(self, model: type[Model], given: int) -> int:
        own = self.career.ids.get(model, range(0))
        return given + self.index * len(own) * (given in own)

    def uuid(self, given: UUID) -> UUID:
        return masked(given, self.mask)

    def moment(self, given: datetime) -> datetime:
        career = self.career
        return self.begins + timedelta(weeks=career.nights) * ((given - career.begun) / career.took)

    def night(self, given: int) -> int:
        return given + self.index * self.career.nights

    @transaction.atomic
    def insert(self) -> None:
        for model, rows in self.career.rows.items():
            columns = model._meta.concrete_fields
            movers = [(column.attname, self._mover(column)) for column in columns]
            moved = (
                [None if row[name] is None else move(row[name], row) for name, move in movers] for row in rows
            )
            _insert(model, moved)
        with connections["default"].cursor() as cursor:
            for statement in connections["default"].ops.sequence_reset_sql(no_style(), COPIED):
                cursor.execute(statement)

    def _mover(self, column: Column) -> Callable[[Any, Row], object]:
        """From a column's value in the career to that in this copy, ready for the database."""
        like = column.target_field if isinstance(column, models.ForeignKey) else column
        database = connections["default"]
        match column.model.__name__, column.name, like:
            case _, _, models.JSONField():
                return lambda given, row: self._json(column, given, row)
            case _, _, models.UUIDField():
                return lambda given, _: self.uuid(given).hex
            case _, _, models.DateTimeField():
                return lambda given, _: database.ops.adapt_datetimefield_value(self.moment(given))
            case _, _, models.AutoField():
                return lambda given, _: self.number(like.model, given)
            case "Entry", "character_id", _:
                return lambda given, _: self.number(Character, given)
            case ("GameSession", "number", _) | (_, "chapter", _):
                return lambda given, _: self.night(given)
            case _, "number" | "place", _:
                return lambda given, _: given + self.index * self.career.events
            case _, "stretch", _:
                return lambda _, row: (row["place"] + self.index * self.career.events) // STRETCH
            case _, "played_on", _:
                return lambda _, row: str(self.begins.date() + timedelta(weeks=row["number"]))
            case _, "request_key", _:
                return lambda given, _: self.uuid(UUID(given)).hex
        return lambda given, _: given

    def _json(self, column: Column, given: Any, row: Row) -> str:
        # Renumbering edits in place, and this is quicker than `deepcopy`.
        value = renumbered(json.loads(json.dumps(given)), column.name, shape_of(column, row), self)
        if row.get("kind") == SessionNews.kind:
            value["number"] = self.night(given["number"])
            value["title"] = given["title"].replace(str(given["number"]), str(value["number"]), 1)
        return json.dumps(value)


def _insert(model: type[Model], rows: Iterator[Sequence[Any]]) -> None:
    columns, database = model._meta.concrete_fields, connections["default"]
    names = ", ".join(database.ops.quote_name(str(each.column)) for each in columns)
    table = f"{model._meta.db_table} ({names})"
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})", list(rows))
        else:
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
