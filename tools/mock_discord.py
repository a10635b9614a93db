"""Discord's Execute Webhook endpoint, on loopback, as its reference describes it.

The reference lists the error codes, but not the status of each, so a client should go by the code.
"""

import json
import re
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import ceil
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, urlsplit

_ROUTE = re.compile(r"/api(?:/v(?:9|10))?/webhooks/\d+/(?P<token>[\w-]+)")
_USER_AGENT = re.compile(r"DiscordBot \(https?://\S+, \d\S*\)")
_SUPPRESS_EMBEDS, _SUPPRESS_NOTIFICATIONS = 1 << 2, 1 << 12


class Answer(NamedTuple):
    status: int
    headers: dict[str, str] | None = None
    body: dict[str, Any] | None = None


def error(status: int, code: int, message: str) -> Answer:
    return Answer(status, body={"code": code, "message": message})


def rate_limit(seconds: float) -> Answer:
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return Answer(429, {"Retry-After": str(ceil(seconds)), "X-RateLimit-Scope": "shared"}, body)


class MockDiscord(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api"
        self.requests: list[tuple[str, dict[str, Any]]] = []
        self.posted: list[str] = []
        self.replies: deque[Answer | None] = deque()
        """For the next good requests, in place of the usual 200. None hangs until `let_go` is set."""
        self.hanging, self.let_go = threading.Event(), threading.Event()
        self.is_forum = False
        self.deleted: set[str] = set()
        """Webhooks' tokens and threads' ids."""
        self.locked_threads: set[str] = set()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.let_go.set()
        self.shutdown()
        self.server_close()

    @property
    def text(self) -> str:
        return "\n".join(self.posted)


class _Handler(BaseHTTPRequestHandler):
    server: MockDiscord

    def do_POST(self) -> None:
        mock, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.requests.append((self.path, body))
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        refusal = self._refuse_address(address.path, query.get("thread_id")) or self._refuse_message(body)
        reply = refusal or (mock.replies.popleft() if mock.replies else Answer(200))
        if reply is None:
            mock.hanging.set()
            mock.let_go.wait(60)
            return
        status, headers, said = Answer(*reply)
        if status == 200:
            mock.posted.append(body["content"])
            waits = query.get("wait") in ("true", "True", "1")
            status, said = (200, {"content": body["content"]}) if waits else (204, None)
        self._send(status, headers or {}, said)

    def _refuse_address(self, path: str, thread_id: str | None) -> Answer | None:
        mock, route = self.server, _ROUTE.fullmatch(path)
        if not _USER_AGENT.match(self.headers.get("User-Agent", "")):
            return error(403, 40333, "Blocked by Cloudflare")
        if not route:
            return error(404, 0, "Not found")
        if route["token"] in mock.deleted:
            return error(404, 10015, "Unknown webhook")
        if thread_id in mock.deleted:
            return error(400, 10003, "Unknown channel")
        if thread_id in mock.locked_threads:
            return error(403, 160005, "Thread is locked")
        if mock.is_forum and not thread_id:
            return error(400, 220001, "A forum needs a thread")
        return None

    def _refuse_message(self, body: dict[str, Any]) -> Answer | None:
        content = body.get("content", "")
        if (
            self.headers.get_content_type() != "application/json"
            or len(content) > 2000
            or body.get("flags", 0) & ~(_SUPPRESS_EMBEDS | _SUPPRESS_NOTIFICATIONS)
        ):
            return error(400, 50035, "Invalid form body")
        return None if content.strip() else error(400, 50006, "Empty message")

    def _send(self, status: int, headers: dict[str, str], said: dict[str, Any] | None) -> None:
        data = json.dumps(said).encode() if said else b""
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(data))}).items():
            self.send_header(name, value)
        if said:
            self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments: Any) -> None:
        pass
