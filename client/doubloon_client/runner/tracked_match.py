"""The runner's view of one match: whether it has stalled, and when to read it again."""

import time

from doubloon_client.models import Match, is_to_move
from doubloon_client.runner.match_record import MatchRecord

IDLE_SECONDS = 5
# The turns that the loop reads do not show that a match is damaged, or that one in which the seat
# has resigned is over. So matches are also polled.
RESIGNED_RECHECK_SECONDS = 5
RATED_RECHECK_SECONDS = 30
MAX_RECHECK_SECONDS = 60
SHORT_CLOCK_SECONDS = 60


class TrackedMatch:
    def __init__(self, match: Match, record: MatchRecord) -> None:
        self.id, self.record = match["id"], record
        self.rated, self.turn_seconds = match["rated"], match["turn_seconds"]
        self.created_at = match["created_at"]
        self.started = self.resigned = False
        self.rival_has_moved = False
        self.thinking_seconds = 0.0
        """The time that the bot has spent on its current turn."""
        self._position = ""
        self._failed_position: str | None = None
        self._waits_for_others = False
        self._changed_at = self._seen_at = 0.0
        self._recheck_at: float | None = None

    def observe(self, match: Match) -> None:
        self.record.observe(match)
        seat, turn = self.record.seat, match["turn"]
        self._seen_at = time.monotonic()
        if match["hash"] != self._position:
            # The age comes from the journal, so that it keeps growing over a series of short runs.
            age = max(0, time.time() - self.record.changed_at)
            self._position, self._changed_at = match["hash"], self._seen_at - age
        self.started = match["status"] != "waiting"
        self.resigned = bool(match["seats"][seat].get("resigned"))
        self._waits_for_others = not self.started or (
            turn not in (None, seat)
            and match["seats"][turn]["kind"] != "ai"
            and is_to_move(match, turn)
        )
        self._recheck_at = self._seen_at + self._recheck_seconds()

    def skip_position(self) -> None:
        """Notes that the bot failed here, so that it is not asked again in this position."""
        self._failed_position = self._position

    @property
    def stuck(self) -> bool:
        return self._failed_position == self._position

    @property
    def stalled_seconds(self) -> float:
        """The time since the match was seen to change, or 0 if the bot or the server acts next."""
        stalled = self._waits_for_others or self.stuck
        return time.monotonic() - self._changed_at if stalled else 0

    @property
    def idle(self) -> bool:
        """Whether a read has confirmed that the match has been stalled for IDLE_SECONDS."""
        return bool(self.stalled_seconds) and self._seen_at - self._changed_at >= IDLE_SECONDS

    @property
    def due_for_recheck(self) -> bool:
        return self._recheck_at is None or time.monotonic() >= self._recheck_at

    def recheck_now(self) -> None:
        self._recheck_at = None

    @property
    def at_risk_if_left(self) -> bool:
        """Whether the match could be lost on time between the end of this run and the next run."""
        if self.turn_seconds is None or self.stuck:
            return False
        urgent = self.rated or self.turn_seconds <= SHORT_CLOCK_SECONDS or not self.idle
        return self._recheck_at is None or (self.started and urgent)

    def _recheck_seconds(self) -> float:
        if self.resigned:
            return RESIGNED_RECHECK_SECONDS
        if self.rated:
            return RATED_RECHECK_SECONDS
        return min(max(self._seen_at - self._changed_at, IDLE_SECONDS), MAX_RECHECK_SECONDS)
