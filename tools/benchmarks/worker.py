"""What runs in an installation's own process, which has Django set up for its database."""

import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign, Member
from config.storage import collect_static_files
from tools.benchmarks import ageing
from tools.benchmarks.cases import LEFT_OUT, Case, cases, routes
from tools.benchmarks.probing import HOST, DoesNotApply, Probe, Request, counting_queries, taken_back
from tools.benchmarks.seeding import session_key
from tools.benchmarks.sizes import SIZES

CAMPAIGN = 1

_held = ExitStack()
_requests: list[Request] = []


def set_up(size: str) -> str:
    """Generates the campaign, unless it is there. Says what it holds."""
    collect_static_files()
    if not (done := settings.DATA_DIR / "generated").exists():
        call_command("migrate", verbosity=0)
        ageing.generate(SIZES[size])
        done.touch()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # As autovacuum would have.
    campaign = Campaign.objects.get()
    sessions, characters = campaign.sessions.count(), campaign.characters.count()
    return f"{sessions:,} sessions, {campaign.last_event_number:,} events, {characters:,} characters"


@cache
def _cases() -> dict[str, Case]:
    return {str(case): case for case in cases()}


@cache
def _probe() -> Probe:
    return Probe(CAMPAIGN)


def list_cases() -> dict[str, str]:
    """Each with its route."""
    return {name: case.route for name, case in _cases().items()}


def list_routes() -> set[str]:
    return {each.route for each in routes()} - LEFT_OUT.keys()


def prepare(name: str) -> int | None:
    """Gives the case's number of queries, or None if it does not apply."""
    _held.close()
    try:
        _requests[:] = [_held.enter_context(_probe().prepared(_cases()[name]))]
    except DoesNotApply:
        return None
    with taken_back(), counting_queries() as queries:
        _requests[0]()
    return len(queries)


def finish() -> None:
    _held.close()


def sample(in_cpu_time: bool) -> float:
    """Milliseconds."""
    clock = _cpu_time if in_cpu_time else time.perf_counter
    with taken_back():
        start = clock()
        _requests[0]()
        return 1000 * (clock() - start)


def _cpu_time() -> float:
    if connection.vendor != "postgresql":
        return time.process_time()
    backend = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return time.process_time() + int(backend.read_text().split()[0]) / 1e9


def download(route: str) -> None:
    client = Client(headers={"Host": HOST, "Accept-Encoding": "gzip"})
    client.cookies[settings.SESSION_COOKIE_NAME] = session_key(Member.objects.earliest("pk"))
    response = client.get(reverse(route, args=[CAMPAIGN]))
    if response.status_code != 200 or not sum(map(len, response)):
        raise RuntimeError(f"{route}: {response.status_code}")
