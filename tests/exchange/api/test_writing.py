import pytest
from django.db import transaction

from accounts.rates import Rate
from characters.models import LedgerEntry
from exchange.api.v1 import ROOT, openapi_document
from play.demo import demo_for
from play.models import Roll
from play.rolls.prepare import Ruling
from play.scene import requests
from rules.catalogue import RULESETS
from rules.tables import Visibility
from tests.campaigns.racing import at_once
from tests.cast import Person, Table
from tests.characters.pages import accepted, fresh
from tests.exchange.api.programs import Program, fault
from tests.play.evening import last_card, monsters, start

AWARD = {"amount": 1, "reason": "Daring"}


def test_a_roll_reaches_the_table_and_is_its_own_reply(table, player, dice):
    wren = table.thief
    start(table)
    dice.load(5, 4)

    event = player.roll(wren, "open_locks", subject="The  chest", modifier=2, reason="Oiled")

    assert event == player.events()[-1]
    assert "Wren Open Locks The chest" in last_card(table.spectator)
    assert (event["kind"], event["session"], event["character_id"]) == ("roll", 1, wren.pk)
    [throw] = event["roll"]["throws"]
    assert [die["face"] for die in throw["dice"]] == [5, 4]
    assert {"value": 2, "reason": "Oiled"} in throw["modifiers"]
    assert (
        event["text"]
        == "Wren: Open Locks (The chest). [5, 4] +2 = 11, needs 10+. Opened. The lock gives way."
    )


def test_free_dice_show_what_counts(table, player, dice):
    dice.load(4, 1, 6, 3)

    event = player.post("dice", expression="4d6dl1+2 # Strength")

    assert event["text"] == "Paul: Strength (4d6dl1+2). [4, (1), 6, 3] + 2 = 15."
    [throw] = event["roll"]["throws"]
    assert ([die["counts"] for die in throw["dice"]], throw["total"]) == ([True, False, True, True], 15)
    assert event["roll"]["success"] is None


def test_free_dice_with_a_target_succeed_or_fail(table, player, dice):
    dice.load(35)

    event = player.post("dice", expression="1d100<35")

    assert event["text"] == "Paul: 1d100<35. [35] = 35, needs 34 or less. Failure."
    [throw] = event["roll"]["throws"]
    assert (throw["total"], throw["target"], throw["roll_under"]) == (35, 34, True)
    assert (event["roll"]["success"], event["roll"]["chance"]) == (False, 0.34)


@pytest.mark.parametrize("expression", ["hello", "/say hello", "2d6+", "1001d6", "1/0", " ", "d6 # \0"])
def test_what_is_not_dice_is_never_sent_as_a_message(table, player, expression):
    cursor = player.get("me")["cursor"]

    assert fault(player.send("POST", "dice", {"expression": expression})) == (422, "invalid", "expression")
    assert player.events(cursor) == []


@pytest.mark.parametrize("ruleset", RULESETS)
def test_all_that_a_sheet_describes_can_be_sent(table, ruleset):
    """The rules may still refuse it, but it is never invalid."""
    demo = demo_for(table.gm.user, ruleset)
    gm, rolled = Program(Person(demo, table.gm.user, demo.members.get(user=table.gm.user))), 0
    hero = demo.characters.first()

    def at_the_ends(facts, end):
        bound = "minimum" if end == 0 else "maximum"
        ends = {each["key"]: each["choices"][end]["value"] for each in facts if each["choices"]}
        ends |= {each["key"]: int(each[bound]) for each in facts if each[bound] is not None}
        return ends | {each["key"]: bool(end) for each in facts if each["type"] == "boolean"}

    for action in gm.actions(hero).values():
        if any(fact["choices"] == [] for fact in action["facts"]):
            continue  # It needs an item that the hero lacks.
        bodies = [{"facts": variant["facts"]} for variant in action["variants"]]
        bodies += [{"facts": {fact["key"]: fact["default"] for fact in action["facts"]}}]
        bodies += [{"facts": at_the_ends(action["facts"], end)} for end in (0, -1)]
        bodies += [{"gm": {"facts": at_the_ends(action["gm_facts"], end)}} for end in (0, -1)]
        for body in bodies:
            body |= {"action": action["id"], "subject": "It" if action["subject"] == "required" else None}
            with transaction.atomic():
                reply = gm.send("POST", f"characters/{hero.pk}/rolls", body)
                transaction.set_rollback(True)
            assert reply.status_code in (200, 409), (body, reply.text)
            rolled += reply.status_code == 200
    assert rolled > 20
    assert all(event["text"] for event in gm.events())


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"action": "fly"}, (409, "refused", None)),
        ({"facts": {"level": 14}}, (422, "invalid", "facts.level")),
        ({"facts": {"armour_class": 9}}, (422, "invalid", "facts.armour_class")),
        ({"facts": {"weapon": 2**64}}, (422, "invalid", "facts.weapon")),
        ({"facts": {"weapon": [[1]]}}, (422, "invalid", "facts.weapon")),
        ({"action": "climb", "facts": {"feet": "20"}}, (422, "invalid", "facts.feet")),
        ({"action": "climb", "facts": {"feet": 10**30}}, (422, "invalid", "facts.feet")),
        ({"action": "climb", "facts": {"feet": None}}, (422, "invalid", "facts.feet")),
        ({"subject": "a\0b"}, (422, "invalid", "subject")),
        ({"reason": "a\0b"}, (422, "invalid", "reason")),
        ({"modifier": 101}, (422, "invalid", "modifier")),
        ({"modifier": True}, (422, "invalid", "modifier")),
        ({"modifer": 1}, (422, "invalid", "modifer")),
        ({"gm": {"visibility": "open"}}, (403, "forbidden", None)),
    ],
)
def test_a_bad_roll_says_what_is_wrong_and_is_not_made(table, player, body, expected):
    reply = player.send("POST", f"characters/{table.thief.pk}/rolls", {"action": "attack"} | body)

    assert (fault(reply), Roll.objects.count()) == (expected, 0)


def test_an_attack_goes_where_the_character_is_aiming(table, player):
    [orc] = monsters(table, "Orc", hit_points=5, shown="on")
    accepted(table.player.post("take_aim", table.thief.pk, orc.public_id))

    assert player.roll(table.thief, "attack")["roll"]["subject"] == "Orc"
    assert player.roll(table.thief, "attack", subject="")["roll"]["subject"] == ""


def test_a_roll_that_the_gm_asked_for_blind_stays_blind(table, player):
    wren = table.thief
    requests.ask_for_roll(table.gm.actor, action_id="climb", ruling=Ruling(visibility=Visibility.BLIND))

    assert player.roll(wren, "climb")["roll"]["throws"] == []
    assert wren.asks.get().roll


def test_xp_is_given_and_taken_in_quarters(table, gm):
    path = f"characters/{table.thief.pk}/xp"

    assert gm.post(path, amount=1.75, reason="A map")["text"] == "Wren gains 1¾ XP: A map (by Greta)."
    gm.post(path, amount=-0.5, reason="A smudge")

    assert fresh(table.thief).xp_quarters == 5
    for amount in (0, 0.1, 1e-9, "1", 10**400):
        assert fault(gm.send("POST", path, AWARD | {"amount": amount})) == (422, "invalid", "amount")
    assert fault(gm.send("POST", path, AWARD | {"amount": -2})) == (409, "refused", None)
    assert fault(gm.send("POST", path, AWARD | {"reason": " "})) == (422, "invalid", "reason")


def test_classic_xp_is_whole(db):
    table = Table(advancement="classic")
    gm, path = Program(table.gm), f"characters/{table.thief.pk}/xp"

    gm.post(path, amount=1250, reason="Gold")

    assert (gm.get(f"characters/{table.thief.pk}")["xp"], gm.get("me")["campaign"]["xp_step"]) == (1250, 1)
    assert fault(gm.send("POST", path, AWARD | {"amount": 1.25})) == (422, "invalid", "amount")


def test_a_retry_gets_the_first_result_though_the_roll_could_not_be_made_now(table, player):
    path, key = f"characters/{table.thief.pk}/rolls", "the-same-key"
    first = player.post(path, key, action="open_locks", modifier=1)
    table.thief.items.all().delete()

    assert player.post(path, key, modifier=1, facts={}, action="open_locks") == first
    assert player.send("POST", path, {"action": "open_locks"}).status_code == 409
    assert Roll.objects.count() == 1


def test_every_repeat_gets_its_first_result_though_the_character_has_gone(table, gm):
    bodies = {"rolls": {"action": "hear_noise"}, "xp": AWARD, "dice": {"expression": "d6"}}
    paths = [path.removeprefix(ROOT) for path, has in openapi_document()["paths"].items() if "post" in has]

    def send_each():
        for number, path in enumerate(paths):
            body = bodies[path.rpartition("/")[2]]
            yield gm.post(path.format(character_id=table.thief.pk), f"the-key-{number}", **body)["id"]

    first = [*send_each()]
    accepted(table.gm.post("delete_character", table.thief.pk, data={"name": "Wren"}))

    assert [*send_each()] == first
    assert len(set(first)) == len(bodies)


def test_a_key_reused_for_a_different_request_is_refused(table, gm):
    wren, brand, key = table.thief, table.fighter, "the-same-key"
    gm.post(f"characters/{wren.pk}/xp", key, **AWARD)

    for path, body in [
        (f"characters/{wren.pk}/xp", AWARD | {"amount": 2}),
        (f"characters/{brand.pk}/xp", AWARD),
        ("dice", {"expression": "d6"}),
    ]:
        assert fault(gm.send("POST", path, body, key)) == (409, "key_reused", "Idempotency-Key")
    assert LedgerEntry.objects.count() == 1
    Program(table.gm).post(f"characters/{wren.pk}/xp", key, **AWARD)
    assert LedgerEntry.objects.count() == 2


def test_a_seat_that_is_over_its_rate_is_told_to_wait(gm, monkeypatch):
    monkeypatch.setattr("accounts.rates.WINDOW_SECONDS", 10**10)
    monkeypatch.setattr("exchange.api.calls.CHANGES", Rate(1, "changes"))
    gm.post("dice", expression="d6")

    assert fault(gm.send("POST", "dice", {"expression": "d6"}, "another-key")) == (429, "too_fast", None)


def test_a_refused_request_does_not_use_up_its_key(table, gm):
    assert gm.send("POST", "dice", {"expression": "d"}, "the-same-key").status_code == 422

    assert gm.post("dice", "the-same-key", expression="d6")["kind"] == "roll"


@pytest.mark.parametrize("key", [None, "short", "x" * 65, "has some spaces", "a-good-key\n"])
def test_a_change_needs_a_key(gm, key):
    assert fault(gm.send("POST", "dice", {"expression": "d6"}, key)) == (422, "invalid", "Idempotency-Key")


@pytest.mark.django_db(transaction=True)
def test_the_same_award_eight_times_at_once_has_one_effect(table, gm):
    path = f"characters/{table.thief.pk}/xp"

    events = at_once(8, lambda n: gm.elsewhere().post(path, "the-same-key", **AWARD))

    assert events == events[:1] * 8
    assert (fresh(table.thief).xp_quarters, LedgerEntry.objects.count()) == (4, 1)


@pytest.mark.django_db(transaction=True)
def test_of_eight_different_awards_at_once_under_one_key_one_is_made(table, gm):
    path = f"characters/{table.thief.pk}/xp"

    replies = at_once(
        8, lambda n: gm.elsewhere().send("POST", path, AWARD | {"amount": n + 1}, "the-same-key")
    )

    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert LedgerEntry.objects.count() == 1
