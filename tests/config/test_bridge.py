"""The real server, with clients that are slow, stuck or greedy."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from django.conf import settings
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path, reverse
from django.views.decorators.csrf import csrf_exempt

from config import bridge
from tests.serving import PATIENCE_SECONDS, Server

MANY = 3 * bridge.THREADS
let_go, arrivals, closed = threading.Event(), threading.Semaphore(0), threading.Semaphore(0)


served = []


def stuck(request):
    arrivals.release()
    let_go.wait(PATIENCE_SECONDS)
    return HttpResponse("late")


@csrf_exempt
def count(request):
    return HttpResponse(str(len(request.read())))


@csrf_exempt
def note(request):
    served.append(request.method)
    return HttpResponse()


def endless(request):
    def chunks():
        try:
            while True:
                yield b"x" * 10_000
        finally:
            closed.release()

    return StreamingHttpResponse(chunks())


urlpatterns = [
    path("c/1/", stuck),
    path("c/1/note/", note),
    path("c/2/", count),
    path("import/", count),
    path("endless", endless),
]


@pytest.fixture
def server(transactional_db, settings):
    settings.ROOT_URLCONF = __name__
    let_go.clear()
    served.clear()
    while arrivals.acquire(blocking=False):
        pass
    with Server() as running:
        yield running


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE_SECONDS / 2) as client:
        yield client


@pytest.fixture
def begin(server):
    """Sends the start of a request, and leaves its connection open."""
    with ExitStack() as sockets:

        def begin(line, length=0, session=""):
            raw = sockets.enter_context(
                socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS)
            )
            cookie = f"Cookie: {settings.SESSION_COOKIE_NAME}={session}"
            head = [f"{line} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {length}", cookie]
            raw.sendall("\r\n".join([*head, "", ""]).encode())
            return raw

        yield begin


def test_a_table_whose_requests_pile_up_leaves_threads_for_another(http):
    with ThreadPoolExecutor(MANY) as noisy:
        pile = [noisy.submit(http.get, "/c/1/") for _ in range(MANY)]
        try:
            assert all(
                arrivals.acquire(timeout=PATIENCE_SECONDS) for _ in range(bridge.THREADS_FOR_ONE_TABLE)
            )
            assert [http.get("/c/2/").text for _ in range(20)] == ["0"] * 20
        finally:
            let_go.set()
    assert [each.result().text for each in pile] == ["late"] * MANY


def test_a_seat_whose_requests_pile_up_leaves_a_thread_for_its_table(http, begin):
    pile = [begin("GET /c/1/", session="paul") for _ in range(MANY)]
    try:
        assert arrivals.acquire(timeout=PATIENCE_SECONDS)
        assert [http.post("/c/1/note/").status_code for _ in range(20)] == [200] * 20
    finally:
        let_go.set()
    assert all(each.recv(12) == b"HTTP/1.1 200" for each in pile)


def test_a_page_that_nobody_waits_for_is_not_drawn_but_a_change_is_still_made(begin):
    begin("GET /c/1/", session="paul")
    try:
        assert arrivals.acquire(timeout=PATIENCE_SECONDS)
        for method in ["GET"] * MANY + ["POST"]:
            abandoned = begin(f"{method} /c/1/note/", session="paul")
            abandoned.shutdown(socket.SHUT_WR)
            assert abandoned.recv(1) == b""  # The server has seen it go.
        last = begin("HEAD /c/1/note/", session="paul")
    finally:
        let_go.set()

    assert last.recv(12) == b"HTTP/1.1 200"
    assert served == ["POST", "HEAD"]


def test_requests_that_never_finish_arriving_hold_up_nobody(http, begin):
    for length in (10, 2 * bridge.LARGEST_HELD) * MANY:
        begin("POST /c/2/", length)

    assert http.post("/c/2/", content=b"abc").text == "3"


def test_downloads_that_nobody_reads_hold_up_nobody_and_end_when_their_readers_go(http, begin):
    readers = [begin("GET /endless") for _ in range(MANY)]
    assert all(reader.recv(12) == b"HTTP/1.1 200" for reader in readers)

    assert http.get("/c/2/").status_code == 200

    for reader in readers:
        reader.close()
    assert all(closed.acquire(timeout=PATIENCE_SECONDS) for _ in readers)


def test_a_client_that_stalls_is_given_up_on(begin, monkeypatch):
    monkeypatch.setattr(bridge, "PATIENCE_SECONDS", 0.2)

    sender, _reader = begin("POST /c/2/", 10), begin("GET /endless")

    assert sender.recv(12) == b"HTTP/1.1 408"
    assert closed.acquire(timeout=PATIENCE_SECONDS)


def test_a_body_arrives_whole_whether_it_is_small_chunked_or_large(http):
    large = 3 * bridge.LARGEST_HELD

    assert http.post("/c/2/", content=iter([b"ab", b"cde"])).text == "5"
    assert http.post("/c/2/", content=b"x" * large).text == str(large)


def test_an_upload_over_the_limit_is_refused_before_it_is_sent(begin):
    assert begin("POST /c/2/", bridge.LARGEST_REQUEST + 1).recv(12) == b"HTTP/1.1 413"
    assert begin("POST /import/", bridge.LARGEST_UPLOAD + 1).recv(12) == b"HTTP/1.1 413"


def test_only_a_campaigns_file_may_be_larger(http):
    large = bridge.LARGEST_REQUEST + 1

    assert http.post(reverse("import_campaign", "config.urls"), content=b"x" * large).text == str(large)
