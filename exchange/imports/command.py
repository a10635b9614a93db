"""`tenfoot import FILE --preview`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from exchange.imports.readers.files import read
from exchange.imports.readers.limits import LARGEST_FILE
from rules.errors import Refused


def preview(paths: Sequence[str]) -> int:
    """Returns the exit status. Nothing reaches standard output unless every file could be read."""
    characters = []
    for path in paths:
        try:
            with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
                party = read(file.read(LARGEST_FILE + 1))
        except (OSError, Refused) as error:
            print(f"{path}: {error.strerror if isinstance(error, OSError) else error}", file=sys.stderr)
            return 1
        characters += [reading.as_json() for reading in party.characters]
        for warning in party.warnings:
            print(f"{path}: {warning}", file=sys.stderr)
        for part in party.left_out:
            print(f"{path}: left out: {part}", file=sys.stderr)
    sys.stdout.buffer.write(f"{json.dumps(characters, indent=1, ensure_ascii=False)}\n".encode())
    return 0
