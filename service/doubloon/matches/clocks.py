"""Turn clocks, and how long a match may be idle. An audit checks a log against these limits."""

from collections.abc import Iterable
from typing import NamedTuple

from doubloon.games.toolkit import quick_replace, replace_at
from doubloon.matches.entries import Entry

DAY_SECONDS = 24 * 60 * 60
MAX_TURN_SECONDS = 30 * DAY_SECONDS
QUEUE_TURN_SECONDS = 60
TIMEOUTS_TO_RESIGN = 3
# What the clock does with a late turn: play it as that AI level would, or forfeit the match.
TIMEOUT_RULES = ("casual", "random", "forfeit")
DEFAULT_TIMEOUT_RULE = "casual"
# The days without an entry after which a match is aborted, by the abort's reason.
IDLE_DAYS = {"unjoined": 7, "abandoned": 30}
# Clients need time to reconnect after an outage, and back off more after a longer one.
MIN_GRACE_MS, MAX_GRACE_MS = 5_000, 30_000

Outage = tuple[int, int]
"""When the service went down and came back, in milliseconds since the epoch."""


class TimeLimit(NamedTuple):
    """How long a match waits for a move or a join. `began` is in milliseconds since the epoch."""

    began: int
    seconds: int
    is_final: bool = False
    """Whether missing it loses the match. An outage's grace may then be longer than `seconds`."""

    def deadline(self, outages: Iterable[Outage] = ()) -> int:
        """When the time runs out. Time during `outages`, which are sorted, does not count."""
        deadline = self.began + 1000 * self.seconds
        for down, back in outages:
            if back > self.began and down < deadline:
                grace = min(MIN_GRACE_MS + back - down, MAX_GRACE_MS)
                grace = grace if self.is_final else min(grace, 1000 * self.seconds)
                deadline = max(deadline + back - max(down, self.began), back + grace)
        return deadline


@quick_replace
class Clock(NamedTuple):
    """A match's turn clock. `timeouts` and `consecutive_timeouts` are by seat."""

    seconds: int
    turn_began: int
    timeouts: tuple[int, ...]
    consecutive_timeouts: tuple[int, ...]
    taken_over: bool = False
    """Whether this turn has timed out, so that the clock is making its moves."""
    missed_deadline: int = 0
    """The most recently missed deadline."""

    def with_timeout(self, seat: int) -> "Clock":
        total, in_a_row = self.timeouts, self.consecutive_timeouts
        return self._replace(
            timeouts=replace_at(total, seat, total[seat] + 1),
            consecutive_timeouts=replace_at(in_a_row, seat, in_a_row[seat] + 1),
        )

    def after(self, entry: Entry, somebody_to_move: bool) -> "Clock":
        """The clock after `entry`: counts a timeout, and restarts when a turn ends or begins."""
        clock, seat = self, entry["seat"]
        kinds = {event["type"] for event in entry["events"]}
        if "match_reseeded" in kinds:
            return clock
        if seat is not None and "turn_timed_out" in kinds:
            clock = clock.with_timeout(seat)._replace(
                taken_over="seat_resigned" not in kinds, missed_deadline=entry["deadline"]
            )
        if somebody_to_move and kinds.isdisjoint(("match_started", "turn_started")):
            return clock
        if seat is not None and entry["by"] == "player" and clock.consecutive_timeouts[seat]:
            clock = clock._replace(
                consecutive_timeouts=replace_at(clock.consecutive_timeouts, seat, 0)
            )
        return clock._replace(turn_began=entry["at"], taken_over=False)


def start_clock(seconds: int | None, seats: int, at: int) -> Clock | None:
    return None if seconds is None else Clock(seconds, at, (0,) * seats, (0,) * seats)
