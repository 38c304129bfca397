"""Files that appear whole or not at all, and that only their owner can read."""

import errno
import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# gzip's own default. Python's takes three times as long.
GZIP_LEVEL = 6
UNFINISHED = ".doubloon-*.part"


@contextmanager
def replacing(path: Path, workplace: Path | None = None) -> Iterator[BinaryIO]:
    """The file is on disk under its name once the block ends. It is written in `workplace`."""
    descriptor, name = tempfile.mkstemp(".part", ".doubloon-", workplace or path.parent)
    try:
        with os.fdopen(descriptor, "wb") as output:
            yield output
            output.flush()
            sync(descriptor)
        Path(name).replace(path)
        sync_directory(path.parent)
    finally:
        Path(name).unlink(missing_ok=True)


def sync(descriptor: int) -> None:
    """On macOS, fsync leaves the data in the drive's own cache."""
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        try:
            fcntl.fcntl(descriptor, full_sync)
        except OSError as error:
            # Some file systems lack it, such as those on a network.
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):
                raise
        else:
            return
    os.fsync(descriptor)


def sync_directory(path: Path) -> None:
    # A drop box may be written but not opened.
    with suppress(PermissionError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
