"""The mock refuses what Discord's reference says that Discord does, or the other tests would prove little."""

import httpx
import pytest

from exchange.discord.webhook import USER_AGENT


def execute(discord, headers=None, path="/webhooks/1/token", **body):
    headers = {"User-Agent": USER_AGENT} | (headers or {})
    return httpx.post(discord.url + path, json={"content": "Hail"} | body, headers=headers)


@pytest.mark.parametrize(
    ("wrong", "status", "code"),
    [
        ({"headers": {"User-Agent": "DiscordBot (Tenfoot, 1)"}}, 403, 40333),
        ({"headers": {"Content-Type": "text/plain"}}, 400, 50035),
        ({"path": "/v5/webhooks/1"}, 404, 0),
        ({"content": "x" * 2001}, 400, 50035),
        ({"content": " \n"}, 400, 50006),
        ({"flags": 1}, 400, 50035),
    ],
)
def test_a_bad_request_gets_its_code_and_posts_nothing(discord, wrong, status, code):
    response = execute(discord, **wrong)

    assert (response.status_code, response.json()["code"], discord.posted) == (status, code, [])


def test_only_a_client_that_waits_gets_the_message_back(discord):
    assert execute(discord, content="x" * 2000).status_code == 204
    assert execute(discord, path="/webhooks/1/token?wait=true").json()["content"] == "Hail"
