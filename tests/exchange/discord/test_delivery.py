import logging

import pytest

from campaigns.models import Event
from jobs.models import Job
from play.sessions import actions as sessions
from tests.characters.pages import OpenForm, accepted, errors_in, read
from tests.exchange.discord.mock import ADDRESS, TOKEN, connect
from tests.play.evening import frames, say, start
from tools.mock_discord import error, rate_limit

THREAD = "987654321098765432"
IN_A_THREAD = f"{ADDRESS}?thread_id={THREAD}"


def test_a_roll_makes_no_call_and_no_job(table, channel):
    jobs = Job.objects.count()

    say(table.player, "d20")

    assert (channel.requests, Job.objects.count()) == ([], jobs)


@pytest.mark.parametrize(
    "reply",
    [
        rate_limit(19.5),
        rate_limit(19.5)._replace(headers={}),
        rate_limit(19.5)._replace(body=None),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "19.5"}),
    ],
)
def test_nothing_is_sent_until_a_rate_limit_has_passed(table, channel, work, reply):
    channel.replies.append(reply)
    say(table.player, "d20 # first")
    work()
    say(table.player, "d20 # second")
    accepted(table.gm.post("test_discord"))
    connect(table)

    work(seconds=10)
    assert len(channel.requests) == 1
    work(seconds=11)

    assert channel.text.count("first") == channel.text.count("second") == 1


def test_while_discord_is_down_the_gm_is_told_and_posts_wait(table, channel, work):
    channel.replies.extend([(502, {})] * 2)
    say(table.player, "d20 # first")
    work()
    say(table.player, "d20 # second")
    work(seconds=6)
    work(seconds=6)
    assert len(channel.requests) == 2
    assert "error 502" in read(table.gm, "discord")

    work(seconds=6)

    assert channel.text.index("first") < channel.text.index("second")
    assert "Delivery works" in read(table.gm, "discord")


def test_a_redirect_is_not_followed(table, channel, work):
    channel.replies.append((307, {"Location": f"{channel.url}/elsewhere"}))
    say(table.player, "d20")

    work()

    assert (len(channel.requests), channel.posted) == (1, [])


def test_a_deleted_webhook_is_not_tried_again_until_the_gm_acts(table, channel, work):
    channel.deleted.add(TOKEN)
    say(table.player, "d20")
    work()
    say(table.player, "d20")
    work(hours=1)
    assert len(channel.requests) == 1
    assert "Posting has stopped" in read(table.gm, "discord")

    connect(table, ADDRESS.replace("s3cret", "another"))
    work()

    assert channel.text.count("**Paul**") == 2
    assert "Delivery works" in read(table.gm, "discord")


@pytest.mark.parametrize("address", [ADDRESS, ADDRESS.replace("s3cret", "another")], ids=["same", "new"])
def test_saving_an_address_during_an_outage_keeps_what_was_waiting(table, channel, work, address):
    channel.replies.extend([(503, {})] * 2)
    start(table)
    say(table.player, "d20 # first")
    work()
    say(table.player, "d20 # second")
    sessions.close_session(table.gm.actor, number=1, awards={})

    for _ in range(2):
        connect(table, address)
    work()
    assert "error 503" in read(table.gm, "discord")
    work(hours=1)

    assert [channel.text.count(each) for each in ("first", "second", "# Session 1", "posts here")] == [1] * 4


def test_after_a_day_away_only_rolls_are_skipped_and_the_page_says_so(table, channel, work):
    channel.replies.append((503, {}))
    accepted(table.gm.post("test_discord"))
    work()
    start(table)
    for _ in range(2):
        say(table.player, "d20 # stale")
    OpenForm(table.gm, "grant_level", table.thief.pk).save(reason="a boon")
    sessions.close_session(table.gm.actor, number=1, awards={})

    work(hours=25)

    assert [each in channel.text for each in ("stale", "**level 2**", "# Session 1")] == [False, True, True]
    assert "Skipped: 2 rolls that were over a day old" in read(table.gm, "discord")


def test_a_forum_stops_the_posts_until_the_address_names_a_thread(table, channel, work):
    channel.is_forum = True
    say(table.player, "d20 # first")
    work()
    assert "is a forum. Add ?thread_id=" in read(table.gm, "discord")

    connect(table, IN_A_THREAD)
    work()

    assert "first" in channel.text


@pytest.mark.parametrize(
    ("state", "advice"), [("deleted", "no such thread"), ("locked_threads", "Unlock it")]
)
def test_a_thread_that_takes_no_posts_stops_them_and_loses_none(table, channel, work, state, advice):
    connect(table, IN_A_THREAD)
    work()
    getattr(channel, state).add(THREAD)
    say(table.player, "d20 # first")
    work()
    work(hours=1)
    assert len(channel.requests) == 2
    assert advice in read(table.gm, "discord")

    getattr(channel, state).clear()
    accepted(table.gm.post("test_discord"))
    work()

    assert "first" in channel.text


@pytest.mark.parametrize("block", [error(403, 40333, "Blocked"), error(400, 40333, "Blocked"), (403, {})])
def test_a_block_by_discords_firewall_is_waited_out(table, channel, work, block):
    channel.replies.append(block)
    say(table.player, "d20 # first")
    work()
    assert "keeps trying" in read(table.gm, "discord")

    work(seconds=6)

    assert "first" in channel.text


@pytest.mark.parametrize(
    ("code", "reason"), [(50035, "turned a message down (error 50035)"), (200000, "AutoMod blocked")]
)
def test_a_message_that_discord_rejects_does_not_hold_up_the_next(table, channel, work, code, reason):
    channel.replies.append(error(400, code, "No"))
    say(table.player, "d20 # first")
    work()
    assert reason in read(table.gm, "discord")

    say(table.player, "d20 # second")
    work()

    assert "second" in channel.text
    assert "Skipped: 1 message that Discord turned down" in read(table.gm, "discord")


def test_after_disconnecting_nothing_is_sent(table, channel, work):
    say(table.player, "d20")
    accepted(table.gm.post("disconnect_discord"))

    work()

    assert channel.requests == []


def test_the_gm_is_told_when_no_worker_delivers(table, discord, work, monkeypatch):
    connect(table)
    assert "Sending" in read(table.gm, "discord")
    monkeypatch.setattr("tests.exchange.discord.conftest.work_through", lambda: None)

    work(minutes=1)

    assert "No worker is delivering" in read(table.gm, "discord")


def test_a_wrong_address_is_refused_at_its_field(table):
    reply = OpenForm(table.gm, "edit_discord").send(address="https://example.invalid/hook")

    assert "not a webhook" in errors_in(reply)["address"]


def test_the_address_is_in_no_page_frame_event_job_or_log(table, discord, work, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr("exchange.discord.webhook.TIMEOUT_SECONDS", 0.2)
    connect(table)
    work()
    discord.replies.append(None)
    say(table.player, "d20")
    work()

    pages = [table.gm.get(route).text for route in ("discord", "edit_discord", "campaign_settings")]
    stored = [*Event.objects.values_list("data"), *Job.objects.values_list("arguments", "error")]

    assert "could not be reached" in pages[0]
    assert TOKEN not in str([pages, frames(table.gm), stored, caplog.text])
