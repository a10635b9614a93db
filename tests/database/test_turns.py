"""Writers to SQLite go in the order in which they came."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from accounts.models import User
from database.outages import NO_DATABASE, outage_behind
from database.sqlite.base import writers
from tests.serving import PATIENCE_SECONDS

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Postgres has a queue of its own"),
]


def write(name, within=transaction.atomic):
    try:
        with within():
            User.objects.create(name=name)
    finally:
        connection.close()


def until_in_line(count):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while len(writers.line) < count:
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_a_writer_that_comes_straight_back_goes_behind_those_that_were_waiting():
    with ThreadPoolExecutor() as others:
        with transaction.atomic():
            others.submit(write, "first")
            until_in_line(2)
            others.submit(write, "second, in no transaction", nullcontext)
            until_in_line(3)
            others.submit(write, "third")
            until_in_line(4)
        write("greedy")

    names = User.objects.order_by("pk").values_list("name", flat=True)
    assert [*names] == ["first", "second, in no transaction", "third", "greedy"]


@pytest.mark.parametrize("within", [transaction.atomic, nullcontext])
def test_a_write_that_fails_gives_up_its_turn(within):
    User.objects.create(username="paul")
    with pytest.raises(IntegrityError), within():
        User.objects.create(username="paul")

    assert writers.line == []


def test_a_turn_that_never_comes_is_an_outage(monkeypatch):
    with ThreadPoolExecutor() as others, transaction.atomic():
        monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0)
        error = others.submit(write, "late").exception()

    assert isinstance(error, OperationalError)
    assert (outage_behind(error), writers.line) == (NO_DATABASE, [])
