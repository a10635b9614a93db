import os
import re
import signal
import socket
import stat
from pathlib import Path

import pytest

from config.server import listen
from tests.config.installed import PATIENCE, files_in

HOST = {"name": "Morgan", "username": "morgan", "new_password": "ten foot pole"}

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and file modes")


def test_a_first_start_leads_from_the_printed_link_to_an_account(tenfoot, command):
    code = files_in(command.parents[1])
    with tenfoot.serve() as server:
        assert f"running at http://127.0.0.1:{server.port}\n" in server.printed
        assert "--lan" in server.printed
        assert server.browser.get("/healthz").text == "ok\n"

        page = server.browser.get("/sign-in/").raise_for_status().text
        assert server.setup_link.split("/")[-2] not in page
        assets = re.findall(r'"(/static/[^"]+)"', page)
        assert any(re.search(r"\.[0-9a-f]{12}\.css$", asset) for asset in assets)
        for asset in assets:
            assert "immutable" in server.browser.get(asset).raise_for_status().headers["Cache-Control"]

        assert server.submit(server.setup_link, **HOST).status_code == 302
        assert server.browser.get("/account/").status_code == 200
        assert server.browser.get(server.setup_link).status_code == 404

    assert files_in(command.parents[1]) == code
    assert list(tenfoot.working_folder.iterdir()) == []
    assert (tenfoot.data / "tenfoot.sqlite3").exists() == ("DATABASE_URL" not in tenfoot.environment)


def test_after_a_crash_the_port_is_free_and_people_are_still_signed_in(tenfoot):
    with tenfoot.serve() as first:
        first.submit(first.setup_link, **HOST)
        key = (tenfoot.data / "secret-key").read_text()
        first.process.kill()
    with tenfoot.serve(port=first.port) as second:
        assert 'type="password"' in second.browser.get("/sign-in/").text
        second.browser.cookies = first.browser.cookies
        assert second.browser.get("/account/").status_code == 200
        assert second.setup_link is None
        assert "sign in" in second.printed
    assert (tenfoot.data / "secret-key").read_text() == key


@posix_only
def test_each_data_folder_gets_a_private_key_of_its_own(tenfoot, tmp_path):
    keys = set()
    for folder in (tmp_path / "one", tmp_path / "two"):
        assert tenfoot.run("check", TENFOOT_DATA_DIR=str(folder)).returncode == 0
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}
        keys.add((folder / "secret-key").read_text())
    assert len(keys) == 2


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="reads Linux's table of sockets")
@pytest.mark.parametrize("lan", [False, True])
def test_only_lan_opens_it_to_the_network(tenfoot, lan):
    with tenfoot.serve(*["--lan"] * lan) as server:
        on_every_address = f" 00000000:{server.port:04X} " in Path("/proc/net/tcp").read_text()
        as_a_phone = server.browser.get("/healthz", headers={"Host": "laptop.local"})
    assert on_every_address == lan
    assert as_a_phone.status_code == (200 if lan else 400)
    assert ("phones on this network" in server.printed.lower() or "no network" in server.printed) == lan


def test_the_printed_link_uses_the_public_address(tenfoot):
    with tenfoot.serve(TENFOOT_URL="https://dice.example/") as server:
        assert server.setup_link.startswith("https://dice.example/setup/")
        path = server.setup_link.removeprefix("https://dice.example")
        page = server.browser.get(path, headers={"Host": "dice.example", "X-Forwarded-Proto": "https"})
    assert page.status_code == 200
    assert "Secure" in page.headers["Set-Cookie"]


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl+C"])
def test_a_signal_stops_it_though_a_phone_went_quiet_in_mid_request(tenfoot, stop):
    with tenfoot.serve() as server, socket.create_connection(("127.0.0.1", server.port), PATIENCE) as phone:
        phone.sendall(
            b"POST /sign-in/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: tenfoot_csrf=" + b"a" * 32 + b"\r\n"
            b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n"
            b"Expect: 100-continue\r\n\r\n"
        )
        assert b"100 Continue" in phone.recv(1024)
        server.process.send_signal(stop)
        assert server.process.wait() in (0, -signal.SIGTERM)


def test_manage_py_serves(manage_py):
    with manage_py.serve() as server:
        assert server.browser.get(server.setup_link).status_code == 200


def test_a_connection_holds_back_no_small_write():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
