"""Starts the commands of a run, restarts them when they exit, and leaves none running."""

import asyncio
import re
import subprocess
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NoReturn

import psutil

from doubloon.runtime.process import python_module
from tools.chaos.tasks import POLL_SECONDS

REAPER = "doubloon.runtime.orphan_reaper"
RESTART_SECONDS = 0.2


class Launcher:
    """Starts processes. If the harness is killed, Doubloon's orphan reaper kills them."""

    def __init__(self, directory: Path, environment: Mapping[str, str]) -> None:
        self.directory = directory
        self._environment = environment
        self._started: list[subprocess.Popen[bytes]] = []
        self._reaper = subprocess.Popen(
            python_module(REAPER), stdin=subprocess.PIPE, bufsize=0, start_new_session=True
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
        self.update_reaper()
        return process

    def update_reaper(self) -> None:
        self._started = [process for process in self._started if process.poll() is None]
        assert self._reaper.stdin
        self._reaper.stdin.write(" ".join(str(it.pid) for it in self._started).encode() + b"\n")

    def close(self) -> None:
        for process in reversed(self._started):
            if process.poll() is None:
                kill_tree(psutil.Process(process.pid))
                process.wait()
        self.update_reaper()
        self._reaper.communicate()


class Command:
    """A command that is kept running, as by an init system. It restarts its own children."""

    def __init__(self, name: str, words: Sequence[str], banner: str, launcher: Launcher) -> None:
        self.name = name
        self.process: psutil.Process | None = None
        """None until the command is ready, and again once it has been told to exit."""
        self.banner_match: re.Match[str] | None = None
        self._may_start = asyncio.Event()
        self._may_start.set()
        self.log = launcher.directory / f"{name}.log"
        self._words = words
        self._banner = re.compile(banner)
        self._launcher = launcher

    async def keep_running(self, recovery_failures: list[str]) -> NoReturn:
        """Restarts the command forever. A failed start is normal, as when the store is down."""
        self.log.touch()
        while True:
            await self._may_start.wait()
            with self.log.open(errors="replace") as log:
                log.seek(0, 2)
                started, output = self._launcher.start(self._words, self.log), ""
                process, self.banner_match = psutil.Process(started.pid), None
                while started.poll() is None:
                    if not self.banner_match:
                        output += log.read()
                        self.banner_match = self._banner.search(output)
                        self.process = process if self.banner_match else None
                    await asyncio.sleep(POLL_SECONDS)
            if self.process:
                recovery_failures.append(
                    f"{self.name} ended by itself, with status {started.returncode}"
                )
            self.process = None
            self._launcher.update_reaper()
            await asyncio.sleep(RESTART_SECONDS)

    @asynccontextmanager
    async def held_down(self, *, graceful: bool = False) -> AsyncIterator[None]:
        """Stops the command and its descendants, and keeps it from restarting during the block."""
        process, self.process = self.process, None
        self._may_start.clear()
        try:
            if process and graceful:
                process.terminate()
            elif process:
                kill_tree(process)
            yield
        finally:
            self._may_start.set()


def children(parent: psutil.Process | None, word: str) -> list[psutil.Process]:
    """Returns the children that have `word` on their command line."""
    with suppress(psutil.Error):
        return [child for child in parent.children() if word in _words(child)] if parent else []
    return []


def process_tree(head: psutil.Process) -> list[psutil.Process]:
    """Returns a process and its descendants, except reapers, which must be able to clean up."""
    return [head, *(it for it in head.children(recursive=True) if REAPER not in _words(it))]


def kill_tree(head: psutil.Process) -> None:
    # Suspended first, so that it cannot start a child after the list is made.
    head.suspend()
    for process in process_tree(head):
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
