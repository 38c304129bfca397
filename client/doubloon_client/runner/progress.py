"""How far a run has come, and the errors that it will raise at its end."""

import logging
import math
import traceback

from doubloon_client.errors import DoubloonError, VerificationError
from doubloon_client.messages import report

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
        """How many more matches must end. At 0 the run starts no new match."""
        return 0 if self._fatal else max(0, self._goal - len(self._counted))

    @property
    def was_stopped(self) -> bool:
        return bool(self._fatal) or not self._goal

    def stop(self) -> None:
        """No more matches are wanted."""
        self._goal = 0

    def count(self, match_id: str, *, rated: bool) -> None:
        """Counts an ended match. A failed one counts too, so that a run on a bad server ends."""
        if self._goal < math.inf and (rated or not self._queue):
            self._counted.add(match_id)

    def fail(self, match_id: str, error: Exception, *, fatal: bool = False) -> None:
        """Reports the error now. After a `fatal` one, only the matches under way are played."""
        # A fatal error is raised when the run ends, and its traceback is shown then.
        if fatal or isinstance(error, DoubloonError):
            lines = traceback.format_exception_only(error)
        else:
            lines = traceback.format_exception(error)
        report(f"Error in match {match_id}: {''.join(lines).rstrip()}", logging.ERROR)
        if fatal and not self._fatal:
            self._fatal = error
        if len(self._errors) < MAX_ERRORS:
            self._errors.append((match_id, error))

    def raise_errors(self) -> None:
        """Raises the fatal error, or else the first, with a note for each of the others."""
        first = self._fatal or next((error for _, error in self._errors), None)
        if first is None:
            return
        for match_id, error in self._errors:
            if error is not first:
                first.add_note(f"Also, in match {match_id}: {type(error).__name__}: {error}")
                # These say where the evidence is.
                if isinstance(error, VerificationError):
                    for note in getattr(error, "__notes__", ()):
                        first.add_note(note)
        raise first
