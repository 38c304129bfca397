"""Our own Valkey or Redis: a child process on a private socket, with every write on disk."""

import fcntl
import os
import shutil
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

from doubloon.runtime.journal import cut_torn_tail
from doubloon.runtime.process import StartupError, absolute, unusable
from doubloon.runtime.store_binary import find_store_binary
from doubloon.runtime.store_settings import ARCHIVE, StoreSettings
from doubloon.runtime.supervisor import Child, Supervisor
from doubloon.store.connection import answers
from doubloon.store.fitness import DURABLE

# The shortest limit among the Unixes.
LONGEST_SOCKET_PATH = 103
# After a kill -9, the last run's children take a moment to let go of its port and directory.
RELEASE_SECONDS = 1
FULL_DISK_BYTES = 64 * 1024
LAST_WORDS_BYTES = 4096
JOURNAL = "appendonlydir"
LOCK = "lock"
OUR_FILES = {JOURNAL, LOCK, ARCHIVE, "store.log", "store.sock", "torn-tail"}


class EmbeddedStore:
    """Holds the data directory until `resources` closes."""

    def __init__(self, settings: StoreSettings, resources: ExitStack) -> None:
        if settings.wait_replicas:
            raise StartupError("the embedded store has no replicas: leave out --wait-replicas")
        self._directory = absolute(settings.data_dir)
        self._memory_mb = settings.store_memory_mb
        self._lock = _lock(self._directory, resources)
        self._binary = find_store_binary(settings.store_binary)
        self._log = self._directory / "store.log"
        self._socket = self._directory / "store.sock"
        if len(os.fsencode(self._socket)) > LONGEST_SOCKET_PATH:
            elsewhere = resources.enter_context(tempfile.TemporaryDirectory(prefix="doubloon-"))
            self._socket = Path(elsewhere) / "store.sock"
        self.url = f"unix://{quote(str(self._socket))}"
        try:
            cut_torn_tail(self._directory / JOURNAL)
            os.write(self._lock, self.url.encode())
        except OSError as error:
            raise unusable(f"the data directory {self._directory}", error) from None

    def start(self, supervisor: Supervisor) -> None:
        settings = {
            **DURABLE,
            "dir": self._directory,
            "logfile": self._log,
            "port": 0,
            "unixsocket": self._socket,
            "unixsocketperm": 700,
            "save": "",
            "maxmemory": f"{self._memory_mb}mb",
            # Plain commands load in any version of either server; snapshots do not.
            "aof-use-rdb-preamble": "no",
        }
        options = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        command = [self._binary, *options]
        # The server shares our lock, so that even an orphan keeps a second one off its files.
        supervisor.start(
            Child(
                "store",
                command,
                # Some versions exit if the locale that they inherit is not installed.
                environment={"LC_ALL": "C"},
                descriptors=[self._lock],
                umask=0o077,
                why_dead=self._last_words,
            )
        )
        supervisor.wait_until(lambda: answers(self.url))

    def _last_words(self) -> str:
        if shutil.disk_usage(self._directory).free < FULL_DISK_BYTES:
            return f": the disk of {self._directory} is full"
        lines: list[str] = []
        with suppress(OSError), self._log.open("rb") as log:
            log.seek(max(0, self._log.stat().st_size - LAST_WORDS_BYTES))
            lines = log.read().decode(errors="replace").splitlines()
        return f": {lines[-1].partition(' # ')[2] or lines[-1]} (see {self._log})" if lines else ""


def url_if_running(data_dir: Path) -> str | None:
    """Whoever holds the lock has written its store's address into it."""
    with suppress(OSError), (absolute(data_dir) / LOCK).open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            url = lock.read()
            return url if url and answers(url) else None
    return None


def holds_data(data_dir: Path) -> bool:
    try:
        return (absolute(data_dir) / JOURNAL).is_dir()
    except OSError as error:
        raise unusable(f"the data directory {data_dir}", error) from None


def _lock(directory: Path, resources: ExitStack) -> int:
    deadline = time.monotonic() + RELEASE_SECONDS
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        # It holds live matches' secrets, whoever made the directory around it or copied it here.
        journal = directory / JOURNAL
        journal.mkdir(exist_ok=True)
        journal.chmod(0o700)
        lock = resources.enter_context((directory / LOCK).open("a"))
        os.fchmod(lock.fileno(), 0o600)
        # A directory that holds other things too, such as a home, is not ours to close.
        if {path.name for path in directory.iterdir()} <= OUR_FILES:
            with suppress(PermissionError):
                directory.chmod(0o700)
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                lock.truncate(0)
                return lock.fileno()
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise StartupError(
                        f"the data directory {directory} is in use by another Doubloon: "
                        "stop that one, or choose another with --data-dir"
                    ) from None
                time.sleep(0.05)
    except OSError as error:
        raise unusable(f"the data directory {directory}", error) from None
