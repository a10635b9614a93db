"""The manual's nginx configuration, as it is printed there, in front of the installed server."""

import json
import re
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest
from websockets.sync.client import connect

from tests.config.installed import CHECKOUT, PATIENCE, Server, free_port
from tests.config.test_serve import HOST
from tools.programs import find_programs

NGINX = find_programs().nginx


@contextmanager
def nginx(folder, port, upstream):
    """Yields a TLS context that trusts it."""
    key, certificate = folder / "privkey.pem", folder / "fullchain.pem"
    making = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate]
    naming = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", *making, *naming], check=True, capture_output=True)
    [site] = re.findall(r"```nginx\n(.*?)```", (CHECKOUT / "docs" / "hosting.md").read_text("utf-8"), re.S)
    site = site.replace("/etc/letsencrypt/live/dice.example.org", str(folder))
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{upstream}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {scratch} {site} }}")
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield ssl.create_default_context(cafile=certificate)
        finally:
            process.kill()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_behind_nginx_a_gm_signs_up_and_the_feed_is_live(tenfoot, tmp_path):
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    with (
        tenfoot.serve(TENFOOT_URL=url) as server,
        nginx(tmp_path, port, server.port) as tls,
        httpx.Client(
            base_url=url, headers={"Origin": url}, verify=tls, trust_env=False, timeout=PATIENCE
        ) as http,
    ):
        proxied = Server(server.process, port, server.printed, http)
        signed_up = proxied.submit(server.setup_link, **HOST)
        campaign = proxied.submit("/new/", name="The Keep", ruleset="bx").headers["Location"]
        page = http.get(campaign, follow_redirects=True).text
        path, cursor = re.search(r'data-socket="(.+?)" data-cursor="(.+?)"', page).groups()
        cookie = {"Cookie": f"tenfoot_session={http.cookies['tenfoot_session']}"}
        address = f"wss://127.0.0.1:{port}{path}?after={cursor}"
        with connect(address, ssl=tls, origin=url, additional_headers=cookie, proxy=None) as feed:
            proxied.submit(re.search(r'hx-post="([^"]+/say/?)"', page)[1], line="Hello, table")
            while "Hello, table" not in json.loads(feed.recv(PATIENCE)).get("html", ""):
                pass

        assert all("Secure" in each for each in signed_up.headers.get_list("Set-Cookie"))
        assert signed_up.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert server.browser.get("/sign-in/").headers["Location"] == f"{url}/sign-in/"
        assert server.browser.get("/healthz").status_code == 200


def test_set_up_for_https_it_passes_djangos_deployment_check(tenfoot):
    check = ("check", "--deploy", "--fail-level=WARNING")

    assert tenfoot.run(*check, TENFOOT_URL="https://dice.example.org").returncode == 0
    assert tenfoot.run(*check).returncode == 1
