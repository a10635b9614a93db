from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.models import Event
from characters import levels, wounds
from characters.models import Character
from play.chat import actions as talk
from play.rolls import rulings
from play.scene import fights, requests
from tests.exchange.api.programs import Program, fault
from tests.play.evening import bank, close, night, roll, say, start


def test_who_am_i(table, player):
    start(table)

    assert player.get("me") == {
        "token": "Bot",
        "access": "write",
        "seat": {"id": table.player.member.pk, "name": "Paul", "role": "player"},
        "campaign": {
            "id": table.campaign.pk,
            "name": "The Keep",
            "ruleset": "bx",
            "xp_step": 0.25,
            "live_session": 1,
        },
        "cursor": str(Event.objects.latest("number").public_id),
    }


def test_characters_come_in_pages_without_the_deleted(table, player):
    wren, brand, gone = table.thief, table.fighter, table.gm.create("Gone")
    Character.objects.filter(pk=gone.pk).update(deleted_at=timezone.now())
    bank(table, wren, "1.75")

    first, second = player.get("characters?limit=1"), player.get(f"characters?limit=1&after={wren.pk}")

    assert (first["more"], second["more"], second["characters"][0]["id"]) == (True, False, brand.pk)
    assert first["characters"] == [
        {
            "id": wren.pk,
            "name": "Wren",
            "title": wren.title,
            "status": "active",
            "player": {"id": table.player.member.pk, "name": "Paul", "role": "player"},
            "is_retainer": False,
            "level": 1,
            "hit_points": 8,
            "max_hit_points": 8,
            "xp": 1.75,
        }
    ]
    assert player.send("GET", f"characters/{gone.pk}").status_code == 404


def test_a_sheet_lists_its_actions_with_their_facts_and_odds(table, player, gm):
    brand = table.player.create("Brand", "fighter", wares=["sword"])
    sword, attack = brand.items.get(), player.actions(brand)["attack"]

    [weapon] = [fact for fact in attack["facts"] if fact["key"] == "weapon"]
    assert sword.pk in [choice["value"] for choice in weapon["choices"]]
    assert [(each["label"], each["facts"]) for each in attack["variants"]] == [
        ("Sword", {"weapon": sword.pk})
    ]
    assert player.actions(brand)["save"]["variants"][0]["chance"] == 0.45  # 12 or more on a d20.
    assert "open_locks" not in player.actions(brand)
    assert attack["gm_facts"] == []
    assert "armour_class" in [fact["key"] for fact in gm.actions(brand)["attack"]["gm_facts"]]


def test_a_sheet_says_what_stands_in_the_way_and_who_may_roll(table, player):
    toolless = table.other_player.create("Pip")

    [variant] = player.actions(toolless)["open_locks"]["variants"]
    assert (variant["chance"], "tools" in variant["obstacle"]) == (None, True)
    assert [player.get(f"characters/{each.pk}")["can_roll"] for each in (table.thief, toolless)] == [
        True,
        False,
    ]


def test_sessions_come_in_pages_and_say_who_came(table, player):
    wren, _ = table.thief, table.fighter
    night(table, wren)
    start(table, title="The Caves", played_on="2026-03-01")

    assert player.get("sessions?limit=1")["more"]
    assert player.get("sessions?after=1") == {
        "sessions": [{"number": 2, "title": "The Caves", "played_on": "2026-03-01", "closed_at": None}],
        "more": False,
    }
    assert player.get("sessions/1")["present"] == [wren.pk]


def test_a_cursor_gives_each_event_once_in_order_and_then_waits(table, player):
    cursor = player.get("me")["cursor"]
    for n in range(7):
        say(table.other_player, f"Line {n}")
        say(table.gm, "/w Not for players")

    events = player.events(cursor, limit=3)

    assert [event["message"]["text"] for event in events] == [f"Line {n}" for n in range(7)]
    last = events[-1]["id"]
    assert player.get(f"events?after={last}") == {"events": [], "cursor": last, "more": False}
    assert player.events()[0]["text"] == "The Keep begins."
    assert fault(player.send("GET", "events?after=3")) == (422, "invalid", "after")


def test_a_page_ends_early_after_a_great_many_dice(table, player):
    cursor = player.get("me")["cursor"]
    for n in range(3):
        say(table.player, f"1000d6 # Roll {n}")

    page = player.get(f"events?after={cursor}")

    assert (len(page["events"]), page["more"]) == (2, True)
    assert [event["roll"]["title"] for event in player.events(page["cursor"])] == ["Roll 2"]


def test_news_of_a_roll_comes_on_the_same_card(table, player, dice):
    dice.load(6, 6)
    made = roll(table.player, table.thief, "find_traps")
    rulings.release_roll(table.gm.actor, roll_id=made.pk)
    rulings.void_roll(table.gm.actor, roll_id=made.pk)

    rolled, told, voided = (event for event in player.events() if event["card"] == str(made.pk))

    assert (rolled["roll"]["outcome"], told["roll"]["outcome"]["tone"]) == (None, "good")
    assert (voided["roll"]["voided"], voided["text"][:7]) == (True, "Voided.")


def test_each_kind_of_event_has_a_plain_line(table, player, dice):
    wren, gm = table.thief, table.gm.actor
    cursor, session = player.get("me")["cursor"], start(table)
    wounds.shift_hit_points(gm, character_id=wren.pk, by=-2)
    talk.say(table.player.actor, line="<b>Ow</b> &\nco", whisper=True)
    requests.ask_for_roll(gm, action_id="climb")
    dice.load(2, 5, 3)
    fights.begin_round(gm, number=1)
    levels.grant_level(gm, character_id=wren.pk, reason="A <wish>")
    close(table, session, {wren: 2})

    lines = [(event["kind"], event["text"]) for event in player.events(cursor)]
    assert lines == [
        ("session_started", "Session 1. The session begins."),
        ("character", "Wren takes 2 damage, and is at 6 of 8 hp (by Greta)."),
        ("message", "Paul, to the GM: <b>Ow</b> & co"),
        ("request", "The GM asks Wren to roll: Climb"),
        ("other", "Round 1 Initiative. Their foes [5] 5. The party [2] 2."),
        (
            "level",
            "Wren is granted a level. Level 2! A <wish>. Hit points [3] +3. Other thief skills 11+ → 10+.",
        ),
        ("request", "The GM no longer asks Wren for: Climb."),
        ("session_closed", "Session 1. The session is over. Wren ½ XP."),
    ]


def test_no_count_of_queries_grows_with_the_campaign(table, gm):
    wren = table.thief
    calls = [("GET", path) for path in ("me", "characters", "sessions", "sessions/1", "events?limit=200")]
    calls += [
        ("GET", f"characters/{wren.pk}"),
        ("POST", f"characters/{wren.pk}/rolls", {"action": "hear_noise"}),
        ("POST", f"characters/{wren.pk}/xp", {"amount": 1, "reason": "Daring"}),
        ("POST", "dice", {"expression": "d6"}),
    ]

    def count(send, *request):
        with CaptureQueriesContext(connection) as queries:
            assert send(*request).status_code == 200
        return len(queries)

    def counts_after(nights):
        for n in nights:
            person = table.seat(f"Guest {n}")
            Program(person).roll(person.create(f"Hero {n}"), "climb")
            wren.items.create(name=f"Knife {n}", kind="gear")
            night(table, table.campaign.characters.last())
        return [count(table.gm.get, "campaign_settings"), *(count(gm.send, *call) for call in calls)]

    gm.get("me")
    assert counts_after(range(1)) == counts_after(range(1, 6))
