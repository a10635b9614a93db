"""Runs inside an installation: prints what its database holds, as JSON."""

from django.db import connection
from django.db.models import Sum

from campaigns.models import Campaign
from tools.drill.records import Stored, StoredEvent, StoredSheet, StoredTable


def _table(campaign: Campaign) -> StoredTable:
    events = campaign.events.order_by("number").values_list("number", "public_id", "request_key")
    return StoredTable(
        events=[
            StoredEvent(number=number, public_id=str(id_), request_key=key) for number, id_, key in events
        ],
        sheets={
            each.pk: StoredSheet(
                quarters=each.xp_quarters,
                quarters_in_ledger=each.in_ledger,
                damage=each.max_hit_points - each.hit_points,
            )
            for each in campaign.characters.annotate(in_ledger=Sum("ledger__quarters", default=0))
        },
        rolls=list(campaign.rolls.values_list("subject", flat=True)),
    )


def _damage() -> list[str]:
    if connection.vendor != "sqlite":
        return []
    with connection.cursor() as cursor:
        rows = [
            row for check in ("integrity", "foreign_key") for row in cursor.execute(f"PRAGMA {check}_check")
        ]
    return [str(row) for row in rows if row != ("ok",)]


def main() -> None:
    tables = {campaign.pk: _table(campaign) for campaign in Campaign.objects.all()}
    print(Stored(tables=tables, damage=_damage()).model_dump_json())
