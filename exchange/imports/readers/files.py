"""Telling what a file is by its content, since its name may be wrong."""

import json
import re
from contextlib import suppress

from campaigns import file_kinds
from exchange.imports.readers import foundry, limits, roll20
from exchange.imports.readers.delimited import read_text
from exchange.imports.readers.documents import Node
from exchange.imports.readers.readings import Party, Reading
from rules.errors import Refused

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "an archive",
}
# A short file from Excel on Windows, with Íñigo or “Thieves’ tools” in it, is often taken for one of these.
_TOO_RARE = ["big5", "mac-latin2", "mac-cyrillic", "mac-greek", "mac-iceland", "mac-turkish"]
_WHAT_IS_READ = "Tenfoot reads Foundry VTT and Roll20 exports, spreadsheets, and its own character files."


def read(content: bytes, party: Party | None = None) -> Party:
    """Give it an empty `party` with lower limits, and it stops as soon as it is past them."""
    party = party or Party()
    file_kinds.refuse_if_misplaced(content, file_kinds.CHARACTERS)
    if len(content) > limits.LARGEST_FILE:
        raise Refused(f"The file is larger than {limits.LARGEST_FILE // limits.MEGABYTE} MB.")
    for start, what in _OTHER_FILES.items():
        if content.startswith(start):
            raise Refused(f"This is {what}. {_WHAT_IS_READ}")
    if content.startswith(_WORKBOOKS):
        from exchange.imports.readers.workbooks import read_workbook

        return _with_someone(read_workbook(content, party))
    text, encoding = _decoded(content)
    read_pasted(text, party)
    if encoding.casefold() not in ("ascii", "utf-8", "utf-8-sig"):
        party.warnings.append(
            f"This file is not in UTF-8, and was read as {encoding}. If a name looks wrong, save it as UTF-8 "
            "and choose it again. In Excel, that is Save As, and then CSV UTF-8."
        )
    return party


def _decoded(content: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardet  # Here, so that an idle server does not hold it.

    encoding = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        exclude_encodings=_TOO_RARE,
        max_bytes=limits.LARGEST_FILE,
    )["encoding"]
    if encoding:
        with suppress(UnicodeDecodeError):
            return content.decode(encoding), encoding
    raise Refused("This is not text, or it is cut short. Save it again, as UTF-8.")


def read_pasted(text: str, party: Party | None = None) -> Party:
    party = party or Party()
    text = text.lstrip("\ufeff")
    if text.startswith("```"):  # As copied from a chat.
        text = text.partition("\n")[2].rstrip().removesuffix("```")
    if not text.strip():
        raise Refused("There is nothing in it.")
    is_json = re.match(r'(?://.*\n)?\s*(?:\{\s*["}]|\[\s*["\[{\]])|\s*\{\s*$', text)
    return _with_someone(_read_json(text, party) if is_json else read_text(text, party))


def _with_someone(party: Party) -> Party:
    if not party.characters:
        raise Refused("There are no characters in it.")
    return party


def _read_json(text: str, party: Party) -> Party:
    limits.at_most(limits.MOST_TAGS_IN_A_FILE, len(re.findall(r"(?i)<|\\u003c|%3c", text)), "HTML tags")
    try:
        document = Node(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refused(f"The JSON is damaged or cut short, at {where}. Export it again.") from None
    except RecursionError:
        raise Refused("The JSON is nested too deeply.") from None
    except ValueError:
        raise Refused("The JSON holds a number that is far too long.") from None
    for each in document.each("characters") if isinstance(document.held, list) else [document]:
        party.add(_read_document(each))
    return party


def _read_document(document: Node) -> Reading:
    if str(document["format"].held).startswith("tenfoot"):
        # Here, because it needs every ruleset, which takes a while.
        from exchange.imports.readers.own_files import read_own

        return read_own(document)
    if roll20.is_export(document):
        return roll20.read_export(document)
    if foundry.is_actor(document):
        return foundry.read_actor(document)
    raise Refused(f"This JSON is not a character that Tenfoot knows. {_WHAT_IS_READ}")
