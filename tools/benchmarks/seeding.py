"""Makes tables of six, through the product's own changes, and prints their seats as JSON."""

import json
import sys
from datetime import date
from typing import Any

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaigns import seating
from campaigns.events import happening_as
from campaigns.feed import Feed
from campaigns.models import Member, Role
from campaigns.writes import Actor
from characters import creation, gear
from characters.happenings import CharacterMade
from characters.models import Item
from play.sessions import actions as sessions

PLAYERS = 5
SCORES = {"str": 9, "int": 12, "wis": 10, "dex": 15, "con": 11, "cha": 8}
KIT = ["thieves_tools", "leather", "dagger", "sling", "backpack", "torches", "rope", "rations_iron"]


def session_key(member: Member) -> str:
    client = Client()
    assert member.user
    client.force_login(member.user, settings.AUTHENTICATION_BACKENDS[-1])
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def make_thief(player: Member, name: str) -> int:
    traits = SCORES | {"class": "thief", "favoured": "open_locks"}
    made = creation.create_character(Actor(player), name=name, level=3, traits=traits, hit_points=9, money=90)
    character_id = happening_as(CharacterMade, made).character_id
    gear.get_wares(Actor(player), character_id=character_id, keys=KIT, pay=False)
    # A double 1 snaps a pick, and they must not run out.
    Item.objects.filter(character=character_id, tag__contains="pick").update(quantity=9999)
    return character_id


@transaction.atomic
def make_table(name: str) -> list[dict[str, Any]]:
    """A GM, and five players with a thief each, in the middle of a session."""
    gm = seating.found_campaign(user=User.objects.create_guest("GM"), name=name, ruleset="bx")
    campaign = gm.campaign
    invite = campaign.invites.get(role=Role.PLAYER)
    players = [seating.join(invite=invite, name=f"Player {n}", user=None) for n in range(PLAYERS)]
    thieves = [make_thief(player, f"Thief {n}") for n, player in enumerate(players)]
    sessions.start_session(Actor(gm), played_on=date.today())
    campaign.refresh_from_db()
    return [
        {
            "session": session_key(member),
            "roll": reverse("roll", args=[campaign.pk, thief, "open_locks"]),
            "socket": f"{campaign.get_absolute_url()}live",
            "cursor": Feed(gm).cursor,
        }
        for member, thief in zip([gm, *players], [thieves[0], *thieves], strict=True)
    ]


def main(count: int) -> None:
    json.dump([make_table(f"Table {n}") for n in range(count)], sys.stdout)
