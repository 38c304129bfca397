"""Keeps long work from holding up a web worker's other requests."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import gevent

from doubloon.matches.refusals import Code, RefusedError

Item = TypeVar("Item")

SLICE_SECONDS = 0.005
MOST_UPLOADS = 4
UPLOAD_WAIT_SECONDS = 20


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """Lets other requests run between the items, each time that a slice of time is used up."""
    resumed = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() > resumed + SLICE_SECONDS:
            # Unlike sleep(0), this waits until the sockets that are ready have been served.
            gevent.sleep(1e-6)
            resumed = time.monotonic()


class Uploads:
    """Caps the logs that this process holds in memory at once."""

    def __init__(self) -> None:
        self._free = threading.Semaphore(MOST_UPLOADS)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._free.acquire(timeout=UPLOAD_WAIT_SECONDS):
            raise RefusedError(Code.UNAVAILABLE, "The server is busy with other audits. Try again.")
        try:
            yield
        finally:
            self._free.release()
