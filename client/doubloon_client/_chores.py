"""Work between moves, done in slices so that it costs no match its deadline."""

import math
import time
from collections.abc import Callable, Iterator

from doubloon_client._backoff import Outage
from doubloon_client._errors import DoubloonError

SLICE_SECONDS = 1.0


class Chore:
    """`steps` yields after each request. Called again, it must take up whatever is left."""

    def __init__(self, steps: Callable[[], Iterator[object]]) -> None:
        self._steps = steps
        self._outage = Outage()
        self._due: float | None = 0.0

    @property
    def done(self) -> bool:
        return self._due is None

    @property
    def seconds_to_go(self) -> float:
        """Until it wants to go on, even if the server has no news."""
        return math.inf if self._due is None else max(0, self._due - time.monotonic())

    def work(self) -> None:
        began = time.monotonic()
        if self._due is not None and began < self._due:
            return
        self._due = began
        try:
            for _ in self._steps():
                self._outage.end()
                if time.monotonic() > began + SLICE_SECONDS:
                    return
        except DoubloonError as error:
            self._due = time.monotonic() + self._outage.pause_after(error)
        else:
            self._outage.end()
            self._due = None
