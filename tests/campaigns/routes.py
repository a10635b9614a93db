"""Every route, found from the URLconf, and a table that has a row for each to name."""

from contextlib import contextmanager
from datetime import date, timedelta

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from characters import stash, wounds
from chronicle.models import NextSession
from play.chat import actions as talk
from play.models import Advancement, Ask, Timer
from play.scene import clock, requests
from play.sessions import actions as sessions
from tests.cast import Table
from tests.exchange.api.programs import Program
from tests.play.evening import NOISE, pocket_to_choose_from
from tests.play.evening import roll as make_roll

FORAGE = {"name": "Forage", "dice": 1, "sides": 6, "targets": {"1": 5}}
FORAGE["grades"] = {
    "1": {"high": -1, "headline": "Nothing", "tone": "bad"},
    "2": {"low": 0, "headline": "A meal", "tone": "good"},
}


def walk(patterns, arguments=()):
    for pattern in patterns:
        known = (*arguments, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from walk(pattern.url_patterns, known)
        else:
            yield pattern.name, known


EVERY_ROUTE = list(walk(get_resolver().url_patterns))
ROUTES = [(name, arguments) for name, arguments in EVERY_ROUTE if "campaign_id" in arguments]
"""Those inside a campaign."""
NUMBERS = {name for _, arguments in ROUTES for name in arguments if name.endswith("_id")}
NUMBERS -= {"roll_id", "ask_id", "action_id", "panel_id", "check_id"}
NUMBERS |= {"number", "turns", "way", "index", "level", "version", "stamp"}


@pytest.fixture
def table(db, dice):
    """These rules have a use for the most routes."""
    added = {"classes": {"scout": {"like": "thief"}}, "checks": {"house_1": FORAGE}}
    return Table("bfrpg", advancement="roll", graded_throws=True, real_dice=True, **added)


@pytest.fixture
def rows(table, dice):
    """A real row for each argument of a route, so that a 404 never comes from a made-up one."""
    gm, thief = table.gm.actor, table.thief
    sessions.start_session(gm, played_on=date(2026, 1, 1))
    shot = make_roll(table.player, thief, "snipe")
    roll = pocket_to_choose_from(table, dice)
    sessions.close_session(gm, number=1, awards={thief.pk: 4})
    clock.start_clock(gm)
    clock.add_timer(gm, name="Torch", turns=6)
    Timer.objects.update(bearer=thief)
    requests.ask_for_roll(gm, action_id="save")
    stashed = stash.stash_of(table.campaign).items.create(name="Rope", kind="gear")
    weapon = thief.items.create(name="Club", kind="weapon")
    tomorrow = timezone.now() + timedelta(days=1)
    planned = NextSession.objects.create(campaign=table.campaign, starts_at=tomorrow, zone="UTC", hours=3)
    door = table.campaign.targets.create(name="Door", key="door")
    return {
        "campaign_id": table.campaign.pk,
        "member_id": table.player.member.pk,
        "character_id": thief.pk,
        "item_id": thief.items.first().pk,
        "spell_id": thief.spells.create(name="Sleep", level=1).pk,
        "entry_id": thief.ledger.latest("id").pk,
        "advancement_id": Advancement.objects.get().pk,
        "target_id": door.pk,
        "foe": door.public_id,
        "roll_id": roll.pk,
        "follow_up_options": {"roll_id": shot.pk},
        "bar_id": table.campaign.bars.create(character=thief, roll=roll, action="open_locks").pk,
        "key": "hidden",
        "index": 0,
        "level": 2,
        "way": 0,
        "before": table.campaign.events.earliest("number").public_id,
        "number": 1,
        "action_id": "open_locks",
        "kind": thief.items.first().kind,
        "role": "player",
        "saved_id": thief.saved_rolls.create(name="Sling", expression="1d4").pk,
        "card": talk.say(table.player.actor, line="2d6").card,
        "undo_change": {"card": wounds.shift_hit_points(gm, character_id=thief.pk, by=-1).card},
        "request_id": Ask.objects.get().request_id,
        "ask_id": Ask.objects.get().pk,
        "timer_id": Timer.objects.get().pk,
        "panel_id": "options",
        "check_id": "house_1",
        "version": 0,
        "stamp": planned.stamp,
        "remove_class": {"name": "scout"},
        "token_id": Program(table.player).token.pk,
        "fuel": "torch",
        "turns": 1,
        "rest": {"kind": "night"},
        "rest_party": {"kind": "night"},
        "edit_in_stash": {"item_id": stashed.pk},
        "take_item": {"item_id": stashed.pk},
        "discard_from_stash": {"item_id": stashed.pk},
        "roll_with_item": {"action_id": "attack", "item_id": weapon.pk},
        "roll_with_options": {"action_id": "attack", "item_id": weapon.pk},
        "roll_for_foe": {"action_id": "morale"},
    }


def address(name, arguments, rows):
    """A route that needs a particular kind of row has it under its own name."""
    values = rows | rows.get(name, {})
    return reverse(name, kwargs={argument: values[argument] for argument in arguments})


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def as_received(response):
    """All of a reply that does not differ from one request to the next, nor repeat the address asked for."""
    headers = {name: value for name, value in response.items() if name != "Content-Length"}
    body = response.getvalue().decode().replace(response.request["PATH_INFO"], "")
    return response.status_code, headers, NOISE.sub("", body)
