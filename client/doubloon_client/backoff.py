"""How long to wait before a retry."""

from random import SystemRandom

from doubloon_client.errors import DoubloonError, is_transient
from doubloon_client.messages import warn

INITIAL_DELAY_SECONDS = 0.2
# Within half of the grace that the server gives after an outage, whatever the jitter.
MAX_DELAY_SECONDS = 4.0
# A bot may have seeded the `random` module, and retries must not disturb its sequence.
_JITTER = SystemRandom()


class Backoff:
    """Exponential backoff, with jitter so that a server's bots do not all retry at once."""

    def __init__(self) -> None:
        self._ceiling = INITIAL_DELAY_SECONDS

    def delay_after(self, error: DoubloonError) -> float:
        delay = _JITTER.uniform(self._ceiling / 2, self._ceiling)
        self._ceiling = min(2 * self._ceiling, MAX_DELAY_SECONDS)
        return max(delay, error.retry_after or 0)


class Outage:
    """The consecutive failures of one activity. Warns of the first, and backs off after each."""

    def __init__(self) -> None:
        self._backoff: Backoff | None = None

    def delay_after(self, error: DoubloonError) -> float:
        """The seconds to wait before a retry. Raises the error if a retry cannot help."""
        if not is_transient(error):
            raise error
        if not self._backoff:
            self._backoff = Backoff()
            warn(f"{error} Trying again until it works.")
        return self._backoff.delay_after(error)

    def end(self) -> None:
        self._backoff = None
