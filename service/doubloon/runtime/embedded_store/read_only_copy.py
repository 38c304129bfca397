"""Loads a data directory into a temporary in-memory store, without changing the directory.

It needs neither the directory's lock nor room on its disk, so a backup works when that is full.
"""

import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import hiredis
from redis import ResponseError

from doubloon.redisclient.connection import is_reachable, replay_commands
from doubloon.runtime.embedded_store.append_only_file import AOF_DIR, intact_length, listed_files
from doubloon.runtime.embedded_store.binary import find_store_binary
from doubloon.runtime.embedded_store.data_directory import check_files
from doubloon.runtime.embedded_store.server import socket_url, store_child
from doubloon.runtime.process import StartupError, absolute, directory_error
from doubloon.runtime.store_settings import StoreSettings
from doubloon.runtime.supervisor import Supervisor

CHUNK_BYTES = 2**20
# Linux keeps /dev/shm in memory. None stands for the usual temporary directory.
SOCKET_DIRECTORIES = ("/dev/shm", None, "/tmp")


def can_copy(data_dir: Path) -> bool:
    """False if the base file is an RDB snapshot, which cannot be replayed as commands."""
    with suppress(OSError, IndexError):
        return listed_files(absolute(data_dir) / AOF_DIR)[0].path.suffix != ".rdb"
    return True


def start_copy(settings: StoreSettings, resources: ExitStack) -> str:
    """Returns the URL of the copy, which runs until `resources` closes."""
    directory = absolute(settings.data_dir)
    try:
        check_files(directory)
        with ExitStack() as opened:
            # Opens all the files first, as a running store deletes them after a rewrite.
            paths = [it.path for it in listed_files(directory / AOF_DIR)]
            files = [opened.enter_context(it.open("rb")) for it in paths]
            lengths = [*(it.stat().st_size for it in paths[:-1]), intact_length(paths[-1])]
            url = _start_empty(settings, resources)
            for file, length in zip(files, lengths, strict=True):
                _load(url, file, length)
    except OSError as error:
        raise directory_error(f"the data directory {directory}", error) from None
    return url


def _start_empty(settings: StoreSettings, resources: ExitStack) -> str:
    directory = _socket_directory(resources)
    supervisor = Supervisor()
    resources.callback(supervisor.stop)
    binary, socket = find_store_binary(settings.store_binary), directory / "store.sock"
    store = store_child(binary, socket, {"dir": directory, "logfile": os.devnull})
    # It has nothing to save, and would take a tenth of a second to notice SIGTERM.
    supervisor.start(replace(store, stop_signal=signal.SIGKILL))
    supervisor.wait_until(lambda: is_reachable(socket_url(socket)))
    return socket_url(socket)


def _socket_directory(resources: ExitStack) -> Path:
    for parent in SOCKET_DIRECTORIES:
        with suppress(OSError):
            made = tempfile.TemporaryDirectory(prefix="doubloon-", dir=parent)
            return Path(resources.enter_context(made))
    raise StartupError("cannot make a temporary directory: set TMPDIR to one on another disk")


def _load(url: str, file: BinaryIO, length: int) -> None:
    try:
        replay_commands(url, _commands(file, length))
    except (hiredis.ProtocolError, ResponseError) as error:
        raise StartupError(f"{file.name} is damaged ({error}): restore a backup") from None


def _commands(file: BinaryIO, length: int) -> Iterator[tuple[bytes, ...]]:
    """Parses an append-only file, which holds commands as a client would send them."""
    reader: Any = hiredis.Reader()
    while chunk := file.read(min(CHUNK_BYTES, length - file.tell())):
        reader.feed(chunk)
        while (command := reader.gets()) is not False:
            if not (command and isinstance(command, list)):
                raise hiredis.ProtocolError("it holds something other than a command")
            yield tuple(command)
    # An unfinished last command is damage, unless a running store truncated the file meanwhile.
    if file.tell() == length and not _is_between_commands(reader):
        raise hiredis.ProtocolError("a command in it never ends")


def _is_between_commands(reader: Any) -> bool:
    reader.feed(b"+END\r\n")
    return bool(reader.gets() == b"END")
