"""Finds the embedded store's append-only files, and repairs a torn write at the end of the last.

The store itself drops a last command that is merely cut short. A power cut can also leave zeros or
garbage there, and then the store refuses to start. No write in that tail was acknowledged.
"""

import logging
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doubloon.atomic_files import atomic_write, full_fsync

AOF_DIR = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"
TAIL_BYTES = 2**16

_MANIFEST_LINE = re.compile(rb"^file (\S+) seq (\d+) type ([bi])\b", re.MULTILINE)
_COMMAND = re.compile(rb"\*([1-9]\d{0,8})\r\n")
_ARGUMENT = re.compile(rb"\$(\d{1,10})\r\n")

logger = logging.getLogger(__name__)


class AppendOnlyFile(NamedTuple):
    path: Path
    sequence: int
    is_base: bool


def listed_files(aof_dir: Path) -> list[AppendOnlyFile]:
    """Returns the files that the manifest lists, in the order in which they are loaded."""
    listed = _MANIFEST_LINE.findall((aof_dir / MANIFEST).read_bytes())
    return [
        AppendOnlyFile(aof_dir / os.fsdecode(name), int(sequence), kind == b"b")
        for name, sequence, kind in listed
    ]


def truncate_torn_tail(aof_dir: Path) -> None:
    """Cuts off what follows the last whole command. Earlier damage is for the store to refuse."""
    path = listed_files(aof_dir)[-1].path
    intact = intact_length(path)
    if not (torn := path.stat().st_size - intact):
        return
    with path.open("r+b") as file:
        file.seek(intact)
        # Keeping a copy is best effort, as a full disk is one cause of a torn write.
        with suppress(OSError), atomic_write(aof_dir.parent / "torn-tail") as copy:
            shutil.copyfileobj(file, copy)
        file.truncate(intact)
        full_fsync(file.fileno())
    logger.warning("cut %d bytes of a torn write from the end of %s", torn, path)


def intact_length(path: Path) -> int:
    """Returns the offset at which the file's last whole command ends."""
    # With mmap, we would get SIGBUS if a running store truncated the file meanwhile.
    with path.open("rb") as file:
        size, window = file.seek(0, os.SEEK_END), TAIL_BYTES
        while True:
            start = file.seek(max(0, size - window))
            if end := _end_of_last_command(file.read(size - start)):
                return start + end
            if not start:
                return 0
            window *= 4


def _end_of_last_command(content: bytes) -> int:
    start = len(content)
    while (start := content.rfind(b"*", 0, start)) >= 0:
        if end := _end_of_command(content, start):
            return end
    return 0


def _end_of_command(content: bytes, start: int) -> int | None:
    command = _COMMAND.match(content, start)
    if not command:
        return None
    offset = command.end()
    for _ in range(int(command[1])):
        argument = _ARGUMENT.match(content, offset)
        if not argument:
            return None
        offset = argument.end() + int(argument[1]) + 2
        if content[offset - 2 : offset] != b"\r\n":
            return None
    return offset
