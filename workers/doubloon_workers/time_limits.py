"""Interrupts code that takes too long."""

import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType


class OverrunError(BaseException):
    """Not an Exception, so that the code that it interrupts cannot swallow it by accident."""


class StuckError(BaseException):
    """For all the work on a match, within which an AI may overrun."""


def work_limit(seconds: float) -> AbstractContextManager[None]:
    """Of CPU too, on a timer of its own."""
    return _limit(signal.ITIMER_VIRTUAL, signal.SIGVTALRM, seconds)


def cpu_limit(seconds: float) -> AbstractContextManager[None]:
    """A busy machine does not bring it on sooner, and it leaves SIGALRM to RQ."""
    return _limit(signal.ITIMER_PROF, signal.SIGPROF, seconds)


def time_limit(seconds: float) -> AbstractContextManager[None]:
    return _limit(signal.ITIMER_REAL, signal.SIGALRM, seconds)


@contextmanager
def _limit(timer: int, number: signal.Signals, seconds: float) -> Iterator[None]:
    # Only the main thread hears signals.
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(number, _overrun)
    try:
        signal.setitimer(timer, seconds)
        yield
    finally:
        signal.setitimer(timer, 0)
        signal.signal(number, previous)


def _overrun(number: int, frame: FrameType | None) -> None:
    raise StuckError if number == signal.SIGVTALRM else OverrunError
