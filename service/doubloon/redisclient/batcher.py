"""Runs work that arrives at about the same time as one batch."""

import threading
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from redis import RedisError

MAX_BATCH_ITEMS = 256
# A batch waits this long at most for the one before it, so that their timeouts do not add up.
MAX_WAIT_SECONDS = 0.02
INTERRUPTED = "the round trip was cut short"

Item = TypeVar("Item")
Result = TypeVar("Result")


class _Batch(Generic[Item, Result]):
    def __init__(self) -> None:
        self.items: list[Item] = []
        self.results: Sequence[Result | RedisError] = ()
        # Held until the results are in.
        self.in_flight = threading.Lock()
        self.in_flight.acquire()


class Batcher(Generic[Item, Result]):
    """A caller joins the open batch, or else starts one and becomes its leader.

    The leader runs the batch once the previous one has returned, so a lone caller never waits.
    """

    def __init__(self, run: Callable[[list[Item]], Sequence[Result]]) -> None:
        self._run = run
        self._open_batch: _Batch[Item, Result] | None = None
        self._lock = threading.Lock()
        self._previous_in_flight = threading.Lock()

    def submit(self, items: Sequence[Item]) -> Sequence[Result | RedisError]:
        """Returns each item's result. A RedisError is returned as a result, not raised."""
        led = None
        # The `try` starts this early because a job's timeout signal can raise on any line.
        try:
            with self._lock:
                batch = self._open_batch
                if batch is None or len(batch.items) >= MAX_BATCH_ITEMS:
                    batch = led = self._open_batch = _Batch()
                first = len(batch.items)
                batch.items.extend(items)
            if led:
                self._lead(led)
        finally:
            if led:
                self._close(led)
                led.in_flight.release()
        with batch.in_flight:
            results = batch.results[first : first + len(items)]
        return results or [RedisError(INTERRUPTED)] * len(items)

    def _lead(self, batch: _Batch[Item, Result]) -> None:
        if (previous := self._previous_in_flight).acquire(timeout=MAX_WAIT_SECONDS):
            previous.release()
        self._close(batch)
        self._previous_in_flight = batch.in_flight
        try:
            batch.results = self._run(batch.items)
        except RedisError as error:
            batch.results = [error] * len(batch.items)

    def _close(self, batch: _Batch[Item, Result]) -> None:
        with self._lock:
            if self._open_batch is batch:
                self._open_batch = None
