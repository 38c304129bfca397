"""A match that this process keeps up to date, because requests or sockets are waiting on it."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence

from doubloon.store.log.records import Record

# Enough for the entries between two turns of a seat. Older ones are read from the store.
MAX_RECENT_LINES = 32
MAX_SHARED_BYTES = 64 * 1024

Listener = Callable[[], None]
"""Called after each change of a watch. It must neither block nor raise."""


class Watch:
    """All readers of a match in one process share its record, its last lines and its encodings."""

    __slots__ = ("_encodings", "_lines", "error", "listeners", "match_id", "record")

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.record: Record | None = None
        """None until the match has been read, or appended to, since the watch began."""
        self.error: Exception | None = None
        """Why the latest attempt to read the match failed, if it did."""
        self.listeners: set[Listener] = set()
        self._lines: deque[bytes] = deque(maxlen=MAX_RECENT_LINES)
        self._encodings: dict[Hashable, bytes] = {}

    def update(self, record: Record, base: Record | None, lines: Sequence[bytes]) -> None:
        """Takes a record that the store has confirmed. `lines` led to it from `base`."""
        known, self.error = self.record, None
        if record is known:
            return
        added = record.match.seq - known.match.seq if known else None
        if added is not None and added <= 0 and base is not known:
            # A later read or append has overtaken this one.
            return
        if base is not known or added != len(lines):
            self._lines.clear()
        self._lines.extend(lines)
        self.record, self._encodings = record, {}
        self._tell_listeners()

    def forget(self) -> None:
        self.record, self._encodings = None, {}

    def fail(self, error: Exception) -> None:
        self.error = error
        self._tell_listeners()

    def recent_lines(self, after: int, until: int) -> list[bytes] | None:
        """The lines past `after`, up to and including `until`, or None if not all are in memory."""
        if self.record is None:
            return None
        last = self.record.match.seq
        before_first = last - len(self._lines)
        if after < before_first or until > last:
            return None
        return list(self._lines)[after - before_first : until - before_first]

    def shared(self, record: Record, key: Hashable, encode: Callable[[], bytes]) -> bytes:
        """Returns `encode()`, and keeps it under `key` for other readers until the next change."""
        if record is not self.record:
            return encode()
        encodings = self._encodings
        if (encoded := encodings.get(key)) is None:
            encoded = encode()
            size = len(encoded) + sum(map(len, encodings.values()))
            if len(self.listeners) > 1 and size <= MAX_SHARED_BYTES:
                encodings[key] = encoded
        return encoded

    def _tell_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()
