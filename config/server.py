"""`tenfoot serve`."""

import gc
import io
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import Context

import django
import segno
import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.urls import get_resolver

from config.asgi import make_application
from config.sockets import SocketProtocol
from config.storage import collect_static_files
from database.outages import outage_behind
from exchange.backups import in_use
from rules.errors import Refused

LARGEST_FRAME = 1024


def configure() -> uvicorn.Config:
    return uvicorn.Config(
        make_application(),
        lifespan="on",
        log_config=None,
        # Paths hold the tokens of invites and seat links.
        access_log=False,
        server_header=False,
        ws=SocketProtocol,
        ws_max_size=LARGEST_FRAME,
        ws_per_message_deflate=False,
        # Without this, an open feed would keep the server from ever stopping.
        timeout_graceful_shutdown=3,
    )


@contextmanager
def installation() -> Iterator[None]:
    """For a command that works on the data. A refusal or an outage ends it, with no traceback."""
    load_settings()
    try:
        yield
    except Refused as refusal:
        sys.exit(str(refusal))
    except (DatabaseError, OSError) as error:
        if outage := outage_behind(error):
            sys.exit(f"{outage.title}: {error}")
        raise


def run() -> None:
    with installation(), in_use.alongside_others(), in_use.serving():
        _serve()


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port))
    # Connections inherit this. Without it a reply's body waits 40 ms for its headers to be acknowledged,
    # and asyncio sets it only on listeners of its own making.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _serve() -> None:
    from config.celery import run_in_this_process
    from exchange.backups import automatic

    try:
        listener = listen(settings.HOST, settings.PORT)
    except (OSError, OverflowError) as error:
        sys.exit(
            f"Cannot listen on port {settings.PORT}: {error}\nChoose another with --port or TENFOOT_PORT."
        )
    with in_use.turn_to_start():
        _prepare_database()
        collect_static_files()
    server = uvicorn.Server(configure())
    # A Windows console may lack the blocks that the QR code is drawn with.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    print(_welcome(listener.getsockname()[1]), flush=True)
    automatic.catch_up()
    connection.close()
    run_in_this_process()
    _settle()
    with suppress(KeyboardInterrupt):
        # Starting up has set dozens of context variables, and asgiref would copy them all for each socket.
        Context().run(server.run, [listener])


def _settle() -> None:
    """Loads the views before the first visitor does, and spares the collector all that is loaded."""
    get_resolver().reverse_dict  # noqa: B018
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    # A roll waits for Python's lock after each query, and by default a busy thread keeps it for 5 ms.
    sys.setswitchinterval(0.001)


def _prepare_database() -> None:
    from exchange.backups import automatic, losses

    try:
        if damage := losses.if_damaged():
            # It may still start, and then its campaigns can be downloaded.
            print(damage, file=sys.stderr, flush=True)
        if backup := automatic.before_upgrade():
            print(f"Upgrading the database. A backup of it is in {backup}", flush=True)
        call_command("migrate", verbosity=0)
        call_command("clearsessions")
    except DatabaseError as error:
        sys.exit(f"Cannot open the database: {error}\nCheck DATABASE_URL and TENFOOT_DATA_DIR.")


def run_celery(*arguments: str) -> None:
    """`tenfoot worker` and `tenfoot beat`."""
    with installation(), in_use.alongside_others():
        if not settings.REDIS_URL:
            sys.exit("This needs REDIS_URL. Without Redis, `tenfoot serve` runs its own jobs.")
        from config.celery import app

        app.start(["--quiet", *arguments])


def load_settings() -> None:
    try:
        django.setup()
    except OSError as error:
        sys.exit(f"Cannot keep data there: {error}\nCheck TENFOOT_DATA_DIR and DATABASE_URL.")
    except ImproperlyConfigured as error:
        if not isinstance(error.__cause__, ImportError):
            raise
        sys.exit(f"Cannot load Postgres's driver: {error.__cause__}\nInstall libpq, or unset DATABASE_URL.")


def _welcome(port: int) -> str:
    from accounts.signing_in import setup_path
    from campaigns.addresses import lan_address
    from exchange.backups import losses

    here = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
    lines = ["", f"Tenfoot is running at {here}", f"Its data folder is {settings.DATA_DIR}", ""]
    if settings.LAN:
        lines += _for_phones(lan_address(), port)
    elif settings.HOST == "127.0.0.1" and not settings.PUBLIC_URL:
        lines += [
            "Only this computer can reach it. To let phones in, start it with --lan (or `make lan`).",
            "",
        ]
    if loss := losses.if_empty():
        lines += [loss, ""]
    if path := setup_path():
        lines += ["Next, open this link to make the first account. It works once.", f"  {here}{path}"]
    else:
        lines += [f"Next, open {here} and sign in."]
    return "\n".join([*lines, "", "Press Ctrl+C to stop."])


def _for_phones(address: str | None, port: int) -> list[str]:
    if not address:
        return ["This computer is on no network, so phones cannot reach it yet.", ""]
    url, code = f"http://{address}:{port}", io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    return [f"Phones on this network can reach it at {url}", code.getvalue()]
