"""Reading the environment variables. docs/hosting.md lists them."""

import os
import re
import sys

# A slip in one of these would otherwise end in a traceback, or in links that lead nowhere.
SHAPES = {
    "TENFOOT_PORT": (r"\d+", "8000"),
    "TENFOOT_BACKUPS_KEPT": (r"\d+", "14"),
    "TENFOOT_URL": (r"https?://[^/\s]+/*", "https://dice.example.org"),
    "DATABASE_URL": (
        # SQLite needs a file. In memory, each thread would have a database of its own.
        r"(postgres|postgresql|psql|pgsql)://.*|sqlite:///(?!:memory:)[^?].*",
        "postgres://user:password@host/tenfoot or sqlite:////path/to/file",
    ),
    "REDIS_URL": (r"(rediss?|unix)://.*", "redis://host:6379/0"),
}


def variable(name: str) -> str:
    """Empty if it is not set. django-environ would take a value that starts with `$` for another's name."""
    value = os.environ.get(name, "")
    if value and name in SHAPES:
        shape, example = SHAPES[name]
        if not re.fullmatch(shape, value):
            sys.exit(f"{name} should look like {example}")
    return value
