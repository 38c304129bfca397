"""Asks the bot for its moves, and sends them in batches from a second thread."""

import time
from collections.abc import Iterator
from queue import SimpleQueue
from threading import Thread

from doubloon_client.client import Client
from doubloon_client.errors import ApiError, DoubloonError, NotFoundError
from doubloon_client.models import Bot, Match, Submission, is_to_move
from doubloon_client.runner.active_matches import ActiveMatches
from doubloon_client.runner.tracked_match import TrackedMatch
from doubloon_client.runner.workload import Workload

MAX_BATCH_SIZE = 256
# How long the loop spends on moves, or on one background task, before it goes on to the next step.
TIME_SLICE_SECONDS = 1.0

Result = tuple[Submission, Match | ApiError]


class Sender:
    """Sends moves from its own thread, so that no move waits while the bot chooses the next.

    The moves that are chosen while one request is in flight go out together in the next. In
    `make bench-bots` with 100 matches at once, that halves the bot's CPU time.
    """

    def __init__(self, client: Client) -> None:
        self._client = client
        self._submissions: SimpleQueue[Submission | None] = SimpleQueue()
        self._results: SimpleQueue[Result | Exception] = SimpleQueue()
        self._pending = 0
        self._thread = Thread(target=self._send_batches, name="doubloon-sender", daemon=True)
        self._thread.start()

    def send(self, submission: Submission) -> None:
        self._pending += 1
        self._submissions.put(submission)

    def results(self) -> Iterator[Result | Exception]:
        """Waits for each sent move's result. A bare exception means that its request failed."""
        while self._pending:
            self._pending -= 1
            yield self._results.get()

    def close(self, timeout: float) -> None:
        """Stops the thread, waiting up to `timeout` seconds for it to send the queued moves."""
        self._submissions.put(None)
        self._thread.join(timeout)

    def _send_batches(self) -> None:
        while True:
            taken = [self._submissions.get()]
            while len(taken) < MAX_BATCH_SIZE and not self._submissions.empty():
                taken.append(self._submissions.get())
            if batch := [submission for submission in taken if submission]:
                for result in self._post(batch):
                    self._results.put(result)
            if taken[-1] is None:
                return

    def _post(self, batch: list[Submission]) -> list[Result] | list[Exception]:
        try:
            return list(zip(batch, self._client.move_many(batch), strict=True))
        except Exception as error:  # noqa: BLE001 (the bot's thread raises it)
            return [error] * len(batch)


class Mover:
    """Calls the bot, hands its moves to the sender, and records how the server answered."""

    def __init__(self, bot: Bot, active: ActiveMatches, workload: Workload, sender: Sender) -> None:
        self._bot, self._active, self._workload, self._sender = bot, active, workload, sender
        self.asked = self.accepted = 0

    def play(self, due: list[Match]) -> DoubloonError | None:
        """Moves in the matches that are `due`, most urgent first, for one slice of time.

        The next read of the turns lists again any match that was not reached or whose move failed.
        If a move failed, returns the error to back off from.
        """
        stop = time.monotonic() + TIME_SLICE_SECONDS
        # A turn of several moves goes on from each move's reply. Reading the turns again would
        # cost 7% more CPU in `make bench-bots` with one match at a time.
        while due := self._workload.by_urgency(due):
            for match in due:
                self._ask(match)
                if time.monotonic() > stop:
                    break
            due, failures = self._collect()
            if failures or time.monotonic() > stop:
                return max(failures, key=lambda error: error.retry_after or 0, default=None)
        return None

    def _ask(self, match: Match) -> None:
        tracked, began = self._active[match["id"]], time.monotonic()
        self.asked += 1
        try:
            submission = tracked.record.choose_move(self._bot, match)
        except Exception as error:  # noqa: BLE001 (the run raises it at its end)
            self._active.bot_failed(tracked.id, error)
            return
        tracked.thinking_seconds += time.monotonic() - began
        self._sender.send(submission)

    def _collect(self) -> tuple[list[Match], list[DoubloonError]]:
        """Returns the matches in which the bot is to move again, and the errors to retry after."""
        due: list[Match] = []
        failures: list[DoubloonError] = []
        for result in self._sender.results():
            if isinstance(result, DoubloonError):
                failures.append(result)
                continue
            if isinstance(result, Exception):
                raise result
            submission, outcome = result
            tracked = self._active[submission["match"]]
            if isinstance(outcome, ApiError):
                if self._handle_refusal(tracked, submission, outcome):
                    failures.append(outcome)
                continue
            self.accepted += 1
            tracked.record.note_accepted(submission)
            self._active.update(outcome)
            if is_to_move(outcome, tracked.record.seat):
                # Only a move's reply has `entries`, and the bot should always get the same fields.
                outcome.pop("entries", None)
                due.append(outcome)
            else:
                self._end_turn(tracked)
        return due, failures

    def _handle_refusal(
        self, tracked: TrackedMatch, submission: Submission, error: ApiError
    ) -> bool:
        """Returns whether the move should be sent again."""
        if isinstance(error, NotFoundError):
            self._active.give_up(tracked.id, error)
            return False
        try:
            if tracked.record.should_resend(submission, error):
                return True
        except ApiError:
            self._active.bot_failed(tracked.id, error)
        self._end_turn(tracked)
        return False

    def _end_turn(self, tracked: TrackedMatch) -> None:
        self._workload.record_turn(
            tracked.thinking_seconds, tracked.turn_seconds if tracked.rated else None
        )
        tracked.thinking_seconds = 0
