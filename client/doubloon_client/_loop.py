"""The rounds of a running bot: read the turns, move, and do the chores."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from doubloon_client._backoff import Outage, patiently
from doubloon_client._chores import Chore
from doubloon_client._client import Client
from doubloon_client._errors import (
    DoubloonError,
    ForbiddenError,
    MatchFullError,
    MatchOverError,
)
from doubloon_client._mover import Mover
from doubloon_client._output import tell
from doubloon_client._roster import Roster
from doubloon_client._shapes import Match
from doubloon_client._tickets import RECHECK_SECONDS, Tickets

# The server does not hold a wait while it is the player's turn, even in another bot's game.
FOREIGN_TURN_SECONDS = 0.25
# A round has time for no more, and the rest would be read for nothing.
TURNS_AT_ONCE = 256


@dataclass(frozen=True)
class Plan:
    game: str
    matches: float
    concurrency: int
    accept: Callable[[Match], bool] | None
    on_finish: Callable[[Match], object]


class Loop:
    """Its client never retries. A step that fails is taken again in a later round."""

    def __init__(
        self, client: Client, plan: Plan, roster: Roster, mover: Mover, tickets: Tickets | None
    ) -> None:
        self._client, self._plan = client, plan
        self._roster, self._mover, self._tickets = roster, mover, tickets
        self._finished = 0
        self._live: set[str] = set()
        self._invitations: list[str] = []
        self._passed_over: set[str] = set()
        self._tag: str | None = None
        self._outage = Outage()
        self._seating = Chore(self._find_seats)
        self._catching_up = Chore(lambda: roster.missed_endings(self._live))
        others = map(Chore, (self._finish, self._enter, self._answer))
        self._chores = [self._seating, self._catching_up, *others]

    def run(self) -> None:
        if self._tickets is not None:
            patiently(self._tickets.start_afresh)
        while self._finished < self._plan.matches or patiently(self._has_duties):
            try:
                wait = min(RECHECK_SECONDS, *(chore.seconds_to_go for chore in self._chores))
                turns = self._client.turns(wait=round(wait, 3), tag=self._tag, limit=TURNS_AT_ONCE)
            except DoubloonError as error:
                time.sleep(self._outage.pause_after(error))
                continue
            self._tag, self._invitations = turns["tag"], turns["invitations"]
            self._live = set(turns["live"])
            self._move(turns["matches"])
            for chore in self._chores:
                chore.work()

    def _has_duties(self) -> bool:
        settled = self._seating.done and self._catching_up.done
        return bool(self._tickets) or not settled or self._roster.has_a_clock_running()

    def _move(self, matches: list[Match]) -> None:
        ours = [match for match in matches if self._roster.meet(match)]
        before = self._mover.accepted
        failure = self._mover.play(ours)
        if not failure or self._mover.accepted > before:
            self._outage.end()
        if failure:
            time.sleep(self._outage.pause_after(failure))
        elif matches and not ours:
            time.sleep(FOREIGN_TURN_SECONDS)

    def _find_seats(self) -> Iterator[object]:
        seated = () if self._tickets is None else self._tickets.seated(self._live)
        for match_id in chain(self._live, seated):
            yield self._roster.knows(match_id) or self._roster.meet(self._client.match(match_id))

    def _finish(self) -> Iterator[object]:
        for match in self._roster.endings(self._live):
            if match and match["status"] == "finished":
                self._finished += match["rated"] or self._tickets is None
                _call(self._plan.on_finish, match)
            yield match

    def _enter(self) -> Iterator[object]:
        # Until every live match is known, there is no telling how many more are wanted.
        if self._tickets is None or not self._seating.done:
            return
        wanted = min(self._plan.concurrency, self._plan.matches - self._finished)
        while self._tickets.in_doubt or len(self._tickets) + self._roster.rated < wanted:
            self._tickets.enter()
            yield None

    def _answer(self) -> Iterator[object]:
        self._passed_over.intersection_update(self._invitations)
        for match_id in self._invitations:
            if match_id not in self._passed_over and self._finished < self._plan.matches:
                # Somebody may have called the match off since it was listed.
                with suppress(MatchOverError, MatchFullError, ForbiddenError):
                    self._answer_invitation(self._client.match(match_id))
                self._passed_over.add(match_id)
                yield match_id

    def _answer_invitation(self, match: Match) -> None:
        match_id, accept = match["id"], self._plan.accept
        if match["game"] != self._plan.game:
            tell(f"Leaving the invitation to match {match_id}, as its game is {match['game']}.")
        elif accept is None or _call(accept, match):
            self._roster.meet(self._client.join(match_id))
        else:
            self._client.decline(match_id)
            tell(f"Declined match {match_id}.")


def _call(callback: Callable[[Match], object], match: Match) -> object:
    """An error of the callback's own client must not pass for an outage of ours."""
    try:
        return callback(match)
    except DoubloonError as error:
        raise RuntimeError(f"A function given to `run` failed on match {match['id']}.") from error
