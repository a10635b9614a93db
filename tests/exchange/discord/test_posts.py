from datetime import timedelta

from django.utils import timezone

from play.sessions import actions as sessions
from tests.characters.pages import OpenForm, accepted
from tests.exchange.discord.mock import ADDRESS, TOKEN, connect
from tests.play.evening import roll, say, start


def plan(table, days, place="Mill"):
    when = timezone.now() + timedelta(days=days)
    OpenForm(table.gm, "plan_session").save(
        day=f"{when:%Y-%m-%d}", time=f"{when:%H:%M}", zone="UTC", place=place
    )


def test_connecting_greets_the_channel_and_posts_nothing_from_before(table, discord, work):
    roll(table.player, table.thief, "open_locks")

    connect(table, f"{ADDRESS}?thread_id=987654321098765432")
    work()

    assert discord.posted == ["Tenfoot posts here for **The Keep**."]
    [(path, _)] = discord.requests
    assert path == f"/api/webhooks/123456789012345678/{TOKEN}?wait=true&thread_id=987654321098765432"


def test_open_rolls_are_posted_once_and_in_order(table, dice, channel, work):
    dice.load(6, 5, 2, 4)
    roll(table.player, table.thief, "open_locks")
    say(table.player, "2d6kh1+1 # luck")
    say(table.player, "just talk")

    work()
    accepted(table.gm.post("void_roll", table.campaign.rolls.get().pk))
    work()
    work()

    lock, luck, voided = channel.text.splitlines()
    assert lock.startswith("**Wren**, Open Locks: `6 5` ")
    assert "(needs " in lock
    assert luck.endswith("~~2~~ `4` + 1 = **5**")
    assert voided == "**Wren**, Open Locks: voided by the GM."


def test_free_dice_with_a_target_are_posted_with_their_outcome_and_odds(table, dice, channel, work):
    dice.load(5, 5, 1, 1)
    say(table.player, "2d6>=9")
    say(table.player, "/gmroll 2d6>=9")

    work()

    [posted] = channel.text.splitlines()
    assert posted.endswith("`5` `5` = **10** (needs 9+) · **Success** · 28% chance")


def test_a_secret_is_posted_only_once_the_table_is_told_and_then_without_the_gms_part(table, channel, work):
    secret = {"hidden_modifier": 3, "hidden_reason": "marker"}
    blind = roll(table.gm, table.thief, "open_locks", visibility="blind", **secret)
    roll(table.gm, table.thief, "hear_noise", visibility="unseen", **secret)
    accepted(table.player.post("say", data={"line": "1d20 # marker", "whisper": "on"}))
    work()
    assert channel.posted == []

    accepted(table.gm.post("release_roll", blind.pk))
    work()

    [told] = channel.posted
    assert told.startswith("**Wren**, Open Locks: **")
    assert "marker" not in told
    assert "`" not in told


def test_names_ping_nobody_and_stay_text(table, channel, work):
    rogue = table.player.create("@everyone <@&1> **[x](y)**", wares=["thieves_tools"])

    roll(table.player, rogue, "open_locks")
    work()

    [(_, body)] = channel.requests
    assert body["allowed_mentions"] == {"parse": []}
    assert body["content"].startswith(r"**@everyone \<@\&1\> \*\*\[x\](y)\*\***, ")


def test_only_what_the_gm_chose_is_posted(table, channel, work):
    connect(table, address="", topics=["levels"])
    roll(table.player, table.thief, "open_locks")
    OpenForm(table.gm, "grant_level", table.thief.pk).save(reason="a boon")
    plan(table, days=0.5)

    work()

    [level] = channel.posted
    assert level.startswith("**Wren** reaches **level 2**")


def test_the_recap_waits_for_the_gms_edits_and_is_split_to_fit(table, channel, work):
    start(table)
    table.campaign.sessions.update(gm_log="marker")
    sessions.close_session(table.gm.actor, number=1, awards={table.thief.pk: 2})
    work(minutes=5)
    assert channel.posted == []
    table.campaign.sessions.update(log="They went down. " * 300)

    work(minutes=26)
    work(hours=1)

    assert len(channel.posted) > 2
    assert channel.text.count("# Session 1") == 1
    assert channel.text.count("down.") == 300
    assert "marker" not in channel.text


def test_a_recap_posted_early_is_not_posted_again(table, channel, work):
    start(table)
    sessions.close_session(table.gm.actor, number=1, awards={})
    work()

    accepted(table.gm.post("post_recap"))
    work()
    assert channel.text.count("# Session 1") == 1
    work(hours=1)
    assert channel.text.count("# Session 1") == 1


def test_the_last_recap_is_of_the_latest_night_played(table, channel, work):
    for route, day in (("start_session", "2026-03-06"), ("record_session", "2026-02-06")):
        sessions.close_session(table.gm.actor, number=start(table, route, played_on=day).number, awards={})
    work()
    work(hours=1)

    accepted(table.gm.post("post_recap"))
    work()

    assert channel.text.count("# Session 1") == 2


def test_the_reminder_comes_once_a_day_ahead_and_is_taken_back_if_the_night_is_off(table, channel, work):
    plan(table, days=3)
    work(days=1)
    assert channel.posted == []

    work(days=1, hours=1)
    work(hours=1)
    accepted(table.gm.post("call_off_session"))
    work()
    work()

    reminder, correction = channel.posted
    assert "plays next on <t:" in reminder
    assert "Where: Mill." in reminder
    assert "called off" in correction


def test_a_roll_that_is_told_by_revealing_it_is_posted(table, dice, channel, work):
    dice.load(6, 5)
    blind = roll(table.gm, table.thief, "open_locks", visibility="blind")

    accepted(table.gm.post("reveal_roll", blind.pk))
    work()

    [told] = channel.posted
    assert told.startswith("**Wren**, Open Locks (revealed): `6 5` ")


def test_a_link_in_a_reminder_or_a_recap_still_leads_somewhere(table, channel, work):
    link = "https://example.invalid/keep_on_the_(border)?a=1&b=~2#map"
    plan(table, days=0.5, place=f"On_line ({link}).")
    start(table, title=link)
    sessions.close_session(table.gm.actor, number=1, awards={})

    work(hours=1)

    assert f"Where: On\\_line (<{link}>)." in channel.text
    assert f"# Session 1: <{link}>" in channel.text
