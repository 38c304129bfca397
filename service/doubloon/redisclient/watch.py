"""Keeps asking where the primaries are, so that no request has to."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

import redis

from doubloon.redisclient.pools import TIMEOUT_SECONDS

ASK_EVERY_SECONDS = 0.5
# Short, so that one hung server leaves time to ask the next.
ASK_TIMEOUT_SECONDS = 1

Answer = TypeVar("Answer")

logger = logging.getLogger(__name__)


class Watch(Generic[Answer]):
    """While nobody answers, the last answer stands."""

    def __init__(self, ask: Callable[[], Answer]) -> None:
        self._ask = ask
        self._answer: Answer | None = None
        self._failure: redis.RedisError = redis.TimeoutError("none of its servers answers")
        self._starting = threading.Lock()
        self._asked = threading.Event()
        self._stopped = threading.Event()

    def latest(self) -> Answer:
        if self._answer is None:
            if self._starting.acquire(blocking=False):
                threading.Thread(target=self._keep_asking, name="topology", daemon=True).start()
            self._asked.wait(TIMEOUT_SECONDS)
        if self._answer is None:
            raise type(self._failure)(str(self._failure))
        return self._answer

    def stop(self) -> None:
        self._stopped.set()

    def _keep_asking(self) -> None:
        while not self._stopped.is_set():
            try:
                self._answer = self._ask()
            except redis.RedisError as error:
                self._failure = error
                logger.debug("cannot learn where the primaries are: %s", error)
            self._asked.set()
            self._stopped.wait(ASK_EVERY_SECONDS)
