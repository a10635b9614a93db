"""The things that people do on a game night, each through its page."""

import json
import re
from contextlib import contextmanager

from django.db import transaction

from campaigns.live.bulletins import bulletins_after
from play.models import Roll
from play.rolls import goods
from tests.characters.pages import OpenForm, accepted, text, values_in

UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# What differs between any two runs: random ids, times and tokens.
NOISE = re.compile(rf'{UUID}|datetime=\\?"[^"]+"|form-\w{{6}}|\b[a-zA-Z0-9]{{64}}\b|nonce="[^"]+"')


def roll(person, character, action, **options):
    """One tap, or through the options if any are given."""
    if options:
        OpenForm(person, "roll_with_options", character.pk, action).save(**options)
    else:
        accepted(person.post("roll", character.pk, action))
    return Roll.objects.get(pk=person.campaign.events.latest("number").card)


def frames(person):
    """All that the live feed has ever sent to this person."""
    bulletins = bulletins_after(person.campaign.pk, 0, 1000)
    return [frame for bulletin in bulletins if (frame := bulletin.frame_for(person.member))]


def last_card(person):
    return text(json.loads(frames(person)[-1])["html"])


def all_sent_to(person, character):
    pages = [("table",), ("sessions",), ("session", 1), ("people",), ("departed",), ("stash",)]
    pages += [(route, character.pk) for route in ("sheet", "ledger", "shop")]
    pages += [
        ("roll_with_options", character.pk, action) for action in ("open_locks", "pick_pockets", "attack")
    ]
    return [*(person.get(*page).text for page in pages), *frames(person)]


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def what_players_get(table, character, scene, also=lambda person: ()):
    """Every byte sent to anyone but the GM, if this scene is played. The scene is then taken back."""
    people = (table.player, table.other_player, table.spectator)
    for person in (table.gm, *people):
        person.get("table")  # Signs in, outside of what is taken back.
    with taken_back():
        scene()
        return [
            NOISE.sub("", each)
            for person in people
            for each in (*all_sent_to(person, character), *also(person))
        ]


def name_target(table, name, **facts):
    OpenForm(table.gm, "edit_target").save(name=name, **facts)


def monsters(table, name, **typed):
    """Gives those that were added. They are hidden unless `shown` is ticked."""
    earlier = list(table.campaign.targets.values_list("pk", flat=True))
    OpenForm(table.gm, "add_monster").save(name=name, **typed)
    return list(table.campaign.targets.exclude(pk__in=earlier).order_by("pk"))


def ask(table, what, *characters, **typed):
    """`what` is an action's id, with the number of its way if those have names, as in "save:1"."""
    details = values_in(table.gm.client.get(table.gm.url("ask_details"), {"what": what}))
    data = {"what": what, "who": [each.pk for each in characters], **details, **typed}
    accepted(table.gm.post("ask_for_roll", data=data))
    return table.campaign.requests.last()


def say(person, line):
    """Gives its card."""
    accepted(person.post("say", data={"line": line}))
    return person.campaign.events.latest("number").card


def start(table, route="start_session", **typed):
    OpenForm(table.gm, route).save(**typed)
    return table.campaign.sessions.latest("number")


def close(table, session, awards):
    """Awards are in quarters, by character."""
    typed = {f"award_{character.pk}": quarters for character, quarters in awards.items()}
    return OpenForm(table.gm, "close_session", session.number).send(**typed)


def night(table, character, quarters=4):
    """A whole session, to which only this character came. Gives their roll to advance."""
    session = start(table)
    others = table.campaign.characters.exclude(pk=character.pk)
    accepted(close(table, session, dict.fromkeys(others, "away") | {character: quarters}))
    return session.advancements.get()


def bank(table, character, amount):
    OpenForm(table.gm, "adjust_xp", character.pk).save(amount=amount, sign=1, reason="Earlier deeds")


def pocket_to_choose_from(table, dice):
    """The thief's graded throw has succeeded, and the GM has said what they feel."""
    wren = table.thief
    dice.load(1)
    theft = roll(table.player, wren, "pickpocket", subject="A merchant")
    goods.list_goods(table.gm.actor, roll_id=theft.pk, goods=[{"name": "A ring", "weight": 1}])
    return theft
