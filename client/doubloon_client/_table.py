"""One match of a running bot: whether it is moving, and when to read it again."""

import time

from doubloon_client._shapes import Match, is_to_move
from doubloon_client._witness import Witness

IDLE_SECONDS = 5
# The server sends no news of a damaged match, nor of one whose seat has resigned.
RECHECK_SECONDS = 5
RATED_RECHECK_SECONDS = 30
MAX_RECHECK_SECONDS = 60
SHORT_CLOCK_SECONDS = 60


class Table:
    def __init__(self, match: Match, witness: Witness) -> None:
        self.id, self.witness = match["id"], witness
        self.rated, self.clock = match["rated"], match["turn_seconds"]
        self.created_at = match["created_at"]
        self.started = self.resigned = False
        self.rival_has_moved = False
        self.thinking_seconds = 0.0
        """What the bot has spent on its current turn."""
        self._position = ""
        self._failed_position: str | None = None
        self._waits_for_others = False
        self._changed_at = self._seen_at = 0.0
        self._recheck_at: float | None = None

    def saw(self, match: Match) -> None:
        self.witness.saw(match)
        seat, turn = self.witness.seat, match["turn"]
        self._seen_at = time.monotonic()
        if match["hash"] != self._position:
            # From the notes, so that a stalled match also ages under a series of short runs.
            age = max(0, time.time() - self.witness.changed_at)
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
        """The bot has failed here, and is not asked again until the match moves on."""
        self._failed_position = self._position

    @property
    def stuck(self) -> bool:
        return self._failed_position == self._position

    @property
    def stalled_seconds(self) -> float:
        """Since it last changed, as far as is known, if no move is to come from bot or server."""
        stalled = self._waits_for_others or self.stuck
        return time.monotonic() - self._changed_at if stalled else 0

    @property
    def idle(self) -> bool:
        """Whether the server has shown it stalled for a while."""
        return bool(self.stalled_seconds) and self._seen_at - self._changed_at >= IDLE_SECONDS

    @property
    def due_for_recheck(self) -> bool:
        return self._recheck_at is None or time.monotonic() >= self._recheck_at

    def recheck_now(self) -> None:
        self._recheck_at = None

    @property
    def worth_staying_for(self) -> bool:
        """Whether to leave now could lose it to the clock before another run begins."""
        if self.clock is None or self.stuck:
            return False
        urgent = self.rated or self.clock <= SHORT_CLOCK_SECONDS or not self.idle
        return self._recheck_at is None or (self.started and urgent)

    def _recheck_seconds(self) -> float:
        if self.resigned:
            return RECHECK_SECONDS
        if self.rated:
            return RATED_RECHECK_SECONDS
        return min(max(self._seen_at - self._changed_at, IDLE_SECONDS), MAX_RECHECK_SECONDS)
