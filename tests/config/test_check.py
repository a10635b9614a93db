"""The runner behind `make test` must never call a partial run complete."""

import os
import re
import tomllib
from pathlib import Path

from tests.config.installed import CHECKOUT
from tools import check
from tools.programs import Programs

WITHOUT_REDIS = Programs(
    postgres=Path("postgres"),
    redis=None,
    chromium=Path("chromium"),
    nginx=Path("nginx"),
    pgbouncer=Path("pgbouncer"),
    npm=Path("npm"),
    firefox=Path("firefox"),
    geckodriver=Path("geckodriver"),
    webkit_driver=Path("WebKitWebDriver"),
    xvfb=Path("Xvfb"),
)


def test_what_is_left_out_is_named_with_how_to_add_it(capsys):
    assert check.report([("mypy", True)], WITHOUT_REDIS.left_out(), everything=False)
    [line] = re.findall("LEFT OUT.*", capsys.readouterr().out)
    assert "apt install redis-server" in line


def test_leaving_something_out_fails_a_run_of_everything():
    assert not check.report([("mypy", True)], WITHOUT_REDIS.left_out(), everything=True)


def test_one_failed_check_fails_the_run():
    assert not check.report([("ruff", False), ("mypy", True)], [], everything=False)


def test_a_developers_own_settings_do_not_reach_the_tests(monkeypatch):
    own = dict.fromkeys(["DATABASE_URL", "REDIS_URL", "TENFOOT_DATA_DIR", "PGHOST"], "mine")
    monkeypatch.setattr(os, "environ", own | {"PATH": "kept"})
    check.forget_own_settings()
    assert os.environ == {"PATH": "kept"}


def test_every_dependency_is_pinned_to_a_version_and_no_address():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["dev"]
    pins = [line for line in (CHECKOUT / "constraints.txt").read_text().splitlines() if line[:1] != "#"]
    assert [pin for pin in pins if not re.fullmatch(r"[\w.-]+==[\w.]+", pin)] == []
    assert {package(line) for line in wanted} <= {package(pin) for pin in pins}


def package(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")
