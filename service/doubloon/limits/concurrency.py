"""Keeps one client's long work from holding up a web worker's other requests.

In a web worker, gevent has patched `threading` and `time`, so these wait for greenlets.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from doubloon.matches.refusals import Code, RefusedError

Item = TypeVar("Item")

TIME_SLICE_SECONDS = 0.005
SLOTS = 4
SLOTS_PER_ADDRESS = 2
MAX_WAITING_PER_ADDRESS = 64
SLOT_TIMEOUT_SECONDS = 5


class _AddressSemaphore(threading.Semaphore):
    """Kept in a weak dictionary, so it lasts only while a request holds it or waits for it."""

    users = 0


_next_slice = threading.Lock()
_next_slice_by_address: WeakValueDictionary[str, _AddressSemaphore] = WeakValueDictionary()


def yielding(items: Iterable[Item], address: str) -> Iterator[Item]:
    """Iterates over `items`, letting other requests run after each time slice."""
    resumed = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() > resumed + TIME_SLICE_SECONDS:
            _wait_for_next_slice(address)
            resumed = time.monotonic()


def _wait_for_next_slice(address: str) -> None:
    """Grants one slice for each pass of the event loop, to the waiting addresses in turn."""
    with _next_slice_by_address.setdefault(address, _AddressSemaphore()), _next_slice:
        # Unlike sleep(0), this waits until the sockets that are ready have been served.
        time.sleep(1e-6)
    # Lets the next waiter take the locks before this request can take them again.
    time.sleep(0)


class ConcurrencyLimit:
    """Caps how many whole logs this process holds in memory for one purpose."""

    def __init__(self, purpose: str, *, per_address: bool) -> None:
        self._busy = f"The server is busy with other {purpose}. Try again."
        self._per_address = per_address
        self._slots = threading.Semaphore(SLOTS)
        self._by_address: WeakValueDictionary[str, _AddressSemaphore] = WeakValueDictionary()

    @contextmanager
    def slot(self, address: str) -> Iterator[None]:
        """Waits for a free slot, and raises `unavailable` if none comes in time."""
        deadline = time.monotonic() + SLOT_TIMEOUT_SECONDS
        own = self._by_address.setdefault(address, _AddressSemaphore(SLOTS_PER_ADDRESS))
        if self._per_address and own.users >= MAX_WAITING_PER_ADDRESS:
            raise _too_many_logs()
        own.users += 1
        try:
            with ExitStack() as acquired:
                for semaphore in (own, self._slots) if self._per_address else (self._slots,):
                    if not semaphore.acquire(timeout=max(0, deadline - time.monotonic())):
                        raise RefusedError(Code.UNAVAILABLE, self._busy)
                    acquired.callback(semaphore.release)
                yield
        finally:
            own.users -= 1


def _too_many_logs() -> RefusedError:
    limit = "logs_per_address"
    detail = f"Your address has {MAX_WAITING_PER_ADDRESS} logs under way, the limit {limit}."
    return RefusedError(Code.RATE_LIMITED, f"{detail} Let some finish first.", limit=limit)
