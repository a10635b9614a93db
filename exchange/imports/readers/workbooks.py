"""xlsx, xls and ods. They are opened in a process of their own, by `unpacking`."""

import json
import subprocess
import sys
from pathlib import Path

from exchange.imports.readers import limits
from exchange.imports.readers.readings import Party
from exchange.imports.readers.spreadsheets import NO_HEADER, read_sheet
from exchange.imports.readers.values import quoted
from rules.errors import Refused

PATIENCE_SECONDS = 20
_PACKAGES = Path(__file__).parents[3]


def read_workbook(content: bytes, party: Party) -> Party:
    try:
        unpacked = subprocess.run(
            [sys.executable, "-m", f"{__package__}.unpacking"],
            cwd=_PACKAGES,
            input=content,
            capture_output=True,
            timeout=PATIENCE_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        raise Refused(
            "This is not an xlsx, xls or ods workbook, or it is damaged, "
            f"or it spans more than {limits.MOST_CELLS:,} cells. "
            "Copy the party’s cells, and paste them instead."
        ) from None
    answer = json.loads(unpacked.stdout)
    if "refused" in answer:
        raise Refused(answer["refused"])
    found, sheets = False, answer["sheets"]
    for sheet in sheets:
        rows = ((number, dict(cells)) for number, cells in sheet["rows"])
        if sheet["hidden"]:
            party.left_out.append(f"The hidden sheet {quoted(sheet['name'])}.")
        elif read_sheet(party, rows, sheet["name"] if len(sheets) > 1 else ""):
            found = True
        elif sheet["rows"]:
            party.left_out.append(f"The sheet {quoted(sheet['name'])}, which has no header for characters.")
    if not found:
        raise Refused(NO_HEADER)
    return party
