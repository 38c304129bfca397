"""Stops a command and its child processes cleanly on a signal."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

import click

from doubloon.runtime.log_setup import log_to_stderr
from doubloon.runtime.process import StartupError

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# `make run` sets this to its process id, as nothing else would pass a kill -9 of make on to us.
PARENT_VARIABLE = "DOUBLOON_DIE_WITH_PARENT"


@contextmanager
def stoppable(status: int = 0) -> Iterator[None]:
    """On a stop signal, unwinds the block and exits with `status`.

    Also sets up logging, and turns a StartupError into a one-line message.
    """
    stopping = False

    def stop(number: int, frame: FrameType | None) -> None:
        # A second signal must not cut the clean-up short. Setting SIG_IGN here would make Python
        # print a traceback for a signal that is already pending.
        nonlocal stopping
        if not stopping:
            stopping = True
            raise SystemExit(status)

    log_to_stderr("doubloon", default_format="text")
    for stop_signal in STOP_SIGNALS:
        under_nohup = (
            stop_signal is signal.SIGHUP and signal.getsignal(stop_signal) is signal.SIG_IGN
        )
        if not under_nohup:
            signal.signal(stop_signal, stop)
    if parent := os.environ.pop(PARENT_VARIABLE, None):
        threading.Thread(target=_die_with, args=[parent], daemon=True).start()
    try:
        yield
    except StartupError as error:
        raise click.ClickException(str(error)) from None
    finally:
        # Python drops its handlers as it exits, and a late signal would then change the status.
        for stop_signal in STOP_SIGNALS if stopping else ():
            signal.signal(stop_signal, signal.SIG_IGN)


def _die_with(parent: str) -> None:
    while str(os.getppid()) == parent:
        time.sleep(0.1)
    os.kill(os.getpid(), signal.SIGKILL)
