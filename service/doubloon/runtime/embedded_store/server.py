"""Runs Valkey or Redis as a child process on a private socket, with every write on disk."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from doubloon.redisclient.connection import is_reachable
from doubloon.runtime.embedded_store.append_only_file import AOF_DIR, truncate_torn_tail
from doubloon.runtime.embedded_store.binary import find_store_binary
from doubloon.runtime.embedded_store.data_directory import (
    LOCK,
    LOG,
    MARKER,
    check_files,
    create_files,
    has_held_data,
    update_marker,
)
from doubloon.runtime.embedded_store.memory import default_store_memory
from doubloon.runtime.process import StartupError, absolute, directory_error
from doubloon.runtime.store_settings import ARCHIVE, StoreSettings
from doubloon.runtime.supervisor import Child, Supervisor
from doubloon.store.operations.durability import DURABLE_SETTINGS

# The longest path of a Unix socket that every system accepts.
MAX_SOCKET_PATH = 103
# After a kill -9, the last run's children take a moment to let go of its port and directory.
RELEASE_SECONDS = 1
FULL_DISK_BYTES = 64 * 1024
LOG_TAIL_BYTES = 4096
OUR_FILES = {AOF_DIR, LOCK, LOG, MARKER, ARCHIVE, "store.sock", "torn-tail"}


class EmbeddedStore:
    """The server of one data directory, which it keeps locked until `resources` closes."""

    def __init__(
        self, settings: StoreSettings, resources: ExitStack, *, restoring: bool = False
    ) -> None:
        if settings.wait_replicas:
            raise StartupError("the embedded store has no replicas: leave out --wait-replicas")
        self._directory = absolute(settings.data_dir)
        megabytes = settings.store_memory_mb
        self._memory = default_store_memory() if megabytes is None else megabytes * 2**20
        self._lock = _lock(self._directory, resources)
        self._binary = find_store_binary(settings.store_binary)
        self._log = self._directory / LOG
        self._socket = self._directory / "store.sock"
        if len(os.fsencode(self._socket)) > MAX_SOCKET_PATH:
            elsewhere = resources.enter_context(tempfile.TemporaryDirectory(prefix="doubloon-"))
            self._socket = Path(elsewhere) / "store.sock"
        self.url = socket_url(self._socket)
        try:
            if not has_held_data(self._directory, restoring=restoring):
                create_files(self._directory)
            check_files(self._directory)
            # The files hold live matches' secrets, and a copy may have lost its permissions.
            (self._directory / AOF_DIR).chmod(0o700)
            # Overwrites the last URL in place, which needs no new space on a full disk.
            os.ftruncate(self._lock, os.pwrite(self._lock, self.url.encode(), 0))
        except OSError as error:
            raise directory_error(f"the data directory {self._directory}", error) from None
        resources.callback(update_marker, self._directory)

    def start(self, supervisor: Supervisor) -> None:
        settings = {
            **DURABLE_SETTINGS,
            "dir": self._directory,
            "logfile": self._log,
            "maxmemory": self._memory,
            # Plain commands load in any version of either server; snapshots do not.
            "aof-use-rdb-preamble": "no",
        }
        supervisor.start(
            replace(
                store_child(self._binary, self._socket, settings),
                # The server inherits our lock, so that even as an orphan it keeps a second one out.
                descriptors=[self._lock],
                prepare=self._prepare_files,
                exit_reason=self._exit_reason,
            )
        )
        supervisor.wait_until(lambda: is_reachable(self.url))

    def _prepare_files(self) -> None:
        check_files(self._directory)
        truncate_torn_tail(self._directory / AOF_DIR)
        update_marker(self._directory)

    def _exit_reason(self) -> str:
        if _is_full(self._directory):
            return f": the disk of {self._directory} is full"
        lines: list[str] = []
        with suppress(OSError), self._log.open("rb") as log:
            log.seek(max(0, self._log.stat().st_size - LOG_TAIL_BYTES))
            lines = log.read().decode(errors="replace").splitlines()
        return f": {lines[-1].partition(' # ')[2] or lines[-1]} (see {self._log})" if lines else ""


def store_child(binary: str, socket: Path, settings: Mapping[str, object]) -> Child:
    """Describes a server that listens on a private socket and takes no snapshots."""
    settings = {"port": 0, "unixsocket": socket, "unixsocketperm": 700, "save": "", **settings}
    options = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
    # Some versions exit if the locale that they inherit is not installed.
    return Child("store", [binary, *options], environment={"LC_ALL": "C"}, umask=0o077)


def socket_url(socket: Path) -> str:
    return f"unix://{quote(str(socket))}"


def url_if_running(data_dir: Path) -> str | None:
    """Returns the URL that the lock's holder wrote into the lock file, if that store answers."""
    with suppress(OSError), (absolute(data_dir) / LOCK).open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            url = lock.read()
            return url if url and is_reachable(url) else None
    return None


def holds_data(data_dir: Path) -> bool:
    try:
        return has_held_data(absolute(data_dir))
    except OSError as error:
        raise directory_error(f"the data directory {data_dir}", error) from None


def _is_full(directory: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(directory).free < FULL_DISK_BYTES
    return False


def _lock(directory: Path, resources: ExitStack) -> int:
    deadline = time.monotonic() + RELEASE_SECONDS
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = os.open(directory / LOCK, os.O_RDWR | os.O_CREAT, 0o600)
        resources.callback(os.close, lock)
        os.fchmod(lock, 0o600)
        # A directory that holds other things too, such as a home, keeps its permissions.
        if {path.name for path in directory.iterdir()} <= OUR_FILES:
            with suppress(PermissionError):
                directory.chmod(0o700)
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return lock
            except BlockingIOError:
                if time.monotonic() > deadline:
                    full = ", whose disk is full" if _is_full(directory) else ""
                    advice = "make room" if full else "stop that one"
                    raise StartupError(
                        f"the data directory {directory} is in use by another Doubloon{full}: "
                        f"{advice}, or choose another with --data-dir"
                    ) from None
                time.sleep(0.05)
    except OSError as error:
        raise directory_error(f"the data directory {directory}", error) from None
