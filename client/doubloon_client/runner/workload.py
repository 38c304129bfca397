"""How much of the bot's time its matches need, and which of them it serves first."""

import math
from collections import deque
from statistics import fmean

from doubloon_client.models import Match
from doubloon_client.runner.active_matches import ActiveMatches
from doubloon_client.runner.progress import Progress

# Half of the time is kept free for slow turns, the network, and a move that is already begun.
MAX_LOAD = 0.5
TURNS_AVERAGED = 100
DEFAULT_RATED_TURN_SECONDS = 60


class Workload:
    """A match's load is the bot's mean time for a turn, divided by the match's time limit."""

    def __init__(self, active: ActiveMatches, progress: Progress, queue_slots: int) -> None:
        self._active, self._progress, self._queue_slots = active, progress, queue_slots
        self._turns: deque[float] = deque(maxlen=TURNS_AVERAGED)
        self._mean_turn_seconds = 0.0
        self._rated_limit = DEFAULT_RATED_TURN_SECONDS

    @property
    def measured(self) -> bool:
        return bool(self._turns)

    def record_turn(self, seconds: float, rated_limit: int | None) -> None:
        self._turns.append(seconds)
        self._mean_turn_seconds = fmean(self._turns)
        self._rated_limit = rated_limit or self._rated_limit

    def rated_load(self) -> float:
        """The load of the rated matches, including those that the run has yet to queue for."""
        slots = min(self._queue_slots, self._progress.remaining)
        return max(slots, self._active.rated_count) * self._load(self._rated_limit)

    def total_load(self) -> float:
        # An idle match may resume at any time, so it counts if the bot accepted it and it started.
        return self.rated_load() + sum(
            self._load(tracked.turn_seconds)
            for tracked in self._active.all
            if not (tracked.rated or tracked.resigned)
            and (not tracked.idle or (tracked.record.invited and tracked.started))
        )

    def fits(self, time_limit: int | None, load: float) -> bool:
        """Whether a match with this time limit can be added to `load`. With no load, any can."""
        return not load or load + self._load(time_limit) <= MAX_LOAD

    def by_urgency(self, due: list[Match]) -> list[Match]:
        """Sorts by deadline, where a rated match's deadline counts as earlier by a safety margin.

        If the rated matches alone overload the bot, invited matches are left out.
        """
        load = self.rated_load()
        if load > MAX_LOAD and self._active.rated_count:
            due = [match for match in due if not self._active[match["id"]].record.invited]
        margin = max(MAX_LOAD, load / MAX_LOAD) if self.measured else 1

        def deadline(match: Match) -> float:
            earlier = 1000 * margin * (match["turn_seconds"] or 0) if match["rated"] else 0
            return (match["deadline"] or math.inf) - earlier

        return sorted(due, key=deadline)

    def _load(self, time_limit: int | None) -> float:
        return self._mean_turn_seconds / time_limit if time_limit else 0
