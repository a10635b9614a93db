"""Errors, CORS and the published documents."""

import subprocess
import sys

import pytest
from django.test import Client

from exchange.api.errors import CODES
from exchange.api.v1 import openapi_document
from tests.characters.pages import text
from tests.exchange.api.programs import fault

HUGE = "9" * 30


@pytest.mark.parametrize(
    "path",
    ["", "me/", "nothing", "%00", "a%0Ab", "characters/x", f"characters/{HUGE}", f"sessions/{HUGE}"],
)
def test_an_unknown_address_is_json_too(gm, path):
    assert fault(gm.send("GET", path)) == (404, "not_found", None)


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [("GET", "dice", "POST"), ("DELETE", "me", "GET"), ("POST", "openapi.json", "GET, HEAD")],
)
def test_a_wrong_method_is_told_the_right_one(gm, method, path, allowed):
    reply = gm.send(method, path)

    assert (fault(reply), reply["Allow"]) == ((405, "method_not_allowed", None), allowed)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        pytest.param(b"", "invalid", id="empty"),
        pytest.param(b"[]", "invalid", id="a list"),
        pytest.param(b"null", "invalid", id="null"),
        pytest.param(b"expression=d6", "malformed", id="a form"),
        pytest.param(b'{"expression": "d6 # \xff"}', "malformed", id="not UTF-8"),
        pytest.param(rb'{"expression": "d6 # \ud800"}', "malformed", id="a lone surrogate"),
        pytest.param(b'{"expression": NaN}', "malformed", id="NaN"),
        pytest.param(b'{"expression": %s}' % (b"9" * 10_000), "malformed", id="a huge integer"),
        pytest.param(b"[" * 8000 + b"]" * 8000, "malformed", id="deep"),
        pytest.param(b" " * 20_000, "too_large", id="large"),
        pytest.param(b" " * 3_000_000, "too_large", id="too large for Django"),
    ],
)
def test_a_body_that_cannot_be_read_is_turned_away(gm, body, code):
    assert fault(gm.send("POST", "dice", body)) == (CODES[code].status, code, None)


@pytest.mark.parametrize("value", [b"1e999", b"9" * 4000, b"[" * 150 + b"]" * 150], ids=len)
def test_a_fact_that_is_only_just_json_is_invalid(table, gm, value):
    body = b'{"action": "climb", "facts": {"feet": %s}}' % value

    assert fault(gm.send("POST", f"characters/{table.thief.pk}/rolls", body))[:2] == (422, "invalid")


@pytest.mark.parametrize("query", [f"after={HUGE}", "after=-1", "after=%00", "limit=0", "limit=201"])
def test_a_bad_parameter_is_named(gm, query):
    assert fault(gm.send("GET", f"sessions?{query}")) == (422, "invalid", query.partition("=")[0])


def test_a_fault_is_json_and_is_logged_without_the_token(gm, monkeypatch, caplog):
    monkeypatch.setattr("play.chat.actions.say", lambda *args, **kwargs: 1 / 0)

    reply = gm.send("POST", "dice", {"expression": "d6"})

    assert fault(reply) == (500, "server_error", None)
    assert "ZeroDivisionError" in caplog.text
    assert gm.secret not in caplog.text
    assert "Zero" not in reply.text


def test_another_site_may_call_with_a_token_but_never_with_cookies(table, gm):
    asking = {"Origin": "https://overlay.example", "Access-Control-Request-Method": "POST"}
    preflight, reply = Client().options("/api/v1/dice", headers=asking), gm.send("GET", "me")

    assert preflight.status_code == 204
    assert preflight["Access-Control-Allow-Headers"] == "Authorization, Content-Type, Idempotency-Key"
    for each in (preflight, reply):
        assert (each["Access-Control-Allow-Origin"], each.get("Access-Control-Allow-Credentials")) == (
            "*",
            None,
        )
    assert reply["Cache-Control"] == "no-store"
    assert "Access-Control-Allow-Origin" not in table.gm.get("campaign_settings")


def test_anyone_may_read_the_reference_and_it_has_every_operation_and_field(db):
    page, document = Client().get("/api/v1/docs"), Client().get("/api/v1/openapi.json").json()

    assert document["paths"].keys() == openapi_document()["paths"].keys()
    for path, methods in document["paths"].items():
        assert all(f"{method.upper()} {path}" in text(page) for method in methods)
    for name, schema in document["components"]["schemas"].items():
        section = page.text.partition(f'id="shape-{name}"')[2].partition("</section>")[0]
        assert all(f"<code>{field}</code>" in section for field in schema["properties"]), name


def test_the_reference_gives_each_type_once_with_its_description(db):
    page = text(Client().get("/api/v1/docs"))

    assert "null or null" not in page
    assert "after uuid or null · in the query · optional A cursor" in page


def test_a_server_that_gets_no_call_does_not_load_the_api():
    script = "import sys, django; django.setup(); import config.urls; print('ninja' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
