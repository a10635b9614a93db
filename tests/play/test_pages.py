import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import DisplayLink
from play.models import Roll, Target
from play.rolls.skills import offered_to
from play.sessions import actions as sessions
from tests.cast import Table
from tests.characters.pages import OpenForm, accepted, read
from tests.play.evening import ask, bank, monsters, night, roll, say, start


def queries(request, *address):
    with CaptureQueriesContext(connection) as captured:
        assert request(*address).status_code in (200, 204)
    return len(captured)


@pytest.mark.parametrize("role", ["gm", "player"])
def test_every_skill_rolls_with_its_options_untouched(table, role):
    master = table.player.create("Wren", level=14, wares=["thieves_tools"])
    cleric, skills = table.player.create("Anselm", "cleric"), table.campaign.rules.skills
    person = getattr(table, role)

    for action in offered_to(person.member):
        who = cleric if action.id == "turn_undead" else master
        OpenForm(person, "roll_with_options", who.pk, action.id).save()

    assert {action.id for action in skills} - set(Roll.objects.values_list("action", flat=True)) == (
        set() if role == "gm" else {"reaction"}
    )


def test_queries_do_not_grow_with_history(table, dice):
    wren = table.thief

    def play_a_night():
        for action in ("climb", "hear_noise", "pick_pockets"):
            roll(table.player, wren, action)
        bank(table, wren, "¼")
        accepted(table.gm.post("undo_entry", wren.pk, wren.ledger.latest("pk").pk))
        table.player.post("shop", wren.pk, data={"ware": "dagger"})
        owed = night(table, wren)
        dice.load(6, 6)
        accepted(table.player.post("roll_to_advance", owed.pk))

    def counts():
        pages = [("table",), ("sessions",), ("sheet", wren.pk), ("ledger", wren.pk)]
        reads = [queries(person.get, *page) for person in (table.gm, table.player) for page in pages]
        return [*reads, queries(table.player.post, "roll", wren.pk, "climb")]

    play_a_night()
    early = counts()
    for _ in range(8):
        play_a_night()

    assert counts() == early


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite counts its steps.")
def test_an_attack_does_not_read_the_monsters_of_earlier_fights(table, dice):
    brand = table.fighter

    def steps():
        taken = []
        dice.load(1)
        connection.connection.set_progress_handler(lambda: taken.append(1), 1)
        table.other_player.post("roll", brand.pk, "attack")
        connection.connection.set_progress_handler(None, 1)
        return len(taken)

    early = steps()
    Target.objects.bulk_create(Target(campaign=table.campaign, removed=True) for _ in range(1000))

    assert steps() < early + 1000


def test_finished_requests_cost_the_close_no_query_each(table):
    wren = table.thief

    def closing_after(requests):
        number = start(table).number
        for _ in range(requests):
            ask(table, "save:0", wren)
            roll(table.player, wren, "save")
        with CaptureQueriesContext(connection) as captured:
            sessions.close_session(table.gm.actor, number=number, awards={})
        return len(captured)

    assert closing_after(1) == closing_after(3)


@pytest.mark.parametrize("ruleset", ["bx", "bfrpg", "throw", "wasteland"])
def test_queries_do_not_grow_with_the_party_the_monsters_or_the_evening(db, dice, ruleset):
    table = Table(ruleset)
    in_a_dungeon = ruleset != "wasteland"
    hero, skill = table.player.create("Hero"), "find_traps" if in_a_dungeon else "sneak"
    start(table)
    accepted(table.gm.post("renew_display"))

    def grow(n):
        hand = table.seat(f"Player {n}").create(f"Hand {n}", wares=["torches", "sword"] * in_a_dungeon)
        OpenForm(table.gm, "edit_identity", hand.pk).save(employer_id=hero.pk)
        OpenForm(table.player, "edit_saved_roll", hero.pk).save(name=f"Trick {n}", expression="1d6")
        if in_a_dungeon:
            accepted(table.gm.post("light", hand.pk, "torches"))
        monsters(table, f"Beast of {n} legs", count=2, hit_points=5, shown="on" * (n % 2 == 0))
        ask(table, skill, hero, hand, visibility="veiled")
        roll(table.player, hero, skill)
        say(table.player, "1d6")
        accepted(table.gm.post("begin_round", n + 1))

    def counts():
        pages = [("table",), ("sheet", hero.pk)]
        return [
            *(queries(person.get, *page) for person in (table.gm, table.player) for page in pages),
            queries(table.gm.get, "ask_for_roll"),
            queries(table.gm.client.get, DisplayLink.objects.get().get_absolute_url()),
        ]

    grow(0)
    early = counts()
    for n in range(1, 4):
        grow(n)

    assert counts() == early


def test_the_screen_gives_everyones_chance_of_going_unheard(table):
    """A thief is silent 1 time in 12, heard at once 1 time in 36, and otherwise as quiet as anyone."""
    table.player.create("Wren"), table.other_player.create("Brand", "fighter")

    screen = read(table.gm, "table")

    assert re.findall(r"Move Silently (\d+)% unheard", screen) == ["82", "83"]
