import os
import sys

import pytest

from tests.config.installed import CHECKOUT, Tenfoot, install_wheel


@pytest.fixture(scope="session")
def command(tmp_path_factory):
    return install_wheel(tmp_path_factory.mktemp("installed"))


@pytest.fixture
def services(empty_postgres):
    """The Redis of this run, and an empty database on its Postgres, where it has them."""
    redis = {"REDIS_URL": os.environ.get("REDIS_URL", "")}
    return redis | {"DATABASE_URL": empty_postgres} if empty_postgres else redis


@pytest.fixture
def tenfoot(command, tmp_path, services):
    return Tenfoot([command], tmp_path, **services)


@pytest.fixture
def manage_py(tmp_path, services):
    return Tenfoot([sys.executable, CHECKOUT / "manage.py"], tmp_path, **services)
