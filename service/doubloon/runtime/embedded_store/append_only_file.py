"""Finds the embedded store's append-only files, and mends the end of the last.

The store itself drops a last command that is merely cut short. A power cut can also leave zeros or
rubbish there, and then it refuses to start. Nothing in that place was ever acknowledged.
"""

import logging
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doubloon.store.files import replacing, sync

JOURNAL = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"
TAIL_BYTES = 2**16

_LISTED = re.compile(rb"^file (\S+) seq (\d+) type ([bi])\b", re.MULTILINE)
_COMMAND = re.compile(rb"\*([1-9]\d{0,8})\r\n")
_WORD = re.compile(rb"\$(\d{1,10})\r\n")

logger = logging.getLogger(__name__)


class AppendOnlyFile(NamedTuple):
    path: Path
    sequence: int
    is_base: bool


def listed_files(journal: Path) -> list[AppendOnlyFile]:
    """In the order in which they are loaded."""
    listed = _LISTED.findall((journal / MANIFEST).read_bytes())
    return [
        AppendOnlyFile(journal / os.fsdecode(name), int(sequence), kind == b"b")
        for name, sequence, kind in listed
    ]


def cut_torn_tail(journal: Path) -> None:
    """Damage that whole commands follow is no torn tail, and is left for the store to refuse."""
    path = listed_files(journal)[-1].path
    sound = sound_length(path)
    if not (torn := path.stat().st_size - sound):
        return
    with path.open("r+b") as file:
        file.seek(sound)
        # The disk may be full, which is one way to a torn tail.
        with suppress(OSError), replacing(journal.parent / "torn-tail") as copy:
            shutil.copyfileobj(file, copy)
        file.truncate(sound)
        sync(file.fileno())
    logger.warning("cut %d bytes of a torn write from the end of %s", torn, path)


def sound_length(path: Path) -> int:
    """Up to the end of its last whole command."""
    # Not by mmap, which would kill us if a running store cut the file meanwhile.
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
    place = command.end()
    for _ in range(int(command[1])):
        word = _WORD.match(content, place)
        if not word:
            return None
        place = word.end() + int(word[1]) + 2
        if content[place - 2 : place] != b"\r\n":
            return None
    return place
