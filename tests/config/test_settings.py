"""What the environment variables come to."""

import os
import runpy
import stat

import pytest

from tests.config.installed import CHECKOUT


@pytest.fixture
def settings_from(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def read(**variables):
        monkeypatch.setattr(os, "environ", {"TENFOOT_DATA_DIR": "data"} | variables)
        return runpy.run_path(CHECKOUT / "config" / "settings.py")

    return read


def test_a_value_that_starts_with_a_dollar_is_taken_as_it_is(settings_from, tmp_path):
    read = settings_from(TENFOOT_SECRET_KEY="$ecret", TENFOOT_DATA_DIR="$data", TENFOOT_BACKUP_DIR="$kept")

    assert read["SECRET_KEY"] == "$ecret"
    assert (read["DATA_DIR"], read["BACKUP_DIR"]) == (tmp_path / "$data", tmp_path / "$kept")


def test_a_sqlite_address_gets_the_settings_of_the_embedded_database(settings_from, tmp_path):
    embedded = settings_from()["DATABASES"]["default"]

    chosen = settings_from(DATABASE_URL="sqlite:///mine.db")["DATABASES"]["default"]

    assert chosen == embedded | {"NAME": tmp_path / "mine.db"}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes")
@pytest.mark.parametrize("is_new", [True, False])
def test_other_users_cannot_read_a_sqlite_database(settings_from, tmp_path, is_new):
    path = tmp_path / "mine.db"
    if not is_new:
        path.touch()
        path.chmod(0o644)

    settings_from(DATABASE_URL=f"sqlite:///{path}")

    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("url", ["sqlite://", "sqlite://:memory:", "sqlite:///:memory:", "sqlite://mine.db"])
def test_a_sqlite_address_that_would_keep_nothing_is_refused(settings_from, url):
    with pytest.raises(SystemExit, match="DATABASE_URL should look like"):
        settings_from(DATABASE_URL=url)
