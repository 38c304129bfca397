"""How long to wait before trying again."""

import time
from collections.abc import Callable
from random import SystemRandom
from typing import TypeVar

from doubloon_client._errors import DoubloonError, InternalError, UnreachableError, is_passing
from doubloon_client._output import warn

T = TypeVar("T")

FIRST_SECONDS = 0.2
# Well within a turn's clock, so that a bot is back in time after an outage.
LONGEST_SECONDS = 5.0
# An outage is a 503. A match that answers 500 for this long is taken to be damaged.
DAMAGED_SECONDS = 10
# Not the module's generator: a bot may have seeded that, to be repeatable.
_JITTER = SystemRandom()


class Backoff:
    """Pauses that double, with jitter so that a server's bots do not all return at once."""

    def __init__(self) -> None:
        self._ceiling = FIRST_SECONDS

    def pause_after(self, error: DoubloonError) -> float:
        pause = _JITTER.uniform(self._ceiling / 2, self._ceiling)
        self._ceiling = min(2 * self._ceiling, LONGEST_SECONDS)
        return max(pause, error.retry_after or 0)


class Outage:
    """A run of failures of one activity, which is told once and waited out."""

    def __init__(self) -> None:
        self._backoff: Backoff | None = None

    def pause_after(self, error: DoubloonError) -> float:
        """Raises the error if waiting cannot help."""
        if not is_passing(error):
            raise error
        if not self._backoff:
            self._backoff = Backoff()
            warn(f"{error} Trying again until it works.")
        return self._backoff.pause_after(error)

    def end(self) -> None:
        self._backoff = None


def patiently(attempt: Callable[[], T], *, first_contact: bool = False) -> T:
    """Waits out any outage, but gives up on a request that keeps getting 500.

    At first contact a busy server is waited for, but no answer is more likely a wrong URL.
    """
    outage, give_up_at = Outage(), None
    while True:
        try:
            return attempt()
        except DoubloonError as error:
            if first_contact and isinstance(error, UnreachableError):
                raise
            first_contact = False
            if not isinstance(error, InternalError):
                give_up_at = None
            elif give_up_at is None:
                give_up_at = time.monotonic() + DAMAGED_SECONDS
            elif time.monotonic() >= give_up_at:
                raise
            time.sleep(outage.pause_after(error))
