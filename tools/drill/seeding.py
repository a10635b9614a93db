"""Runs inside an installation: makes its tables, and prints their seats as JSON."""

import sys

from django.core.management import call_command

from campaigns import seating
from campaigns.models import Campaign, Role
from campaigns.writes import Actor
from exchange.discord.connecting import connect
from exchange.discord.lines import Topic
from exchange.discord.webhook import Webhook
from tools.benchmarks.seeding import make_table, session_key
from tools.drill.records import Seat, Seating


def seat_table(number: int) -> Seating:
    make_table(f"Table {number}")
    campaign = Campaign.objects.latest("pk")
    invite, _ = campaign.invites.get_or_create(role=Role.SPECTATOR)
    seating.join(invite=invite, name="Spectator", user=None)
    members = list(campaign.members.all())
    last = connect(Actor(members[0]), webhook=Webhook(str(campaign.pk), "mock"), topics=[Topic.ROLLS])
    thieves = dict(campaign.characters.values_list("player", "pk"))
    seats = [
        Seat(name=each.name, member_id=each.pk, session=session_key(each), character_id=thieves.get(each.pk))
        for each in members
    ]
    return Seating(campaign_id=campaign.pk, seats=seats, last_event_number=last.number)


def main(tables: int) -> None:
    call_command("migrate", verbosity=0)
    sys.stdout.writelines(seat_table(number).model_dump_json() + "\n" for number in range(tables))
