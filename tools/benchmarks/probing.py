"""Makes one case's request through the real middleware, as often as is asked, and takes it back each time."""

import asyncio
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http.cookies import SimpleCookie
from typing import Any
from unittest.mock import patch
from urllib.parse import urlencode
from uuid import uuid4

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import connection, transaction
from django.test import Client, TestCase
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.rates import spent_in
from campaigns.live.rooms import LIVE
from campaigns.live.socket import RELOAD
from config.asgi import make_application
from exchange.api.v1 import api
from tools.benchmarks.cases import MISSED, SOCKET, TYPED, Case
from tools.benchmarks.filling import filled_in
from tools.benchmarks.nights import seeded_dice
from tools.benchmarks.seeding import session_key
from tools.benchmarks.stage import ARGUMENTS, CONSTANTS, Stage

CSRF = "a" * 32
HOST = "localhost"
NOT_FOR_THIS_SEAT_OR_METHOD = (403, 405)

Request = Callable[[], object]


class DoesNotApply(Exception):
    pass


@contextmanager
def taken_back() -> Iterator[None]:
    spent_in.cache_clear()
    with transaction.atomic(), seeded_dice(3):
        yield
        transaction.set_rollback(True)


@contextmanager
def counting_queries() -> Iterator[list[str]]:
    queries: list[str] = []

    def note(execute: Callable[..., object], sql: str, *rest: object) -> object:
        queries.extend([sql] * ("SAVEPOINT" not in sql))
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield queries


class Probe:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id, self.application = campaign_id, make_application()
        self.client = Client(enforce_csrf_checks=True, headers={"Host": HOST, "X-CSRFToken": CSRF})

    @contextmanager
    def prepared(self, case: Case) -> Iterator[Request]:
        """The request has been made once, so it is known to work, and caches are warm."""
        with taken_back():
            stage = Stage(self.campaign_id, case.seat)
            cookies = {settings.SESSION_COOKIE_NAME: session_key(stage.seat), settings.CSRF_COOKIE_NAME: CSRF}
            request = (self._catch_up if case.route == SOCKET else self._http)(case, stage, cookies)
            with taken_back():
                request()
            yield request

    def _http(self, case: Case, stage: Stage, cookies: Mapping[str, str]) -> Request:
        headers = {"Authorization": f"Bearer {stage.token()}"} if case.urlconf else {}
        if case.method != "GET" and "campaign_id" in case.arguments:
            headers["HX-Request"] = "true"
        address = _address(case, stage)

        def send(method: str, **options: Any) -> Any:
            self.client.cookies = SimpleCookie(cookies)
            more = {"Idempotency-Key": uuid4().hex, "Accept-Encoding": options.pop("encoding", "gzip")}
            with TestCase.captureOnCommitCallbacks(execute=True):
                return getattr(self.client, method)(address, headers=headers | more, **options)

        def checked(method: str, **options: Any) -> None:
            response = send(method, **options)
            if response.status_code in NOT_FOR_THIS_SEAT_OR_METHOD:
                raise DoesNotApply
            if response.status_code >= 400:
                # A refusal is quick, so timing one would flatter the route.
                words = " ".join(strip_tags(send(method, encoding="", **options).text).split())
                raise RuntimeError(f"{case}: {response.status_code} {words[:500]}")
            response.getvalue()

        if case.method != "POST":
            return lambda: checked("get", data=case.query)
        with taken_back():
            page = send("get", encoding="")
        form = {} if page.status_code == 405 else filled_in(page.getvalue().decode(errors="replace"), address)
        if form is None and case.route not in TYPED:
            raise DoesNotApply

        def typed() -> dict[str, object]:
            return {**(form or {}), **(TYPED[case.route](stage) if case.route in TYPED else {})}

        if case.urlconf:
            return lambda: checked("post", data=json.dumps(typed()), content_type="application/json")
        if any(hasattr(value, "read") for value in typed().values()):
            return lambda: checked("post", data=typed())
        body = urlencode(typed(), doseq=True)
        return lambda: checked("post", data=body, content_type="application/x-www-form-urlencoded")

    def _catch_up(self, case: Case, stage: Stage, cookies: Mapping[str, str]) -> Request:
        """From the handshake to the word that the backlog is complete."""
        cursor = stage.campaign.events.known_to(stage.seat).order_by("-number")[MISSED].public_id
        if case.prepare:
            case.prepare(stage)
        cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
        headers = {"host": HOST, "origin": f"http://{HOST}", "cookie": cookie}
        scope = {
            "type": "websocket",
            "path": f"/c/{self.campaign_id}/live",
            "query_string": f"after={cursor}".encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }

        async def converse() -> None:
            received: list[str | None] = []
            incoming: asyncio.Queue[dict[str, str]] = asyncio.Queue()
            incoming.put_nowait({"type": "websocket.connect"})

            async def hear(message: Mapping[str, str]) -> None:
                received.append(message.get("text"))
                if received[-1] == LIVE:
                    incoming.put_nowait({"type": "websocket.disconnect"})

            await self.application(dict(scope), incoming.get, hear)
            if RELOAD in received or len(received) < MISSED:
                raise RuntimeError(f"{case}: the backlog was not sent")

        def request() -> None:
            with patch("channels.db.close_old_connections"):  # It would end the transaction.
                async_to_sync(converse)()

        return request


def _address(case: Case, stage: Stage) -> str:
    prepared = case.prepare(stage) if case.prepare else None
    given: dict[str, object] = {**CONSTANTS, **(prepared if isinstance(prepared, Mapping) else {})}
    arguments = {name: given[name] if name in given else ARGUMENTS[name](stage) for name in case.arguments}
    name = f"{api.urls_namespace}:{case.route}" if case.urlconf else case.route
    return reverse(name, case.urlconf, kwargs=arguments)
