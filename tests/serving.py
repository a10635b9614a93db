"""The real server, in a thread of the test's own process. Use it with `transactional_db`."""

import threading
import time

import uvicorn

from config.server import configure, listen

PATIENCE_SECONDS = 30


class Server:
    """Takes a free loopback port, and keeps that port when it is stopped and started again.

    A process has one hub, so only one of these may run at a time.
    """

    def __init__(self, around=lambda application: application):
        """`around` may wrap the ASGI application, to watch what it sends."""
        self.port = 0
        self._around = around
        self._thread = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def connections(self):
        return self._uvicorn.server_state.connections

    def start(self):
        config = configure()
        config.app = self._around(config.app)
        self._uvicorn = uvicorn.Server(config)
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._uvicorn.started:
            assert self._thread.is_alive(), "the server died as it started"
            assert time.monotonic() < deadline, "the server did not start"
            time.sleep(0.01)

    def stop(self):
        if thread := self._thread:
            self._thread = None
            self._uvicorn.should_exit = True
            thread.join(PATIENCE_SECONDS)
            assert not thread.is_alive(), "the server did not stop"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
