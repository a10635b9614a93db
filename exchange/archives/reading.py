"""Opening a file that nobody vouches for, within limits."""

import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, FileIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import ValidationError
from pydantic_core import from_json

from campaigns import file_kinds
from exchange.archives import format
from exchange.archives.format import Damaged, Manifest, in_megabytes
from exchange.archives.tables import TABLES, Table
from rules.errors import Refused, explain

NOT_OURS = f"That is not a Tenfoot campaign file. One ends in {format.SUFFIX}, and is a GM’s download."
TOO_LARGE = f"That file is larger than the limit of {in_megabytes(format.LARGEST_FILE)}."

_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class _Sipped(BufferedReader):
    """zipfile reads the whole list of contents at once, however long the file says that it is."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > 2 * format.LONGEST_LINE:
            raise BadZipFile("it lists too many files")
        return super().read(size)


@contextmanager
def opened(path: Path) -> Iterator["Archive"]:
    if path.stat().st_size > format.LARGEST_FILE:
        raise Refused(TOO_LARGE)
    with _Sipped(FileIO(path)) as stream:
        file_kinds.refuse_if_misplaced(stream.read(file_kinds.TELLING_BYTES), file_kinds.CAMPAIGN)
        try:
            file = ZipFile(stream)
        except _ZIP_FAULTS:
            if stream.seek(0) == 0 and stream.read(2) == b"PK":
                raise Refused("That file is cut short or damaged. Download it again.") from None
            raise Refused(NOT_OURS) from None
        with file:
            yield Archive(file)


class Archive:
    def __init__(self, file: ZipFile) -> None:
        self._file = file
        self.manifest = self._manifest()
        # zipfile gives no more of an entry than its stated size.
        if sum(entry.file_size for entry in file.infolist()) > format.LARGEST_UNPACKED:
            raise Refused(
                f"That file unpacks to more than the limit of {in_megabytes(format.LARGEST_UNPACKED)}."
            )
        if unknown := self.manifest.rows.keys() - {table.name for table in TABLES}:
            raise Damaged(format.MANIFEST, f"this Tenfoot has no table “{min(unknown)}”.")
        for table in TABLES:
            if self.count(table) > table.most:
                raise Refused(f"That file has more rows in {table.file} than the limit of {table.most:,}.")

    def count(self, table: Table) -> int:
        return self.manifest.rows.get(table.name, 0)

    def rows(self, table: Table) -> Iterator[tuple[Any, int]]:
        """Each with its size in bytes."""
        count, number = self.count(table), 0
        is_absent = table.file not in self._file.namelist()
        for number, line in enumerate(() if is_absent else self._lines(table.file), 1):
            if number > count:
                break
            yield _parsed(line, f"{table.file}, line {number:,}"), len(line)
        if number != count:
            raise Damaged(table.file, f"the manifest says that it has {count:,} rows, and it does not.")

    def _manifest(self) -> Manifest:
        if format.MANIFEST not in self._file.namelist():
            raise Refused(NOT_OURS)
        text = b""
        for line in self._lines(format.MANIFEST):
            text += line
            if len(text) > 10_000:
                raise Refused(NOT_OURS)
        given = _parsed(text, format.MANIFEST)
        if not isinstance(given, dict) or given.get("format") != format.FORMAT:
            raise Refused(NOT_OURS)
        if given.get("version") != format.VERSION:
            raise Refused(
                f"That file is in version {str(given.get('version'))[:20]} of the format, and this Tenfoot "
                f"reads version {format.VERSION}. Upgrade Tenfoot, and import it again."
            )
        try:
            return Manifest.model_validate(given)
        except ValidationError as error:
            raise Damaged(format.MANIFEST, explain(error)) from error

    def _lines(self, name: str) -> Iterator[bytes]:
        # zipfile would unpack the other methods without any bound.
        if self._file.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Damaged(name, "it is not compressed in the usual way, with Deflate.")
        try:
            with self._file.open(name) as entry:
                lines = BufferedReader(entry)  # type: ignore[type-var]
                while line := lines.readline(format.LONGEST_LINE + 1):
                    if len(line) > format.LONGEST_LINE:
                        raise Damaged(name, f"a line is longer than {in_megabytes(format.LONGEST_LINE)}.")
                    yield line
        except _ZIP_FAULTS as error:
            raise Damaged(name, "it cannot be unpacked. Download it again.") from error


def _parsed(text: bytes, where: str) -> Any:
    try:
        value = from_json(text, allow_inf_nan=False)
        _require_storable([value], format.DEEPEST)
    except ValueError as error:
        raise Damaged(where, f"{error}.") from error
    return value


def _require_storable(values: Any, depth: int) -> None:
    if depth < 0:
        raise ValueError(f"it is nested more than {format.DEEPEST} deep")
    for value in values:
        kind = type(value)
        if kind is dict:
            _require_storable([*value, *value.values()], depth - 1)
        elif kind is list:
            _require_storable(value, depth - 1)
        elif kind is str and "\0" in value:
            raise ValueError("text holds a null character")
        elif kind is float and not math.isfinite(value):
            raise ValueError("a number is too large")
