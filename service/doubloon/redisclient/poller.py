"""Polls the topology in a background thread, so that no command has to wait for it."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

import redis

from doubloon.redisclient.pools import TIMEOUT_SECONDS

POLL_INTERVAL_SECONDS = 0.5
# Short, so that one hung server leaves time to ask the next.
POLL_TIMEOUT_SECONDS = 1

Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class Poller(Generic[Result]):
    """Calls `query` regularly, from its first use on. While that fails, the last result stays."""

    def __init__(self, query: Callable[[], Result]) -> None:
        self._query = query
        self._result: Result | None = None
        self._failure: redis.RedisError = redis.TimeoutError("none of its servers answers")
        self._starting = threading.Lock()
        self._polled = threading.Event()
        self._stopped = threading.Event()

    def latest(self) -> Result:
        if self._result is None:
            if self._starting.acquire(blocking=False):
                threading.Thread(target=self._poll, name="topology", daemon=True).start()
            self._polled.wait(TIMEOUT_SECONDS)
        if self._result is None:
            raise type(self._failure)(str(self._failure))
        return self._result

    def stop(self) -> None:
        self._stopped.set()

    def _poll(self) -> None:
        while not self._stopped.is_set():
            try:
                self._result = self._query()
            except redis.RedisError as error:
                self._failure = error
                logger.debug("cannot learn where the primaries are: %s", error)
            self._polled.set()
            self._stopped.wait(POLL_INTERVAL_SECONDS)
