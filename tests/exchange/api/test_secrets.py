"""What a player may not know reaches no token but a GM's."""

import json
import re

import pytest
from django.db import transaction

from characters.models import Character
from exchange.models.tokens import Access
from play.chat import actions as talk
from play.chat import free_rolls
from tests.exchange.api.programs import Program
from tests.play.evening import UUID, monsters, name_target, start

NOISE = re.compile(rf'{UUID}|"at": "[^"]+"')


@pytest.fixture
def onlookers(table):
    return [Program(table.other_player), Program(table.spectator), Program(table.gm, Access.PUBLIC)]


@pytest.fixture(autouse=True)
def _in_play(table):
    assert table.thief
    start(table)


@pytest.fixture
def sent_if(table, player, onlookers):
    def sent_if(scene):
        """The scene's own result, and all that anyone but the GM can read. The scene is then taken back."""
        with transaction.atomic():
            sent = [json.dumps(scene()), *(each.everything() for each in (player, *onlookers))]
            transaction.set_rollback(True)
        return [NOISE.sub("", each) for each in sent]

    return sent_if


def test_marked_words_reach_only_those_they_are_for(table, gm, player, onlookers):
    wren = table.thief
    table.campaign.sessions.update(log="FOR_ALL", gm_log="FOR_GM_LOG")
    Character.objects.update(notes="FOR_OWNER_NOTES")
    name_target(table, "FOR_GM_TARGET", note="NEVER_SENT")
    [lurker] = monsters(table, "FOR_GM_MONSTER", hit_points=5)
    free_rolls.roll_for_foe(
        table.gm.actor, target_id=lurker.pk, action_id="monster_attack", victim_id=wren.pk
    )
    gm.roll(wren, "climb", subject="FOR_GM_TARGET", gm={"visibility": "unseen"})
    for visibility in ("open", "veiled", "blind"):
        gm.roll(
            wren, "attack", gm={"visibility": visibility, "modifier": 3, "reason": f"FOR_GM_{visibility}"}
        )
    gm.post("dice", expression="d6 # FOR_GM_DICE", private=True)
    player.post("dice", expression="d6 # FOR_OWNER_DICE", private=True)
    talk.whisper_to(table.gm.actor, member_id=table.player.member.pk, text="FOR_OWNER_WHISPER")

    def marks(program):
        return set(re.findall(r"FOR_\w+|NEVER_SENT", program.everything()))

    for_the_owner = {"FOR_ALL", "FOR_OWNER_NOTES", "FOR_OWNER_DICE", "FOR_OWNER_WHISPER"}
    for_the_gm = {
        f"FOR_GM_{what}" for what in ("LOG", "TARGET", "MONSTER", "DICE", "open", "veiled", "blind")
    }
    assert marks(gm) == marks(Program(table.gm, Access.READ)) == for_the_owner | for_the_gm
    assert marks(player) == for_the_owner
    assert [marks(each) for each in (*onlookers, Program(table.player, Access.PUBLIC))] == [{"FOR_ALL"}] * 4


@pytest.mark.parametrize(
    ("action", "good", "bad", "visibility"),
    [
        ("find_traps", [6, 6], [1, 2], ""),
        ("move_silently", [6, 6], [1, 2, 1], ""),
        ("open_locks", [6, 6], [1, 1], "blind"),
        ("backstab", [20, 2], [1], "blind"),
        ("open_locks", [6, 6], [1, 1], "open"),
    ],
)
def test_success_and_failure_give_the_same_replies_if_blind(
    table, player, dice, sent_if, action, good, bad, visibility
):
    name_target(table, "The mark", visibility=visibility, shown="on")

    def rolling(faces):
        dice.faces.clear()
        dice.load(*faces)
        return sent_if(lambda: player.roll(table.thief, action, subject="The mark"))

    same = [one == other for one, other in zip(rolling(good), rolling(bad), strict=True)]
    assert same == [visibility != "open"] * 5


def test_a_veiled_roll_does_not_depend_on_the_gms_facts(table, player, dice, sent_if):
    def against(armour_class):
        name_target(table, "The mark", visibility="veiled", shown="on", armour_class=armour_class)
        dice.faces.clear()
        dice.load(10, 2)
        return player.roll(table.thief, "backstab", subject="The mark")

    assert sent_if(lambda: against(9)) == sent_if(lambda: against(-5))


def test_an_unseen_roll_leaves_no_trace_not_even_in_a_cursor(table, gm, player, onlookers):
    def read():
        return [(each.everything(), each.get("events?limit=200")) for each in (player, *onlookers)]

    before = read()
    gm.roll(table.thief, "open_locks", gm={"visibility": "unseen"})

    assert read() == before


def test_an_event_says_if_it_holds_more_than_the_table_sees(table, gm, player):
    blind = player.roll(table.thief, "find_traps")

    assert (blind["private"], gm.events()[-1]["private"]) == (False, True)
    assert [gm.post("dice", expression="d6", private=each)["private"] for each in (True, False)] == [
        True,
        False,
    ]
    assert not gm.roll(table.thief, "climb")["private"]
