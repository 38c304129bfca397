"""Keeps a data directory that has held data from opening as empty.

The store itself takes missing files for a first start, and its next rewrite replaces what is left.
docker/start-valkey.sh does the same for Compose.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from doubloon.runtime.embedded_store.append_only_file import (
    JOURNAL,
    MANIFEST,
    listed_files,
    sound_length,
)
from doubloon.runtime.process import StartupError
from doubloon.runtime.store_settings import ARCHIVE
from doubloon.store.files import replacing, sync_directory
from doubloon.store.log.archive import Archive

LOCK = "lock"
LOG = "store.log"
# It names the append-only files that are known to hold data.
MARKER = "doubloon-data"
HEAD_BYTES = 2**20
# With a command in them from the start, empty files always mean a loss.
FIRST_FILES = {
    "appendonly.aof.1.base.aof": b"",
    "appendonly.aof.1.incr.aof": b"*2\r\n$6\r\nSELECT\r\n$1\r\n0\r\n",
    MANIFEST: b"file appendonly.aof.1.base.aof seq 1 type b\n"
    b"file appendonly.aof.1.incr.aof seq 1 type i\n",
}


def has_held_data(directory: Path, *, restoring: bool = False) -> bool:
    """Release 1.0 left no marker, but other traces. A restore may begin with an archive."""
    journal, lock = directory / JOURNAL, directory / LOCK
    return (
        (directory / MARKER).exists()
        or (directory / LOG).exists()
        or (journal.is_dir() and any(journal.iterdir()))
        or (lock.is_file() and lock.read_bytes().startswith(b"unix://"))
        or (not restoring and Archive(directory / ARCHIVE).is_marked())
    )


def create_files(directory: Path) -> None:
    """All of them or none."""
    draft = directory / f"{JOURNAL}.new"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(0o700)
    for name, content in FIRST_FILES.items():
        with replacing(draft / name) as file:
            file.write(content)
    draft.replace(directory / JOURNAL)
    sync_directory(directory)


def check_files(directory: Path) -> None:
    """Changes nothing."""
    if loss := _loss(directory):
        raise StartupError(
            f"the data directory {directory} has held data, but {loss}: put that back from a copy, "
            "or `doubloon import` a backup into a new --data-dir"
        )


def _loss(directory: Path) -> str | None:
    journal = directory / JOURNAL
    if not journal.is_dir():
        return f"{JOURNAL} is missing"
    if not (journal / MANIFEST).exists():
        return f"{JOURNAL}/{MANIFEST} is missing"
    files = listed_files(journal)
    # Until the first rewrite, the base is empty and the data begin in the file after it.
    filled = [it.path for it in files if not (it.is_base and it.sequence == 1)][:1]
    if not filled or files[-1].is_base:
        return f"{JOURNAL}/{MANIFEST} is empty or cut short"
    with suppress(FileNotFoundError):
        filled += [journal / os.fsdecode(it) for it in (directory / MARKER).read_bytes().split()]
    for path, _, is_base in files:
        if not path.is_file():
            return f"{JOURNAL}/{path.name} is missing"
        if path in filled and not (path.stat().st_size if is_base else sound_length(path)):
            return f"{JOURNAL}/{path.name} is empty or unreadable"
    return None


def update_marker(directory: Path) -> None:
    """Best effort, as the disk may be full."""
    with suppress(OSError):
        files = listed_files(directory / JOURNAL)
        known = set()
        with suppress(FileNotFoundError):
            known = set((directory / MARKER).read_bytes().split())
        # A name stays for as long as it is listed, even if its file has just been emptied.
        names = [(os.fsencode(it.path.name), it.path) for it in files]
        lines = [name + b"\n" for name, path in names if name in known or _has_commit(path)]
        if files:
            with replacing(directory / MARKER) as marker:
                marker.writelines(lines)


def _has_commit(path: Path) -> bool:
    """The store empties a file that has only the start of a transaction."""
    with path.open("rb") as file:
        return b"\nEXEC\r\n" in file.read(HEAD_BYTES).upper()
