"""A real file system that is small enough to fill."""

import errno
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

MEGABYTES = 128


class NoSmallDisk(Exception):
    pass


@dataclass(frozen=True)
class SmallDisk:
    folder: Path

    @contextmanager
    def full(self, *, but_for: int = 0) -> Iterator[None]:
        ballast = self.folder / "ballast"
        try:
            with ballast.open("wb", buffering=0) as file:
                for _ in range(MEGABYTES + 1):
                    file.write(bytes(2**20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        os.truncate(ballast, ballast.stat().st_size - but_for)
        try:
            yield
        finally:
            ballast.unlink()


@contextmanager
def small_disk() -> Iterator[SmallDisk]:
    if sys.platform != "linux" or not shutil.which("mount"):
        raise NoSmallDisk("It needs Linux's `mount`, for a tmpfs.")
    with TemporaryDirectory(prefix="tenfoot-disk-") as folder:
        command = ["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m", "tenfoot-drill", folder]
        mounting = subprocess.run(command, capture_output=True, text=True)
        if mounting.returncode:
            raise NoSmallDisk(
                f"It needs leave to mount a tmpfs, as root has: {mounting.stderr.splitlines()[0]}"
            )
        try:
            yield SmallDisk(Path(folder))
        finally:
            subprocess.run(["umount", folder], check=True)
