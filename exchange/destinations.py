"""Where a command writes its file."""

import os
from pathlib import Path

from rules.errors import Refused


def destination(typed: str, usual_name: str) -> Path:
    """The file that was typed, or one of the usual name in the folder that was typed."""
    path = Path(typed)
    if path.is_dir():
        return path / usual_name
    # Path drops a last slash, and would make a file called `stick` of `stick/`.
    if os.path.split(typed)[1] in ("", os.curdir):
        raise Refused(f"There is no folder {typed} to write in. Make it, or plug in its disk.")
    return path
