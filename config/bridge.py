"""Runs Django's WSGI handler on a few threads, which nobody can hold for long.

Django's ASGI handler would spend a thread on each request and a hop on each middleware. A plain adapter
would let four phones on bad Wi-Fi, or one busy table, keep every thread waiting.

A request queues three times: behind its own seat's, behind its table's, and then for a thread. So however
many requests one seat sends, only one of them is ever ahead of another seat's.
"""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.db import connections
from django.http import parse_cookie

from campaigns.live.socket import Message, Receive, Send

THREADS = 4
THREADS_FOR_ONE_TABLE = 2
THREADS_FOR_ONE_SEAT = 1
LARGEST_HELD = 2**20
"""A larger request is an upload. It is read as it comes, on threads kept for that."""
LARGEST_REQUEST = 32 * 2**20
LARGEST_UPLOAD = 512 * 2**20
"""Only for a campaign's file, whose view knows who is sending it before it reads any."""
PATIENCE_SECONDS = 60
BLOCK = 2**16

_IN_A_CAMPAIGN = re.compile(r"/c/(\d+)/")


class Bridge:
    def __init__(self, handler: Any) -> None:
        self.handler = handler
        # The thread that worked last goes next: it and its connection are still in the processor's cache.
        self.idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(THREADS):
            self.idle.put_nowait(ThreadPoolExecutor(1, thread_name_prefix="page"))
        self.uploads: Any = WSGIMiddleware(handler, workers=THREADS)
        self.shares: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        body = BytesIO()
        environ: Any = build_environ(scope, body)  # type: ignore[arg-type]
        declared = int(environ.get("CONTENT_LENGTH", 0))
        largest = LARGEST_UPLOAD if environ["PATH_INFO"] == "/import/" else LARGEST_REQUEST
        if declared > largest:
            await _refuse(send, 413, f"That is over the {largest >> 20} MB that can be sent.")
        elif declared > LARGEST_HELD:
            async with self._seats_share(environ, "uploads"):
                await self.uploads(scope, lambda: asyncio.wait_for(receive(), PATIENCE_SECONDS), send)
        elif not (declared or "HTTP_TRANSFER_ENCODING" in environ) or await _read(receive, send, body):
            environ["CONTENT_LENGTH"] = str(body.tell())
            body.seek(0)
            hung_up = asyncio.ensure_future(_hanging_up(receive))
            try:
                await self._answer(environ, hung_up, send)
            finally:
                hung_up.cancel()

    async def _answer(self, environ: dict[str, Any], hung_up: asyncio.Future[None], send: Send) -> None:
        table = _table_of(environ)
        async with self._seats_share(environ, table), self._share(table, THREADS_FOR_ONE_TABLE):
            thread = await self.idle.get()
            try:
                # A change is made all the same: its sender may have tapped and then followed a link.
                if hung_up.done() and environ["REQUEST_METHOD"] != "POST":
                    return
                start, response = await asyncio.wrap_future(thread.submit(self._handle, environ))
            finally:
                self.idle.put_nowait(thread)
        await send(start)
        if response.streaming:
            await _stream(response, hung_up, send)
        else:
            await send({"type": "http.response.body", "body": response.content})

    def _seats_share(self, environ: dict[str, Any], within: object) -> AbstractAsyncContextManager[None]:
        """A token or a session's cookie stands for the seat, which only the database could name."""
        session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        seat = session or environ.get("HTTP_AUTHORIZATION")
        return self._share((within, seat), THREADS_FOR_ONE_SEAT) if seat else nullcontext()

    def _share(self, whose: object, threads: int) -> asyncio.Semaphore:
        return self.shares.get(whose) or self.shares.setdefault(whose, asyncio.Semaphore(threads))

    def _handle(self, environ: dict[str, Any]) -> tuple[Message, Any]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

        response = self.handler(environ, start_response)
        if not response.streaming:
            response.close()
        return start, response


def _table_of(environ: dict[str, Any]) -> object:
    """Outside a campaign's pages, each token or address counts as a table of its own."""
    campaign = _IN_A_CAMPAIGN.search(environ["PATH_INFO"])
    return campaign[1] if campaign else environ.get("HTTP_AUTHORIZATION") or environ.get("REMOTE_ADDR")


async def _read(receive: Receive, send: Send, body: BytesIO) -> bool:
    """False if the request never came whole."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body.write(message["body"])
                if body.tell() > LARGEST_HELD:
                    await _refuse(send, 411, "A request this large must give its length.")
                    break
                if not message["more_body"]:
                    return True
    except TimeoutError:
        await _refuse(send, 408, "The request never finished arriving.")
    return False


async def _stream(response: Any, hung_up: asyncio.Future[None], send: Send) -> None:
    """A download goes at its reader's pace, so it gets a thread and a connection of its own."""
    thread, chunks = ThreadPoolExecutor(1, thread_name_prefix="download"), iter(response)

    def on_its_thread(work: Callable[[], Any]) -> asyncio.Future[Any]:
        return asyncio.wrap_future(thread.submit(work))

    def next_block() -> bytes:
        block = bytearray()
        while len(block) < BLOCK and (chunk := next(chunks, None)) is not None:
            block += chunk
        return bytes(block)

    try:
        more = True
        while more and not hung_up.done():
            block = await on_its_thread(next_block)
            more = len(block) >= BLOCK
            async with asyncio.timeout(PATIENCE_SECONDS):
                await send({"type": "http.response.body", "body": block, "more_body": more})
    except TimeoutError:
        pass  # It has stopped reading. The server closes a reply that is left unfinished.
    finally:
        thread.submit(response.close)
        thread.submit(connections.close_all)
        thread.shutdown(wait=False)


async def _hanging_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(send: Send, status: int, message: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": message.encode()})
