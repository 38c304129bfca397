"""A throwaway store in memory, with the data of a directory that is only read.

It needs neither the directory's lock nor room on its disk, so a backup works when that is full.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, BinaryIO

import hiredis
from redis import ResponseError

from doubloon.redisclient.connection import is_reachable, replay_commands
from doubloon.runtime.embedded_store.append_only_file import JOURNAL, listed_files, sound_length
from doubloon.runtime.embedded_store.binary import find_store_binary
from doubloon.runtime.embedded_store.data_directory import check_files
from doubloon.runtime.embedded_store.server import socket_url, store_child
from doubloon.runtime.process import StartupError, absolute, unusable
from doubloon.runtime.store_settings import StoreSettings
from doubloon.runtime.supervisor import Supervisor

CHUNK_BYTES = 2**20
# Linux keeps it in memory. None stands for the usual temporary directory.
SOCKET_PLACES = ("/dev/shm", None, "/tmp")


def can_copy(data_dir: Path) -> bool:
    """Files that another server wrote may begin with a snapshot, which only a store can load."""
    with suppress(OSError, IndexError):
        return listed_files(absolute(data_dir) / JOURNAL)[0].path.suffix != ".rdb"
    return True


def start_copy(settings: StoreSettings, resources: ExitStack) -> str:
    """Gives its URL. It runs until `resources` closes."""
    directory = absolute(settings.data_dir)
    try:
        check_files(directory)
        with ExitStack() as opened:
            # All at once, as a running store deletes them after a rewrite.
            paths = [it.path for it in listed_files(directory / JOURNAL)]
            files = [opened.enter_context(it.open("rb")) for it in paths]
            lengths = [*(it.stat().st_size for it in paths[:-1]), sound_length(paths[-1])]
            url = _start_empty(settings, resources)
            for file, length in zip(files, lengths, strict=True):
                _load(url, file, length)
    except OSError as error:
        raise unusable(f"the data directory {directory}", error) from None
    return url


def _start_empty(settings: StoreSettings, resources: ExitStack) -> str:
    place = _socket_directory(resources)
    supervisor = Supervisor()
    resources.callback(supervisor.stop)
    binary, socket = find_store_binary(settings.store_binary), place / "store.sock"
    supervisor.start(store_child(binary, socket, {"dir": place, "logfile": os.devnull}))
    supervisor.wait_until(lambda: is_reachable(socket_url(socket)))
    return socket_url(socket)


def _socket_directory(resources: ExitStack) -> Path:
    for place in SOCKET_PLACES:
        with suppress(OSError):
            made = tempfile.TemporaryDirectory(prefix="doubloon-", dir=place)
            return Path(resources.enter_context(made))
    raise StartupError("cannot make a temporary directory: set TMPDIR to one on another disk")


def _load(url: str, file: BinaryIO, length: int) -> None:
    try:
        replay_commands(url, _commands(file, length))
    except (hiredis.ProtocolError, ResponseError) as error:
        raise StartupError(f"{file.name} is damaged ({error}): restore a backup") from None


def _commands(file: BinaryIO, length: int) -> Iterator[tuple[bytes, ...]]:
    """An append-only file is the commands as a client would send them."""
    reader: Any = hiredis.Reader()
    while chunk := file.read(min(CHUNK_BYTES, length - file.tell())):
        reader.feed(chunk)
        while (command := reader.gets()) is not False:
            if not (command and isinstance(command, list)):
                raise hiredis.ProtocolError("it holds something other than a command")
            yield tuple(command)
    # Unless a running store has cut its tail off meanwhile, a command was still due.
    if file.tell() == length and not _is_between_commands(reader):
        raise hiredis.ProtocolError("a command in it never ends")


def _is_between_commands(reader: Any) -> bool:
    reader.feed(b"+END\r\n")
    return bool(reader.gets() == b"END")
