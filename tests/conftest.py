"""A fixed cast at one table, and dice that a test can load."""

import os
from collections import deque
from random import Random
from uuid import uuid4

import psycopg
import pytest

from accounts.rates import spent_in
from rules.dice import Die
from tests.cast import Table
from tests.properties import use_seeds

use_seeds()


class LoadedDice:
    """Gives the faces that a test has loaded, in order, and seeded ones after that."""

    def __init__(self):
        self.faces = deque()
        self.seeded = Random(1)

    def load(self, *faces):
        self.faces.extend(faces)

    def roll(self, sides):
        face = self.faces.popleft() if self.faces else self.seeded.randint(1, sides)
        assert 1 <= face <= sides, f"a d{sides} was rolled, and {face} was loaded"
        return Die(sides, face)


@pytest.fixture
def dice(monkeypatch):
    loaded = LoadedDice()
    monkeypatch.setattr("campaigns.writes.DICE", loaded)
    return loaded


@pytest.fixture
def table(db, dice):
    return Table()


@pytest.fixture(autouse=True)
def fresh_rates():
    spent_in.cache_clear()


@pytest.fixture
def empty_postgres():
    """The address of a new database on this run's Postgres, for another process. Empty on SQLite."""
    url = os.environ.get("DATABASE_URL", "")
    if not url.startswith("postgres"):
        yield ""
        return
    name = f"test_serve_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        yield f"{url.rpartition('/')[0]}/{name}"
        postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
