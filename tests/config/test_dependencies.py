"""The development tools bring packages that a user's installation lacks, and would hide a missing one."""

import os
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, requires

from django.conf import settings
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.exchange.archives.files import STORED_BACKUP

LOAD_EVERYTHING = """
import sys
sys.modules.update({name: None for name in sys.argv[1:] if name not in sys.modules})
import config.server
config.server.configure().load()
import campaigns.live.relay, config.celery, config.urls, django.template
django.template.engines.all()
config.celery.app.connection().transport
"""


def brought_in_by(lines, extras=("",)):
    for needed in map(Requirement, lines):
        if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in extras):
            yield canonicalize_name(needed.name)
            yield from brought_in_by(requires(needed.name) or (), ("", *needed.extras))


def test_the_server_and_a_worker_on_redis_load_with_only_the_declared_packages(tmp_path):
    project = tomllib.loads((settings.ASSETS_DIR / "pyproject.toml").read_text())["project"]
    installed = {project["name"], *brought_in_by(project["dependencies"])}
    others = [
        module
        for module, owners in packages_distributions().items()
        if installed.isdisjoint(map(canonicalize_name, owners))
    ]
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "TENFOOT_DATA_DIR": str(tmp_path),
        "REDIS_URL": f"unix://{tmp_path}/never-opened.sock",
    }

    command = [sys.executable, "-c", LOAD_EVERYTHING, *others]
    ran = subprocess.run(command, cwd=settings.ASSETS_DIR, env=environment, capture_output=True, text=True)

    assert "pytest" in others
    assert ran.returncode == 0, ran.stderr


def test_where_psycopg_cannot_load_sqlite_works_and_postgres_says_what_is_missing(manage_py, tmp_path):
    # psycopg fails as it does with no libpq.
    without = {"PSYCOPG_IMPL": "none", "DATABASE_URL": ""}

    restored = manage_py.run("restore", STORED_BACKUP, **without)
    refused = manage_py.run("serve", **without | {"DATABASE_URL": f"postgres:///tenfoot?host={tmp_path}"})

    assert restored.returncode == 0, restored.stderr
    assert "Install libpq" in refused.stderr
    assert "Traceback" not in refused.stderr
