from threading import Event
from uuid import uuid4

import pytest
from django.db import OperationalError

from campaigns import seating
from campaigns.live import hub
from campaigns.live import socket as live_socket
from campaigns.live.bulletins import Bulletin
from campaigns.live.rooms import MOST_UNSENT, Listener
from play.rolls import actions as rolls
from rules.tables import Visibility
from tests.campaigns.live.sockets import LIVE, RELOAD, cursor_of, ids, ids_of
from tests.campaigns.racing import at_once
from tests.campaigns.steps import rename_campaign, roll_for_thief
from tests.serving import PATIENCE_SECONDS


def test_a_roll_reaches_every_seat_with_its_card(table, listen):
    sockets = [listen(person) for person in (table.gm, table.player, table.other_player, table.spectator)]

    roll = roll_for_thief(table, Visibility.OPEN)

    for socket in sockets:
        assert "Wren" in socket.until(roll)[-1]["html"]


def test_rolls_made_at_once_reach_everyone_in_the_order_of_the_log(table, listen):
    thief, sockets = table.thief, [listen(table.gm), listen(table.player)]

    made = at_once(
        8, lambda n: rolls.make_roll(table.player.actor, character_id=thief.pk, action_id="hear_noise")
    )

    made.sort(key=lambda event: event.number)
    for socket in sockets:
        assert ids(socket.until(made[-1])) == ids_of(made)


def test_thirty_missed_events_arrive_once_in_order_and_before_the_feed_is_live(table, dial, monkeypatch):
    monkeypatch.setattr(live_socket, "BATCH", 7)
    cursor = cursor_of(table.player)
    missed = [rename_campaign(table, f"Keep {n}") for n in range(30)]

    socket = dial(table.player, cursor)

    assert ids(socket.until(LIVE)) == ids_of(missed)
    fresh = rename_campaign(table, "The Tomb")
    assert ids(socket.until(fresh)) == ids_of([fresh])


@pytest.mark.parametrize("moment", ["before", "after"])
def test_an_event_during_the_catch_up_arrives_once(table, dial, monkeypatch, moment):
    read, during = live_socket.bulletins_after, []

    def read_while_play_goes_on(*args):
        found = read(*args)
        if not during:
            during.append(rename_campaign(table, "The Caves"))
        return read(*args) if moment == "before" else found

    monkeypatch.setattr(live_socket, "bulletins_after", read_while_play_goes_on)
    socket = dial(table.player)
    frames = socket.until(LIVE)
    last = rename_campaign(table, "The Tomb")

    assert ids(frames + socket.until(last)) == ids_of([*during, last])


def test_the_feed_takes_up_where_it_was_after_a_restart(table, server, listen, dial):
    socket = listen(table.player)
    cursor = socket.until(rename_campaign(table, "The Tomb"))[-1]["id"]

    server.stop()
    missed = rename_campaign(table, "The Caves")
    server.start()

    assert RELOAD not in socket.until_closed()
    socket = dial(table.player, cursor)
    assert ids(socket.until(LIVE)) == ids_of([missed])
    socket.until(rename_campaign(table, "The Isle"))


def test_events_published_out_of_order_or_twice_arrive_in_order_and_once(table, listen, quietly):
    socket = listen(table.player)
    made = [quietly(rename_campaign, table, f"Keep {n}") for n in range(3)]

    for n in (2, 0, 1, 0, 2):
        hub.hub.publish(Bulletin(made[n]))
    last = rename_campaign(table, "The Tomb")

    assert ids(socket.until(last)) == ids_of([*made, last])


def test_events_that_were_never_published_arrive_ahead_of_the_next(table, listen, quietly, monkeypatch):
    monkeypatch.setattr(hub, "BATCH", 2)
    socket = listen(table.player)
    lost = [quietly(rename_campaign, table, f"Keep {n}") for n in range(5)]

    last = rename_campaign(table, "The Tomb")

    assert ids(socket.until(last)) == ids_of([*lost, last])


@pytest.mark.parametrize("sweep_seconds", [0.05], indirect=True)
def test_the_sweep_finds_a_lost_event_even_after_the_database_has_failed(table, listen, quietly, monkeypatch):
    read, failures = hub.bulletins_after, [OperationalError("gone away")]

    def fail_once(*args):
        if failures:
            raise failures.pop()
        return read(*args)

    monkeypatch.setattr(hub, "bulletins_after", fail_once)
    socket = listen(table.player)

    lost = quietly(rename_campaign, table, "The Tomb")

    assert ids(socket.until(lost)) == ids_of([lost])
    assert not failures


def test_an_unreadable_event_is_a_plain_card_for_those_who_knew_of_it_and_the_feed_goes_on(
    table, listen, quietly
):
    assert table.thief
    gm, player = listen(table.gm), listen(table.player)
    secret = quietly(roll_for_thief, table, Visibility.UNSEEN)
    table.campaign.events.filter(pk=secret.pk).update(kind="from_the_future")

    last = rename_campaign(table, "The Tomb")

    assert "cannot be shown" in next(frame for frame in gm.until(last) if "id" in frame)["html"]
    assert ids(player.until(last)) == ids_of([last])


def test_an_unreadable_change_of_seats_has_every_page_check_its_seat(table, listen, quietly):
    socket = listen(table.player)
    removal = quietly(lambda: seating.remove_member(table.gm.actor, member_id=table.player.member.pk))
    table.campaign.events.filter(pk=removal.pk).update(data={})

    rename_campaign(table, "The Tomb")

    frames = socket.until_closed()
    assert (ids(frames), frames[-1]) == ([], RELOAD)


@pytest.mark.parametrize("sweep_seconds", [0.05], indirect=True)
@pytest.mark.parametrize("step", ["bulletins_after", "_latest_numbers"])
def test_a_bug_in_the_hub_is_logged_and_ends_nothing(table, listen, quietly, monkeypatch, caplog, step):
    real, failures = getattr(hub, step), [KeyError("a bug")]

    def fail_once(*args):
        if failures:
            raise failures.pop()
        return real(*args)

    socket = listen(table.player)
    monkeypatch.setattr(hub, step, fail_once)

    socket.until(quietly(rename_campaign, table, "The Tomb"))

    assert "KeyError: 'a bug'" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("sweep_seconds", [0.05], indirect=True)
def test_a_database_that_hangs_is_reported_until_it_answers(table, listen, monkeypatch):
    socket, answers = listen(table.player), Event()
    monkeypatch.setattr(hub, "DATABASE_PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(hub, "lapsed", lambda sign_ins: answers.wait(PATIENCE_SECONDS) and ())

    socket.until({"down": "database"})
    socket.connection.send("ping")
    assert socket.next() == {"down": "database"}

    answers.set()
    socket.until(LIVE)


def test_a_ping_is_answered(table, listen):
    socket = listen(table.player)
    socket.await_present("Paul")

    socket.connection.send("ping")

    assert socket.next() == LIVE


def test_a_page_with_a_cursor_that_is_not_this_campaigns_is_told_to_reload(table, dial):
    elsewhere = seating.found_campaign(user=table.player.user, name="Elsewhere", ruleset="bx").campaign

    for cursor in (elsewhere.events.get().public_id, uuid4(), "nonsense", "%FF"):
        assert dial(table.player, cursor).until_closed() == [RELOAD]


def test_a_page_that_is_too_far_behind_is_told_to_reload(table, dial, monkeypatch):
    monkeypatch.setattr(live_socket, "MOST_MISSED", 2)
    cursor = cursor_of(table.player)
    for n in range(3):
        rename_campaign(table, f"Keep {n}")

    assert dial(table.player, cursor).until_closed() == [RELOAD]


def test_a_browser_that_has_stopped_reading_is_dropped_and_not_queued_for(table):
    listener = Listener(table.player.member, None, table.player.member.pk)

    for _ in range(2 * MOST_UNSENT):
        listener.post("frame")

    queued = [listener.outbox.get_nowait() for _ in range(listener.outbox.qsize())]
    assert queued == ["frame"] * MOST_UNSENT + [None]
