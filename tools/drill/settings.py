"""The real settings, with Discord on loopback and less waiting."""

import os

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

DISCORD_API = os.environ["MOCK_DISCORD"]
JOBS_LEASE_SECONDS = 5
# The drill fetches no static file, and compressing them is most of a start.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}

BROKEN_GUARDS = os.environ["DRILL_BROKEN_GUARDS"].split()
if BROKEN_GUARDS:
    MIDDLEWARE = [*MIDDLEWARE, "tools.drill.sabotage.middleware"]
