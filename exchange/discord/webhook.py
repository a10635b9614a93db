"""Discord's side of it: its addresses, its limits and its replies."""

import re
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from importlib.metadata import version
from typing import NamedTuple
from urllib.parse import parse_qs

from django.conf import settings
from pydantic import BaseModel, ValidationError

from rules.errors import Refused

LONGEST_MESSAGE = 2000
LONGEST_WAIT_SECONDS = 3600
TIMEOUT_SECONDS = 10
SUPPRESS_EMBEDS = 1 << 2
USER_AGENT = f"DiscordBot (https://www.python-httpx.org, {version('httpx')}) Tenfoot/{version('tenfoot')}"
"""Discord asks for the client library's address and version, in this form."""

_ADDRESS = re.compile(
    r"(?i:https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com)/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<id>\d{15,20})/(?P<token>[\w-]{20,200})/?(?:\?(?P<query>[\w=&]*))?",
    re.ASCII,
)


class Webhook(NamedTuple):
    webhook_id: str
    token: str
    thread_id: str = ""

    def __repr__(self) -> str:
        return f"Webhook({self.webhook_id})"


def read_address(address: str) -> Webhook:
    # Discord itself wraps a pasted link in angle brackets.
    match = _ADDRESS.fullmatch(address.strip().strip("<>"))
    thread_id = parse_qs(match["query"] or "").get("thread_id", [""])[0] if match else ""
    if not (match and re.fullmatch(r"(\d{15,20})?", thread_id)):
        raise Refused("That is not a webhook’s address. One begins https://discord.com/api/webhooks/")
    return Webhook(match["id"], match["token"], thread_id)


class Fate(Enum):
    DELIVERED = auto()
    RATE_LIMITED = auto()
    UNAVAILABLE = auto()
    REJECTED = auto()
    """This message will never be taken."""
    STOPPED = auto()
    """No message will, until the GM acts. Discord bans a server that keeps trying."""


@dataclass(frozen=True)
class Reply:
    fate: Fate
    wait_seconds: float = 0
    trouble: str = ""


_NO_WEBHOOK = Fate.STOPPED, "Discord no longer accepts this webhook. Paste a new address."
_LOCKED = Fate.STOPPED, "The thread is locked. Unlock it in Discord, and then send a test."
_BY_CODE = {
    10003: (Fate.STOPPED, "Discord has no such thread in that channel. Check the address’s thread_id."),
    10015: _NO_WEBHOOK,
    40333: (Fate.UNAVAILABLE, "Discord’s firewall is turning this server away."),
    50027: _NO_WEBHOOK,
    50083: _LOCKED,
    130000: (Fate.UNAVAILABLE, "Discord is overloaded."),
    160005: _LOCKED,
    200000: (Fate.REJECTED, "Your Discord server’s AutoMod blocked a message."),
    220001: (Fate.STOPPED, "That channel is a forum. Add ?thread_id= and a post’s id to the address."),
    240000: (Fate.REJECTED, "Discord blocked a message for a link in it."),
}


class _Error(BaseModel):
    """The body of a refusal."""

    code: int | None = None
    retry_after: float = 0


def send(webhook: Webhook, text: str) -> Reply:
    import httpx  # Here, so that a server with no channel never loads it.

    try:
        response = httpx.post(
            f"{settings.DISCORD_API}/webhooks/{webhook.webhook_id}/{webhook.token}",
            # Without `wait`, Discord reports success for a message that it then fails to save.
            params={"wait": "true"} | ({"thread_id": webhook.thread_id} if webhook.thread_id else {}),
            json={"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS},
            headers={"User-Agent": USER_AGENT},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
        )
    except httpx.HTTPError:
        # The error's own words may hold the address.
        return Reply(Fate.UNAVAILABLE, trouble="Discord could not be reached.")
    status, headers = response.status_code, response.headers
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if response.is_success:
        return Reply(Fate.DELIVERED, wait)
    try:
        error = _Error.model_validate_json(response.content)
    except ValidationError:
        error = _Error()  # A firewall or a proxy has answered, with a page of its own.
    if status == 429:
        return Reply(Fate.RATE_LIMITED, max(wait, _seconds(error.retry_after or headers.get("Retry-After"))))
    fate, trouble = _meaning_of(status, error.code)
    return Reply(fate, wait, trouble)


def _meaning_of(status: int, code: int | None) -> tuple[Fate, str]:
    """The code comes first, as one status can mean a bad message, a bad address or a passing block."""
    if code in _BY_CODE:
        return _BY_CODE[code]
    if status in (401, 404) or (status == 403 and code is not None):
        return _NO_WEBHOOK
    if status in (400, 413):
        return Fate.REJECTED, f"Discord turned a message down (error {code or status})."
    return Fate.UNAVAILABLE, f"Discord answered with error {status}."


def _seconds(given: str | float | None) -> float:
    with suppress(ValueError):
        if (seconds := float(given or "")) >= 0:
            return min(seconds, LONGEST_WAIT_SECONDS)
    return 1
