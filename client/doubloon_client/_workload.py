"""How much of the bot's time its matches need, and which of them it serves first."""

import math
from collections import deque
from statistics import fmean

from doubloon_client._progress import Progress
from doubloon_client._roster import Roster
from doubloon_client._shapes import Match

# The other half is for slow turns, for the network, and for finishing a move that has begun.
MAX_LOAD = 0.5
TIMED_TURNS = 100
DEFAULT_RATED_CLOCK = 60


class Workload:
    """A match's load is the part of its clock that the bot takes for a turn."""

    def __init__(self, roster: Roster, progress: Progress, queue_slots: int) -> None:
        self._roster, self._progress, self._queue_slots = roster, progress, queue_slots
        self._turns: deque[float] = deque(maxlen=TIMED_TURNS)
        self._turn_seconds = 0.0
        self._rated_clock = DEFAULT_RATED_CLOCK

    @property
    def measured(self) -> bool:
        return bool(self._turns)

    def record_turn(self, seconds: float, rated_clock: int | None) -> None:
        self._turns.append(seconds)
        self._turn_seconds = fmean(self._turns)
        self._rated_clock = rated_clock or self._rated_clock

    def rated_load(self) -> float:
        """With room for the matches that the run will yet queue for."""
        slots = min(self._queue_slots, self._progress.remaining)
        return max(slots, self._roster.rated) * self._load(self._rated_clock)

    def total_load(self) -> float:
        # An idle match may wake at any time. It counts if the run took it on and it has begun.
        return self.rated_load() + sum(
            self._load(table.clock)
            for table in self._roster.tables
            if not (table.rated or table.resigned)
            and (not table.idle or (table.witness.invited and table.started))
        )

    def fits(self, clock: int | None, load: float) -> bool:
        """A bot with nothing else to do tries any clock."""
        return not load or load + self._load(clock) <= MAX_LOAD

    def in_order(self, due: list[Match]) -> list[Match]:
        """The nearest deadline first, but a rated one counts as nearer by a safe margin."""
        load = self.rated_load()
        if load > MAX_LOAD and self._roster.rated:
            due = [match for match in due if not self._roster[match["id"]].witness.invited]
        margin = max(MAX_LOAD, load / MAX_LOAD) if self.measured else 1

        def deadline(match: Match) -> float:
            earlier = 1000 * margin * (match["turn_seconds"] or 0) if match["rated"] else 0
            return (match["deadline"] or math.inf) - earlier

        return sorted(due, key=deadline)

    def _load(self, clock: int | None) -> float:
        return self._turn_seconds / clock if clock else 0
