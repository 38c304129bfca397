"""Keeps a data directory that has held data from opening as empty.

The store itself treats missing files as a first start, and its next rewrite replaces what is left.
docker/start-valkey.sh does the same for Compose.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from doubloon.atomic_files import atomic_write, fsync_directory
from doubloon.runtime.embedded_store.append_only_file import (
    AOF_DIR,
    MANIFEST,
    intact_length,
    listed_files,
)
from doubloon.runtime.process import StartupError
from doubloon.runtime.store_settings import ARCHIVE
from doubloon.store.log.archive import Archive

LOCK = "lock"
LOG = "store.log"
# This file lists the append-only files that are known to hold data.
MARKER = "doubloon-data"
HEAD_BYTES = 2**20
# The first incremental file starts with a command, so that an empty one always means lost data.
INITIAL_FILES = {
    "appendonly.aof.1.base.aof": b"",
    "appendonly.aof.1.incr.aof": b"*2\r\n$6\r\nSELECT\r\n$1\r\n0\r\n",
    MANIFEST: b"file appendonly.aof.1.base.aof seq 1 type b\n"
    b"file appendonly.aof.1.incr.aof seq 1 type i\n",
}


def has_held_data(directory: Path, *, restoring: bool = False) -> bool:
    """Whether there is any trace of an earlier run. Release 1.0 wrote no marker file.

    When `restoring`, an archive does not count: the user may have copied it here first.
    """
    aof_dir, lock = directory / AOF_DIR, directory / LOCK
    return (
        (directory / MARKER).exists()
        or (directory / LOG).exists()
        or (aof_dir.is_dir() and any(aof_dir.iterdir()))
        or (lock.is_file() and lock.read_bytes().startswith(b"unix://"))
        or (not restoring and Archive(directory / ARCHIVE).is_marked())
    )


def create_files(directory: Path) -> None:
    """Creates the initial append-only files, all or none."""
    temporary = directory / f"{AOF_DIR}.new"
    shutil.rmtree(temporary, ignore_errors=True)
    temporary.mkdir(0o700)
    for name, content in INITIAL_FILES.items():
        with atomic_write(temporary / name) as file:
            file.write(content)
    temporary.replace(directory / AOF_DIR)
    fsync_directory(directory)


def check_files(directory: Path) -> None:
    """Raises StartupError if an append-only file is missing or was emptied. Changes nothing."""
    if loss := _find_loss(directory):
        raise StartupError(
            f"the data directory {directory} has held data, but {loss}: put that back from a copy, "
            "or `doubloon import` a backup into a new --data-dir"
        )


def _find_loss(directory: Path) -> str | None:
    aof_dir = directory / AOF_DIR
    if not aof_dir.is_dir():
        return f"{AOF_DIR} is missing"
    if not (aof_dir / MANIFEST).exists():
        return f"{AOF_DIR}/{MANIFEST} is missing"
    files = listed_files(aof_dir)
    # Until the first rewrite, the base is empty and the data begin in the file after it.
    nonempty = [it.path for it in files if not (it.is_base and it.sequence == 1)][:1]
    if not nonempty or files[-1].is_base:
        return f"{AOF_DIR}/{MANIFEST} is empty or cut short"
    with suppress(FileNotFoundError):
        nonempty += [aof_dir / os.fsdecode(it) for it in (directory / MARKER).read_bytes().split()]
    for path, _, is_base in files:
        if not path.is_file():
            return f"{AOF_DIR}/{path.name} is missing"
        if path in nonempty and not (path.stat().st_size if is_base else intact_length(path)):
            return f"{AOF_DIR}/{path.name} is empty or unreadable"
    return None


def update_marker(directory: Path) -> None:
    """Records which files hold data. This is best effort, as the disk may be full."""
    with suppress(OSError):
        files = listed_files(directory / AOF_DIR)
        known = set()
        with suppress(FileNotFoundError):
            known = set((directory / MARKER).read_bytes().split())
        # A name stays while the manifest lists it, even if its file has just been emptied.
        names = [(os.fsencode(it.path.name), it.path) for it in files]
        lines = [name + b"\n" for name, path in names if name in known or _has_commit(path)]
        if files:
            with atomic_write(directory / MARKER) as marker:
                marker.writelines(lines)


def _has_commit(path: Path) -> bool:
    """Whether the file has an EXEC. The store empties a file with only an unfinished MULTI."""
    with path.open("rb") as file:
        return b"\nEXEC\r\n" in file.read(HEAD_BYTES).upper()
