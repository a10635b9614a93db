"""Each kind of file that Tenfoot takes, so that one brought to the wrong page is pointed to the right one."""

import re
from dataclasses import dataclass

from rules.errors import Refused

TELLING_BYTES = 4096
"""A file is told by its start, so that nothing is unpacked or parsed to find out what it is."""

# A zip file gives the name of its first member after 30 bytes.
_ZIP_OF = rb"(?s)\APK\x03\x04.{26}"


@dataclass(frozen=True)
class FileKind:
    what: str
    where: str
    start: bytes


CAMPAIGN = FileKind(
    "a Tenfoot campaign file",
    "Choose Import a campaign, on the home page.",
    _ZIP_OF + rb"manifest\.json",
)
BACKUP = FileKind(
    "a backup of a whole Tenfoot server",
    "The server’s host restores one with the command “tenfoot restore”.",
    _ZIP_OF + rb"(?:tenfoot\.sqlite3|tables/\w+\.copy)",
)
HOUSE_RULES = FileKind(
    "a file of house rules",
    "In a campaign, a GM chooses Bring in a file, on the House rules page.",
    rb"""(?m)^format *= *["']tenfoot-house-rules""",
)
CHARACTERS = FileKind(
    "a file of characters",
    "In a campaign, choose Import characters, on the New character page.",
    b"|".join(
        [
            rb'(?s)"tenfoot-character"|"type": *"character"|"attribs":',
            rb"\APK\x03\x04.{26}(?:\[Content_Types]|_rels/|docProps/|xl/|mimetype[^/]*/vnd\.oasis[a-z.]*sheet)",
            rb"(?i:\b(?:name|character)\b[^\n]{0,80}[,;\t|][ \"]*(?:class|level|lvl|str)\b)",
        ]
    ),
)


def refuse_if_misplaced(content: bytes, wanted: FileKind) -> None:
    """`content` need hold only the first `TELLING_BYTES`. A file of no known kind is left to its reader."""
    start = content[:TELLING_BYTES]
    kinds = (CAMPAIGN, BACKUP, HOUSE_RULES, CHARACTERS)
    found = [kind for kind in kinds if re.search(kind.start, start)]
    if found and wanted not in found:
        raise Refused(f"That is not {wanted.what}. It looks like {found[0].what}. {found[0].where}")
