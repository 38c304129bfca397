"""How far a run has come, and the errors that it will raise at its end."""

import logging
import math
import traceback

from doubloon_client._errors import DoubloonError
from doubloon_client._output import tell

MAX_ERRORS = 100


class Progress:
    def __init__(self, matches: int | None, queue: bool) -> None:
        self._goal = matches or math.inf
        self._queue = queue
        self._counted: set[str] = set()
        self._errors: list[tuple[str, Exception]] = []
        self._fatal: Exception | None = None

    @property
    def remaining(self) -> float:
        """The matches that are still to end. At 0 the run takes on no new one."""
        return 0 if self._fatal else max(0, self._goal - len(self._counted))

    def count(self, match_id: str, *, rated: bool) -> None:
        """A failed match counts too, or a server that fails them all would be played for ever."""
        if self._goal < math.inf and (rated or not self._queue):
            self._counted.add(match_id)

    def fail(self, match_id: str, error: Exception, *, fatal: bool = False) -> None:
        """Reports the error now. After a `fatal` one, only the matches under way are played."""
        # The error that ends the run shows its own traceback soon enough.
        if fatal or isinstance(error, DoubloonError):
            lines = traceback.format_exception_only(error)
        else:
            lines = traceback.format_exception(error)
        tell(f"Error in match {match_id}: {''.join(lines).rstrip()}", logging.ERROR)
        if fatal and not self._fatal:
            self._fatal = error
        if len(self._errors) < MAX_ERRORS:
            self._errors.append((match_id, error))

    def raise_errors(self) -> None:
        """The fatal error or else the first, which keeps its class. Notes name the others."""
        first = self._fatal or next((error for _, error in self._errors), None)
        if first is None:
            return
        for match_id, error in self._errors:
            if error is not first:
                first.add_note(f"Also, in match {match_id}: {type(error).__name__}: {error}")
        raise first
