"""The commands of a run. They are restarted when they end, and none outlives the harness."""

import asyncio
import re
import subprocess
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NoReturn

import psutil

from doubloon.runtime.process import python_module
from tools.chaos.waiting import POLL_SECONDS

KEEPER = "doubloon.runtime.orphan_reaper"
RESTART_SECONDS = 0.2


class Launcher:
    """If the harness is killed, Doubloon's own keeper kills what it has started."""

    def __init__(self, directory: Path, environment: Mapping[str, str]) -> None:
        self.directory = directory
        self._environment = environment
        self._started: list[subprocess.Popen[bytes]] = []
        self._keeper = subprocess.Popen(
            python_module(KEEPER), stdin=subprocess.PIPE, bufsize=0, start_new_session=True
        )

    def start(self, command: Sequence[str], log: Path) -> subprocess.Popen[bytes]:
        with log.open("ab") as output:
            process = subprocess.Popen(
                command,
                cwd=self.directory,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self._started.append(process)
        self.tell_keeper()
        return process

    def tell_keeper(self) -> None:
        self._started = [process for process in self._started if process.poll() is None]
        assert self._keeper.stdin
        self._keeper.stdin.write(" ".join(str(it.pid) for it in self._started).encode() + b"\n")

    def close(self) -> None:
        for process in reversed(self._started):
            if process.poll() is None:
                kill_family(psutil.Process(process.pid))
                process.wait()
        self.tell_keeper()
        self._keeper.communicate()


class Command:
    """Kept running, as an init system would. What it starts is its own to restart."""

    def __init__(self, name: str, words: Sequence[str], banner: str, launcher: Launcher) -> None:
        self.name = name
        self.process: psutil.Process | None = None
        """None unless it is ready, and has not been told to end."""
        self.said: re.Match[str] | None = None
        self._may_start = asyncio.Event()
        self._may_start.set()
        self.log = launcher.directory / f"{name}.log"
        self._words = words
        self._banner = re.compile(banner)
        self._launcher = launcher

    async def keep_running(self, mishaps: list[str]) -> NoReturn:
        """A start may fail, as it does while the store is away."""
        self.log.touch()
        while True:
            await self._may_start.wait()
            with self.log.open(errors="replace") as log:
                log.seek(0, 2)
                started, output = self._launcher.start(self._words, self.log), ""
                process, self.said = psutil.Process(started.pid), None
                while started.poll() is None:
                    if not self.said:
                        output += log.read()
                        self.said = self._banner.search(output)
                        self.process = process if self.said else None
                    await asyncio.sleep(POLL_SECONDS)
            if self.process:
                mishaps.append(f"{self.name} ended by itself, with status {started.returncode}")
            self.process = None
            self._launcher.tell_keeper()
            await asyncio.sleep(RESTART_SECONDS)

    @asynccontextmanager
    async def held_down(self, *, gently: bool = False) -> AsyncIterator[None]:
        """Ends it with all that it has started, and keeps it from starting until the block ends."""
        process, self.process = self.process, None
        self._may_start.clear()
        try:
            if process and gently:
                process.terminate()
            elif process:
                kill_family(process)
            yield
        finally:
            self._may_start.set()


def children(parent: psutil.Process | None, word: str) -> list[psutil.Process]:
    """Those with `word` on their command line."""
    with suppress(psutil.Error):
        return [child for child in parent.children() if word in _words(child)] if parent else []
    return []


def family(head: psutil.Process) -> list[psutil.Process]:
    """Without its keeper, which must stay awake to clear up if the harness is killed."""
    return [head, *(it for it in head.children(recursive=True) if KEEPER not in _words(it))]


def kill_family(head: psutil.Process) -> None:
    # Stopped first, so that it starts nothing that the list lacks.
    head.suspend()
    for process in family(head):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def is_gone(process: psutil.Process) -> bool:
    return _status(process) in (psutil.STATUS_DEAD, psutil.STATUS_ZOMBIE)


def is_paused(process: psutil.Process) -> bool:
    return _status(process) == psutil.STATUS_STOPPED


def is_connected(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return any(it.status == psutil.CONN_ESTABLISHED for it in process.net_connections("tcp4"))
    return False


def _status(process: psutil.Process) -> str:
    with suppress(psutil.NoSuchProcess):
        if process.is_running():
            return process.status()
    return psutil.STATUS_DEAD


def _words(process: psutil.Process) -> list[str]:
    with suppress(psutil.Error):
        return process.cmdline()
    return []
