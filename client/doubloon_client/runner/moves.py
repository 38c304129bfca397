"""Asks the bot for its moves, sends them without waiting for replies, and handles those."""

import math
import time
from typing import cast

from doubloon_client.backoff import Outage
from doubloon_client.errors import (
    ApiError,
    InternalError,
    NotFoundError,
    RateLimitedError,
    UnauthorizedError,
)
from doubloon_client.models import Bot, Match, Submission
from doubloon_client.runner.active_matches import ActiveMatches
from doubloon_client.runner.channel import LINGER_SECONDS, Channel, Message
from doubloon_client.runner.tracked_match import TrackedMatch
from doubloon_client.runner.workload import Workload

# A position that has waited this long is read again if its deadline has passed.
FRESH_SECONDS = 1


class Mover:
    def __init__(
        self, bot: Bot, active: ActiveMatches, workload: Workload, channel: Channel
    ) -> None:
        self._bot, self._active, self._workload, self._channel = bot, active, workload, channel
        self._outage = Outage()
        self._refused: dict[str, Submission] = {}
        """The moves to send again at `_retry_at`, by match."""
        self._retried: set[str] = set()
        self._retry_at = self._paused_until = 0.0

    @property
    def seconds_until_ready(self) -> float:
        """The time until `play` has something to send, even if no message comes."""
        times = [self._retry_at] if self._refused else []
        times += [self._paused_until] if self._playable() else []
        return max(0, min(times, default=math.inf) - time.monotonic())

    def play(self) -> bool:
        """Moves in the due matches, most urgent first, and returns whether there were any.

        It stops after a moment, as newer messages may have changed the positions and their order.
        """
        while self._active.timed_turns:
            self._workload.record_turn(*self._active.timed_turns.pop(0))
        began = time.monotonic()
        if began < self._paused_until:
            return False
        if self._refused and began >= self._retry_at:
            self._resend()
        due = self._playable()
        for match in due:
            # The bot may have resigned in this match while it was asked about another.
            if self._active.due.pop(match["id"], None):
                self._ask(self._active[match["id"]], match)
            if time.monotonic() > began + LINGER_SECONDS:
                break
        return bool(due)

    def forget_unanswered(self) -> None:
        """For a new socket. A turn whose move was lost is pushed again, and gets the same move."""
        self._active.due.clear()
        for tracked in self._active.all:
            if tracked.id not in self._refused:
                tracked.moved_in = None

    def take_reply(self, reply: Message) -> None:
        assert reply.request
        sent = {
            name: it for name, it in reply.request.items() if name not in ("op", "id", "receipt")
        }
        submission, error = cast(Submission, sent), reply.error
        match_id = submission["match"]
        self._retried.discard(match_id)
        if isinstance(error, UnauthorizedError):
            raise error
        if match_id in self._active:
            tracked = self._active[match_id]
            if error:
                self._handle_refusal(tracked, submission, error)
            else:
                tracked.record.note_accepted(submission, reply.body.get("receipt"))
                tracked.observe_own_move(reply.body["seq"], reply.body["hash"])
        if not (self._refused or self._retried):
            self._outage.end()

    def _playable(self) -> list[Match]:
        due = self._active.due
        return self._workload.by_urgency(list(due.values())) if due else []

    def _ask(self, tracked: TrackedMatch, match: Match) -> None:
        began = time.monotonic()
        # If the clock has played the turn, nothing is pushed until the bot's next one.
        overdue = (match["deadline"] or math.inf) < 1000 * time.time()
        if overdue and began > tracked.seen_at + FRESH_SECONDS:
            self._active.recheck(tracked.id)
            return
        tracked.turn_seq = match["seq"]
        try:
            submission = tracked.record.choose_move(self._bot, match)
        except Exception as error:  # noqa: BLE001 (the run raises it at its end)
            self._active.bot_failed(tracked.id, error)
            return
        tracked.thinking_seconds += time.monotonic() - began
        tracked.moved_in = tracked.position
        self._channel.send_move(submission)

    def _resend(self) -> None:
        self._retried = {it for it in self._refused if self._is_current(self._refused[it])}
        for match_id in self._retried:
            self._channel.send_move(self._refused[match_id])
        self._refused.clear()

    def _is_current(self, submission: Submission) -> bool:
        """Whether the match is still in the position that the move was chosen in."""
        if submission["match"] not in self._active:
            return False
        tracked = self._active[submission["match"]]
        return bool(tracked.moved_in) and tracked.record.last_seq == submission["seq"]

    def _handle_refusal(
        self, tracked: TrackedMatch, submission: Submission, error: ApiError
    ) -> None:
        if isinstance(error, NotFoundError):
            self._active.give_up(tracked.id, error)
            return
        try:
            resend = tracked.record.should_resend(submission, error)
        except ApiError:
            self._active.bot_failed(tracked.id, error)
            return
        if resend:
            self._retry_later(submission, error)
        elif self._is_current(submission):
            tracked.moved_in = None
            self._active.recheck(tracked.id)
        if isinstance(error, InternalError):
            self._active.recheck(tracked.id)

    def _retry_later(self, submission: Submission, error: ApiError) -> None:
        """The other matches go on meanwhile, unless a rate limit holds for them too."""
        delay = (error.retry_after or 0) if self._refused else self._outage.delay_after(error)
        self._retry_at = max(self._retry_at, time.monotonic() + delay)
        self._refused[submission["match"]] = submission
        if isinstance(error, RateLimitedError):
            self._paused_until = self._retry_at
