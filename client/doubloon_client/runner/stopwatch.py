"""Catches a forfeit on time that came sooner than the bot's own clock allows."""

import time
from collections.abc import Collection, Sequence

from doubloon_client.forfeits import turn_start
from doubloon_client.models import Entry

# The clocks of a server's machines may differ a little.
TOLERANCE_SECONDS = 2

_Moment = tuple[float, float]


class Stopwatch:
    """A log's times are the server's word. But no turn begins before the moves that precede it."""

    def __init__(self, turn_seconds: int) -> None:
        self._turn_seconds = turn_seconds
        self._sent: dict[int, _Moment] = {}
        self._seen: dict[int, _Moment] = {}

    def note_sent(self, seq: int) -> None:
        self._sent.setdefault(seq, _now())

    def note_seen(self, seq: int) -> None:
        self._seen.setdefault(seq, _now())

    def is_early(self, log: Sequence[Entry], forfeit: Entry, accepted: Collection[int]) -> bool:
        """`accepted` has the `seq` of each position in which the server took the bot's move."""
        if not (turn := turn_start(log[: forfeit["seq"]])):
            return False
        sent = [at for seq, at in self._sent.items() if seq < turn[0]["seq"] and seq in accepted]
        seen = [at for seq, at in self._seen.items() if seq >= forfeit["seq"]]
        if not (sent and seen):
            return False
        longest = max(end - start for start, end in zip(sent[-1], seen[0], strict=True))
        return longest + TOLERANCE_SECONDS < self._turn_seconds


def _now() -> _Moment:
    """By both clocks, as one stands still while a laptop sleeps and the other can be set back."""
    return time.monotonic(), time.time()
