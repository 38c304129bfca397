"""The rounds of a running bot: read the turns, move, and do the chores."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from doubloon_client._backoff import Outage
from doubloon_client._chores import Chore
from doubloon_client._client import Client
from doubloon_client._errors import DoubloonError
from doubloon_client._invitations import Invitations
from doubloon_client._mover import Mover
from doubloon_client._progress import Progress
from doubloon_client._roster import Roster
from doubloon_client._shapes import Match
from doubloon_client._tickets import RECHECK_SECONDS, Tickets

# The server does not hold a wait while it is the player's turn, even in another bot's game.
FOREIGN_TURN_SECONDS = 0.25
# For when the run waits for time to pass, which is no news to the server.
SHORT_WAIT_SECONDS = 0.5
# How long a run that has played its matches stays for unrated ones.
MAX_STAY_SECONDS = 600
# A round has time for no more, and the rest would be read for nothing.
TURNS_AT_ONCE = 256


@dataclass(frozen=True)
class Plan:
    concurrency: int
    on_finish: Callable[[Match], object]


class Loop:
    """Its client never retries. A step that fails is taken again in a later round."""

    def __init__(
        self,
        client: Client,
        plan: Plan,
        progress: Progress,
        roster: Roster,
        mover: Mover,
        tickets: Tickets | None,
        invitations: Invitations,
    ) -> None:
        self._client, self._plan, self._progress = client, plan, progress
        self._roster, self._mover = roster, mover
        self._tickets, self._invitations = tickets, invitations
        self._live: set[str] = set()
        self._invited: list[str] = []
        self._tag: str | None = None
        self._live_is_stale = False
        self._leave_by: float | None = None
        self._outage = Outage()
        self._seating = Chore(lambda: roster.meet_new(self._live))
        self._catching_up = Chore(lambda: roster.missed_endings(self._live))
        self._chores = [
            Chore(self._follow_tickets),
            self._seating,
            self._catching_up,
            Chore(self._finish),
            Chore(self._enter),
            Chore(self._leave_queue),
            Chore(lambda: invitations.answer(self._invited)),
        ]

    def run(self) -> None:
        while self._progress.remaining or self._has_duties():
            try:
                turns = self._client.turns(wait=self._wait(), tag=self._tag, limit=TURNS_AT_ONCE)
            except DoubloonError as error:
                time.sleep(self._outage.pause_after(error))
                continue
            self._tag, self._invited = turns["tag"], turns["invitations"]
            self._live, self._live_is_stale = set(turns["live"]), False
            self._move(turns["matches"])
            for chore in self._chores:
                chore.work()

    def _wait(self) -> float:
        soon = self._invitations.waiting or not self._progress.remaining
        longest = SHORT_WAIT_SECONDS if soon else RECHECK_SECONDS
        return round(min(longest, *(chore.seconds_to_go for chore in self._chores)), 3)

    def _has_duties(self) -> bool:
        if self._leave_by is None:
            self._leave_by = time.monotonic() + MAX_STAY_SECONDS
            # A match may have begun or moved since it was last read.
            for table in self._roster.tables:
                if not table.rated:
                    table.recheck_now()
        settled = self._seating.done and self._catching_up.done and not self._live_is_stale
        in_time = time.monotonic() < self._leave_by
        return self._in_queue or not settled or self._roster.must_stay(for_unrated=in_time)

    @property
    def _in_queue(self) -> bool:
        return self._tickets is not None and (bool(self._tickets) or self._tickets.in_doubt)

    def _move(self, matches: list[Match]) -> None:
        ours = [match for match in matches if self._roster.meet(match)]
        asked, accepted = self._mover.asked, self._mover.accepted
        failure = self._mover.play(ours)
        if not failure or self._mover.accepted > accepted:
            self._outage.end()
        if failure:
            time.sleep(self._outage.pause_after(failure))
        elif matches and self._mover.asked == asked:
            time.sleep(FOREIGN_TURN_SECONDS)

    def _follow_tickets(self) -> Iterator[object]:
        if self._tickets is not None and self._progress.remaining:
            for match_id in self._tickets.seated(self._live):
                self._roster.expect(match_id)
                yield None

    def _finish(self) -> Iterator[object]:
        for match in self._roster.endings(self._live):
            if match and match["status"] == "finished":
                match_id = match["id"]
                try:
                    self._plan.on_finish(match)
                except Exception as error:  # noqa: BLE001 (the run raises it at its end)
                    self._progress.fail(match_id, error, fatal=True)
            yield None

    def _enter(self) -> Iterator[object]:
        # Until every live match is known, there is no telling how many more are wanted.
        if self._tickets is None or not self._seating.done or not self._progress.remaining:
            return
        wanted = min(self._plan.concurrency, self._progress.remaining)
        while self._tickets.in_doubt or len(self._tickets) + self._roster.rated < wanted:
            self._tickets.enter()
            yield None

    def _leave_queue(self) -> Iterator[object]:
        if self._tickets is not None and self._in_queue and not self._progress.remaining:
            self._tickets.leave()
            # A ticket may have been seated since the turns were read.
            self._live_is_stale = True
            yield None
