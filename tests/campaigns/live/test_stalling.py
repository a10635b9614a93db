import socket
import time
from urllib.parse import urlsplit

import pytest
from django.conf import settings

from campaigns.live.hub import hub
from config.server import configure
from play.chat import actions as talk
from tests.campaigns.live.sockets import LIVE, cursor_of, ids, ids_of
from tests.serving import PATIENCE_SECONDS

LARGE_LINE = "🎲" * talk.LONGEST_LINE
"""24 KB in a frame. 300 of them are more than the kernel holds for a socket."""


@pytest.fixture
def keepalive(monkeypatch):
    configuration = configure()
    configuration.ws_ping_interval = configuration.ws_ping_timeout = 1
    monkeypatch.setattr("tests.serving.configure", lambda: configuration)
    return configuration


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_browser_that_stops_reading_is_dropped_and_catches_up_later(keepalive, server, table, dial):
    cursor, address = cursor_of(table.player), urlsplit(server.url)
    missed = [talk.say(table.gm.actor, line=LARGE_LINE) for _ in range(300)]
    session = table.player.client.cookies[settings.SESSION_COOKIE_NAME]
    handshake = [
        f"GET {table.campaign.get_absolute_url()}live?after={cursor} HTTP/1.1",
        f"Host: {address.netloc}",
        f"Origin: {server.url}",
        f"Cookie: {session.key}={session.value}",
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {'A' * 22}==",
    ]
    with socket.create_connection((address.hostname, address.port)) as stalled:
        stalled.sendall("\r\n".join([*handshake, "", ""]).encode())
        assert stalled.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 101"
        until(lambda: not server.connections and not hub.rooms)

    keepalive.ws_ping_interval = None
    assert ids(dial(table.player, cursor).until(LIVE)) == ids_of(missed)
