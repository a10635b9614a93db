"""The examples in docs/api.md and on the reference page, run against the real server."""

import json
import os
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest
from django.test import Client

from exchange.api.errors import CODES
from exchange.api.v1 import ROOT, openapi_document
from tests.characters.pages import fresh
from tests.play.evening import say
from tests.serving import Server

MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.S)


def cut_to(shown, whole):
    """The part of a reply that an example shows."""
    if isinstance(shown, dict):
        return {key: cut_to(value, whole[key]) for key, value in shown.items()}
    return [cut_to(*pair) for pair in zip(shown, whole, strict=True)] if isinstance(shown, list) else whole


@pytest.fixture
def _environment(transactional_db, table, gm, monkeypatch):
    with Server() as server:
        given = {"TENFOOT": server.url, "TOKEN": gm.secret, "CHARACTER": table.thief.pk, "no_proxy": "*"}
        for name, value in given.items():
            monkeypatch.setenv(name, str(value))
        yield


@pytest.mark.skipif(os.name != "posix" or not shutil.which("curl"), reason="needs a shell and curl")
@pytest.mark.usefixtures("_environment")
def test_each_command_works_and_gives_the_reply_shown(table, dice):
    dice.load(5, 4)

    replies = [json.loads(subprocess.check_output(each, shell=True)) for each in examples("sh")]

    assert [reply.get("kind") for reply in replies] == [None, "roll", "roll", "roll", "character"]
    assert (replies[0]["seat"]["name"], replies[2]["private"]) == ("Greta", True)
    shown = json.loads(examples("json")[0])
    assert cut_to(shown, replies[1]) == shown
    assert fresh(table.thief).xp_quarters == 2


@pytest.mark.usefixtures("_environment")
def test_the_script_prints_each_new_event_once(table, capsys):
    lines = ["One", "Two"]

    def sleep(seconds):
        say(table.player, lines.pop(0))

    with pytest.raises(IndexError, match="pop from empty list"):
        exec(examples("python")[0].replace("time.sleep", "sleep"), {"sleep": sleep})

    assert capsys.readouterr().out == "Paul: One\nPaul: Two\n"


def test_the_roll_on_the_reference_page_gives_the_reply_shown(table, gm, dice):
    page = Client().get("/api/v1/docs").text
    _, command, reply = map(unescape, re.findall(r"<pre><code>(.*?)</code>", page, re.S))
    body, path = re.search(rf"-d '(.*?)'.*{ROOT}(\S+)", command, re.S).groups()
    path = path.replace("$CHARACTER", str(table.thief.pk))
    dice.load(5, 4)

    assert cut_to(json.loads(reply), gm.post(path, **json.loads(body))) == json.loads(reply)
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))


def test_the_error_shown_is_real(table, gm):
    reply = gm.send("POST", f"characters/{table.thief.pk}/rolls", {"action": "climb", "modifier": 101})

    assert reply.json() == json.loads(examples("json")[1])


def test_every_operation_and_error_is_listed():
    paths = openapi_document()["paths"]
    operations = {f"{method.upper()} /{path.removeprefix(ROOT)}" for path in paths for method in paths[path]}

    assert set(re.findall(r"^\| `((?:GET|POST) \S+)`", MANUAL, re.M)) == operations
    listed = re.findall(r"^\| (\d{3}) \| `(\w+)`", MANUAL, re.M)
    assert listed == [(str(code.status), name) for name, code in CODES.items()]
