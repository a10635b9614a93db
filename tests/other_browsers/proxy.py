"""A SOCKS5 proxy that knows one name, and leads it to the server on loopback.

Browsers treat localhost and 127.0.0.1 as secure, and give a page there what a laptop's address on a table's
Wi-Fi does not get. This gives the server another name, with no change to the computer's own files.
"""

import socket
from contextlib import contextmanager, suppress
from selectors import EVENT_READ, DefaultSelector
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

NAME = "tenfoot.test"
CONNECT_BY_NAME = bytes([5, 1, 0, 3])
NO_PASSWORD, GRANTED, NOT_ALLOWED = (
    bytes([5, 0]),
    bytes([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]),
    bytes([5, 2, 0, 1, 0, 0, 0, 0, 0, 0]),
)


class Tunnel(BaseRequestHandler):
    def handle(self):
        # A browser hangs up when it likes, and the server is stopped on purpose.
        with suppress(ConnectionError):
            if not self.asks_for_the_server():
                self.request.sendall(NOT_ALLOWED)
                return
            with socket.create_connection(("127.0.0.1", self.server.port_behind)) as behind:
                self.request.sendall(GRANTED)
                relay(self.request, behind)

    def asks_for_the_server(self):
        self.request.recv(257)  # The ways in which it could log in.
        self.request.sendall(NO_PASSWORD)
        wanted = CONNECT_BY_NAME + bytes([len(NAME)]) + NAME.encode() + self.server.port_behind.to_bytes(2)
        return self.request.recv(262) == wanted


def relay(one, other):
    with DefaultSelector() as waiting:
        waiting.register(one, EVENT_READ, other)
        waiting.register(other, EVENT_READ, one)
        while True:
            for ready, _ in waiting.select():
                if not (chunk := ready.fileobj.recv(65536)):
                    return
                ready.data.sendall(chunk)


@contextmanager
def proxy_to(port):
    """Gives the proxy's own address."""
    with ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as proxy:
        proxy.daemon_threads, proxy.port_behind = True, port
        Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()
