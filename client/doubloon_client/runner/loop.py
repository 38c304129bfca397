"""The runner's main loop: long-poll for the bot's turns, move, and run the background tasks."""

import math
import time
from collections.abc import Callable, Iterator

from doubloon_client.client import Client
from doubloon_client.errors import DoubloonError
from doubloon_client.models import Match
from doubloon_client.runner.active_matches import ActiveMatches
from doubloon_client.runner.invitations import Invitations
from doubloon_client.runner.moves import TIME_SLICE_SECONDS, Mover
from doubloon_client.runner.outages import Outage
from doubloon_client.runner.progress import Progress
from doubloon_client.runner.tickets import RECHECK_SECONDS, Tickets

# The long poll returns at once while the player is to move anywhere, even in a match that this run
# does not play. This sleep keeps the loop from spinning then.
UNPLAYABLE_TURN_SLEEP_SECONDS = 0.25
# The long poll's length while the run waits for one of its own timers, which cannot end the poll.
SHORT_WAIT_SECONDS = 0.5
# How long a run that has played its matches stays for unrated ones.
MAX_STAY_SECONDS = 600
# One iteration has no time for more matches than this, so reading more would be wasted.
MAX_TURNS_READ = 256


class BackgroundTask:
    """Work that the loop does between moves, in time slices so that no match misses a deadline.

    `steps` is a generator function that yields after each request. It may be abandoned at any
    yield, so each call must find for itself what is left to do.
    """

    def __init__(self, steps: Callable[[], Iterator[object]]) -> None:
        self._steps = steps
        self._outage = Outage()
        self._resume_at: float | None = 0.0

    @property
    def done(self) -> bool:
        return self._resume_at is None

    @property
    def seconds_until_resume(self) -> float:
        """The time until unfinished work goes on, even if the long poll brings no change."""
        return math.inf if self._resume_at is None else max(0, self._resume_at - time.monotonic())

    def run_slice(self) -> None:
        began = time.monotonic()
        if self._resume_at is not None and began < self._resume_at:
            return
        self._resume_at = began
        try:
            for _ in self._steps():
                self._outage.end()
                if time.monotonic() > began + TIME_SLICE_SECONDS:
                    return
        except DoubloonError as error:
            self._resume_at = time.monotonic() + self._outage.delay_after(error)
        else:
            self._outage.end()
            self._resume_at = None


class Loop:
    """The main loop. Its client never retries: a failed step is repeated in a later iteration."""

    def __init__(
        self,
        client: Client,
        progress: Progress,
        active: ActiveMatches,
        mover: Mover,
        tickets: Tickets | None,
        invitations: Invitations,
        *,
        concurrency: int,
        on_finish: Callable[[Match], object],
    ) -> None:
        self._client, self._progress = client, progress
        self._concurrency, self._on_finish = concurrency, on_finish
        self._active, self._mover = active, mover
        self._tickets, self._invitations = tickets, invitations
        self._live: set[str] = set()
        self._invited: list[str] = []
        self._tag: str | None = None
        self._live_is_stale = False
        self._leave_by: float | None = None
        self._outage = Outage()
        self._load_new = BackgroundTask(lambda: active.load_new(self._live))
        self._verify_missed = BackgroundTask(lambda: active.verify_missed(self._live))
        self._tasks = [
            BackgroundTask(self._poll_tickets),
            self._load_new,
            self._verify_missed,
            BackgroundTask(self._finish_ended),
            BackgroundTask(self._enter_queue),
            BackgroundTask(self._leave_queue),
            BackgroundTask(lambda: invitations.answer(self._invited)),
        ]

    def run(self) -> None:
        while self._progress.remaining or self._must_stay():
            try:
                turns = self._client.turns(
                    wait=self._long_poll_seconds(), tag=self._tag, limit=MAX_TURNS_READ
                )
            except DoubloonError as error:
                time.sleep(self._outage.delay_after(error))
                continue
            self._tag, self._invited = turns["tag"], turns["invitations"]
            self._live, self._live_is_stale = set(turns["live"]), False
            self._move(turns["matches"])
            for task in self._tasks:
                task.run_slice()

    def _long_poll_seconds(self) -> float:
        soon = self._invitations.waiting or not self._progress.remaining
        longest = SHORT_WAIT_SECONDS if soon else RECHECK_SECONDS
        return round(min(longest, *(task.seconds_until_resume for task in self._tasks)), 3)

    def _must_stay(self) -> bool:
        """Whether a run that wants no more matches must still go on."""
        if self._leave_by is None:
            self._leave_by = time.monotonic() + MAX_STAY_SECONDS
            # A match may have begun or moved since it was last read.
            for tracked in self._active.all:
                if not tracked.rated:
                    tracked.recheck_now()
        settled = self._load_new.done and self._verify_missed.done and not self._live_is_stale
        in_time = time.monotonic() < self._leave_by
        return self._in_queue or not settled or self._active.must_stay(for_unrated=in_time)

    @property
    def _in_queue(self) -> bool:
        return self._tickets is not None and (bool(self._tickets) or self._tickets.has_unconfirmed)

    def _move(self, matches: list[Match]) -> None:
        ours = [match for match in matches if self._active.update(match)]
        asked, accepted = self._mover.asked, self._mover.accepted
        failure = self._mover.play(ours)
        if not failure or self._mover.accepted > accepted:
            self._outage.end()
        if failure:
            time.sleep(self._outage.delay_after(failure))
        elif matches and self._mover.asked == asked:
            time.sleep(UNPLAYABLE_TURN_SLEEP_SECONDS)

    def _poll_tickets(self) -> Iterator[object]:
        if self._tickets is not None and self._progress.remaining:
            for match_id in self._tickets.seated_matches(self._live):
                self._active.expect(match_id)
                yield None

    def _finish_ended(self) -> Iterator[object]:
        for match in self._active.verify_ended(self._live):
            if match and match["status"] == "finished":
                match_id = match["id"]
                try:
                    self._on_finish(match)
                except Exception as error:  # noqa: BLE001 (the run raises it at its end)
                    self._progress.fail(match_id, error, fatal=True)
            yield None

    def _enter_queue(self) -> Iterator[object]:
        # Until every live match is known, the number of tickets to enter is unknown.
        if self._tickets is None or not self._load_new.done or not self._progress.remaining:
            return
        wanted = min(self._concurrency, self._progress.remaining)
        while (
            self._tickets.has_unconfirmed or len(self._tickets) + self._active.rated_count < wanted
        ):
            self._tickets.enter()
            yield None

    def _leave_queue(self) -> Iterator[object]:
        if self._tickets is not None and self._in_queue and not self._progress.remaining:
            self._tickets.leave()
            # A ticket may have been seated since the turns were read.
            self._live_is_stale = True
            yield None
