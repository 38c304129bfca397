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
# A store with little data is ready in a few milliseconds.
FIRST_POLL_SECONDS = 0.004
STOP_SECONDS = 8
# The least time between two starts of the same child.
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
    stop_signal: signal.Signals = signal.SIGTERM
    prepare: Callable[[], None] = lambda: None
    """Runs before each start, and prevents it by raising StartupError."""
    exit_reason: Callable[[], str] = lambda: ""
    """Returns text to append to the message that the child has exited."""
    process: subprocess.Popen[bytes] | None = None
    started_at: float = 0

    def start(self) -> None:
        self.started_at = time.monotonic()
        self.prepare()
        # A new session keeps Ctrl-C from the child, so that the supervisor can stop it in order.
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
        """If the child has just died, kills its process group and returns its exit status."""
        if self.process is None:
            return None
        # A stop signal raises on any line. Inside `poll` that can leave a lock held, and the stop
        # would then wait for this child forever.
        ended, wait_status = os.waitpid(self.process.pid, os.WNOHANG)
        if not ended:
            return None
        status = self.process.returncode = os.waitstatus_to_exitcode(wait_status)
        self.kill()
        return status

    def kill(self) -> None:
        if self.process:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


class Supervisor:
    """Starts children in stages and stops them in reverse order, so that the store stops last."""

    def __init__(self) -> None:
        self._reaper = Child(
            "orphan reaper", python_module("doubloon.runtime.orphan_reaper"), stdin=subprocess.PIPE
        )
        self._stages: list[Sequence[Child]] = []

    def start(self, *children: Child) -> None:
        if not self._stages:
            children = (self._reaper, *children)
        self._stages.append(children)
        for child in children:
            try:
                child.start()
            except OSError as error:
                raise StartupError(f"cannot start the {child.name}: {error}") from None
            self._update_reaper()

    def wait_until(self, ready: Callable[[], bool]) -> None:
        """Waits during start-up. A child that dies meanwhile is an error, and is not restarted."""
        pause = FIRST_POLL_SECONDS
        while not ready():
            for child in self._children():
                if (status := child.reap()) is not None:
                    how, reason = _describe_exit(status), _exit_reason(child, status)
                    raise StartupError(f"the {child.name} {how} while starting{reason}")
            time.sleep(pause)
            pause = min(1.5 * pause, POLL_SECONDS)

    def supervise(self) -> NoReturn:
        last_errors: dict[str, str] = {}
        while True:
            for child in self._children():
                if (status := child.reap()) is not None:
                    event = f"{child.name} {_describe_exit(status)}{_exit_reason(child, status)}"
                    logger.warning("the %s; restarting it", event)
                    self._update_reaper()
                if not child.process and time.monotonic() > child.started_at + RESTART_SECONDS:
                    try:
                        child.start()
                        last_errors.pop(child.name, None)
                    except (OSError, StartupError) as error:
                        if last_errors.get(child.name) != str(error):
                            logger.error("cannot restart the %s: %s", child.name, error)
                        last_errors[child.name] = str(error)
                    self._update_reaper()
            time.sleep(2 * POLL_SECONDS)

    def stop(self) -> None:
        for stage in reversed(self._stages):
            running = {c.process: c for c in stage if c.process and c is not self._reaper}
            for process, child in running.items():
                process.send_signal(child.stop_signal)
            deadline = time.monotonic() + STOP_SECONDS
            for process in running:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(deadline - time.monotonic())
            for child in reversed(stage):
                child.kill()
            self._update_reaper()

    def _children(self) -> list[Child]:
        return [child for stage in self._stages for child in stage]

    def _update_reaper(self) -> None:
        reaper = self._reaper.process
        if reaper and reaper.stdin:
            groups = [c.process.pid for c in self._children() if c.process and c.process != reaper]
            # A reaper that has just died gets the list again when it is restarted.
            with contextlib.suppress(BrokenPipeError):
                reaper.stdin.write(" ".join(map(str, groups)).encode() + b"\n")


def _exit_reason(child: Child, status: int) -> str:
    return "" if status == -signal.SIGKILL else child.exit_reason()


def _describe_exit(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
