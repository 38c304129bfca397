"""Writes files that appear whole or not at all, and that at first only their owner can read."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

try:
    import fcntl
except ImportError:  # Windows has none.
    fcntl = None  # type: ignore[assignment]

TEMP_FILE_GLOB = ".doubloon-*.part"


@contextmanager
def atomic_write(path: Path, temp_dir: Path | None = None) -> Iterator[BinaryIO]:
    """Yields a temporary file, which is synced and renamed to `path` when the block ends."""
    descriptor, name = tempfile.mkstemp(".part", ".doubloon-", temp_dir or path.parent)
    try:
        with os.fdopen(descriptor, "wb") as output:
            yield output
            output.flush()
            full_fsync(descriptor)
        Path(name).replace(path)
        fsync_directory(path.parent)
    finally:
        Path(name).unlink(missing_ok=True)


def full_fsync(descriptor: int) -> None:
    """Like os.fsync, but also flushes the drive's own cache on macOS."""
    if command := getattr(fcntl, "F_FULLFSYNC", None):
        try:
            fcntl.fcntl(descriptor, command)
        except OSError as error:
            # Some file systems lack it, such as those on a network.
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):
                raise
        else:
            return
    os.fsync(descriptor)


def fsync_directory(path: Path) -> None:
    # A directory without read permission can be written to, but not opened.
    with suppress(PermissionError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            full_fsync(descriptor)
        finally:
            os.close(descriptor)
