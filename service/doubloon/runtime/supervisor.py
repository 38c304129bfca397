"""Starts child processes, restarts those that die, and stops them in order."""

import contextlib
import logging
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from doubloon.runtime.process import StartupError, python_module

POLL_SECONDS = 0.05
STOP_SECONDS = 8
# A child that dies sooner than this after its start waits out the rest before the next.
RESTART_SECONDS = 1

logger = logging.getLogger(__name__)


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)
    descriptors: Sequence[int] = ()
    stdin: int = subprocess.DEVNULL
    umask: int = -1
    prepare: Callable[[], object] = str
    """Runs before each start, and prevents it by raising StartupError."""
    why_dead: Callable[[], str] = str
    """What to add to the news that it has exited."""
    process: subprocess.Popen[bytes] | None = None
    started_at: float = 0

    def start(self) -> None:
        self.started_at = time.monotonic()
        self.prepare()
        # In a session of its own, so that Ctrl-C reaches only us and we choose the order.
        self.process = subprocess.Popen(
            self.command,
            env={**os.environ, **self.environment},
            stdin=self.stdin,
            pass_fds=self.descriptors,
            umask=self.umask,
            start_new_session=True,
            bufsize=0,
        )

    def reap(self) -> int | None:
        """The exit status if the child has just died; its own children are then killed too."""
        if self.process is None or self.process.poll() is None:
            return None
        status = self.process.returncode
        self.kill()
        return status

    def kill(self) -> None:
        if self.process:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


class Supervisor:
    """Children start in stages, which stop in reverse: the store outlives its users."""

    def __init__(self) -> None:
        self._keeper = Child(
            "keeper", python_module("doubloon.runtime.orphan_reaper"), stdin=subprocess.PIPE
        )
        self._stages: list[Sequence[Child]] = []

    def start(self, *children: Child) -> None:
        if not self._stages:
            children = (self._keeper, *children)
        self._stages.append(children)
        for child in children:
            try:
                child.start()
            except OSError as error:
                raise StartupError(f"cannot start the {child.name}: {error}") from None
            self._tell_keeper()

    def wait_until(self, ready: Callable[[], bool]) -> None:
        """For start-up, when a child's death is a failure and no reason to restart it."""
        while not ready():
            for child in self._children():
                if (status := child.reap()) is not None:
                    raise StartupError(
                        f"the {child.name} {_ended(status)} while starting{_why(child, status)}"
                    )
            time.sleep(POLL_SECONDS)

    def supervise(self) -> NoReturn:
        refusals: dict[str, str] = {}
        while True:
            for child in self._children():
                if (status := child.reap()) is not None:
                    news = f"{child.name} {_ended(status)}{_why(child, status)}"
                    logger.warning("the %s; restarting it", news)
                    self._tell_keeper()
                if not child.process and time.monotonic() > child.started_at + RESTART_SECONDS:
                    try:
                        child.start()
                        refusals.pop(child.name, None)
                    except (OSError, StartupError) as error:
                        if refusals.get(child.name) != str(error):
                            logger.error("cannot restart the %s: %s", child.name, error)
                        refusals[child.name] = str(error)
                    self._tell_keeper()
            time.sleep(2 * POLL_SECONDS)

    def stop(self) -> None:
        for stage in reversed(self._stages):
            running = [c.process for c in stage if c.process and c is not self._keeper]
            for process in running:
                process.terminate()
            deadline = time.monotonic() + STOP_SECONDS
            for process in running:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(deadline - time.monotonic())
            for child in reversed(stage):
                child.kill()
            self._tell_keeper()

    def _children(self) -> list[Child]:
        return [child for stage in self._stages for child in stage]

    def _tell_keeper(self) -> None:
        keeper = self._keeper.process
        if keeper and keeper.stdin:
            groups = [c.process.pid for c in self._children() if c.process and c.process != keeper]
            # A keeper that has just died is told again when it is restarted.
            with contextlib.suppress(BrokenPipeError):
                keeper.stdin.write(" ".join(map(str, groups)).encode() + b"\n")


def _why(child: Child, status: int) -> str:
    return "" if status == -signal.SIGKILL else child.why_dead()


def _ended(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
