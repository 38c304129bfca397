"""Takes as many invitations as the bot can play in time, and keeps room for new ones."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from doubloon_client._client import Client
from doubloon_client._errors import (
    ForbiddenError,
    InternalError,
    MatchFullError,
    MatchOverError,
    NotFoundError,
)
from doubloon_client._output import tell, warn
from doubloon_client._progress import Progress
from doubloon_client._roster import Roster
from doubloon_client._shapes import Match
from doubloon_client._table import Table
from doubloon_client._verification import is_players_move
from doubloon_client._workload import Workload

MAX_ACCEPTED = 32
# How long a match must stall before it is resigned, if a waiting invitation needs its place.
UNPLAYED_SECONDS = 30
ABANDONED_SECONDS = 600
# The server's `invitations_per_player`, at which nobody else can invite the bot.
MAX_UNANSWERED = 1000
RETRY_SECONDS = 30
_CALLED_OFF = (MatchOverError, MatchFullError, ForbiddenError, NotFoundError)


class _Invitation(NamedTuple):
    created_at: int
    id: str
    clock: int | None
    wanted: bool


class Invitations:
    def __init__(
        self,
        client: Client,
        game: str,
        accept: Callable[[Match], object] | None,
        roster: Roster,
        workload: Workload,
        progress: Progress,
    ) -> None:
        self._client, self._game, self._accept = client, game, accept
        self._roster, self._workload, self._progress = roster, workload, progress
        self._unanswered: dict[str, _Invitation] = {}
        self._retry_at: dict[str, float] = {}

    @property
    def waiting(self) -> bool:
        return any(it.wanted for it in self._unanswered.values())

    def answer(self, listed: Sequence[str]) -> Iterator[None]:
        """Yields after each step."""
        self._unanswered = {it: self._unanswered[it] for it in listed if it in self._unanswered}
        self._retry_at = {it: self._retry_at[it] for it in listed if it in self._retry_at}
        for match_id in listed:
            due = time.monotonic() >= self._retry_at.get(match_id, -math.inf)
            if match_id not in self._unanswered and due and self._progress.remaining:
                with self._answering(match_id):
                    self._consider(self._client.match(match_id))
                yield None
        while self._progress.remaining and self._take_one():
            yield None
        if len(self._unanswered) >= MAX_UNANSWERED:
            oldest = min(self._unanswered.values())
            with self._answering(oldest.id):
                self._client.decline(oldest.id)
                tell(f"Declined match {oldest.id}, the oldest of {MAX_UNANSWERED:,} invitations.")

    def _consider(self, match: Match) -> None:
        match_id = match["id"]
        invitation = _Invitation(match["created_at"], match_id, match["turn_seconds"], wanted=False)
        if match["game"] != self._game:
            tell(f"Leaving the invitation to match {match_id}, as its game is {match['game']}.")
            self._unanswered[match_id] = invitation
            return
        try:
            wanted = self._accept is None or self._accept(match)
        except Exception as error:  # noqa: BLE001 (the run raises it at its end)
            self._progress.fail(match_id, error)
            self._progress.count(match_id, rated=False)
            self._unanswered[match_id] = invitation
            return
        if wanted:
            self._unanswered[match_id] = invitation._replace(wanted=True)
        else:
            self._client.decline(match_id)
            tell(f"Declined match {match_id}.")

    def _take_one(self) -> bool:
        """Joins a match or makes room for one, and tells whether it could."""
        if not self.waiting:
            return False
        workload = self._workload
        rated_load, load = workload.rated_load(), workload.total_load()
        accepted = [it for it in self._roster.tables if it.witness.invited and not it.resigned]
        # Until a turn has been timed, there is no telling whether two clocks can be met.
        untimed = not workload.measured and any(it.clock and not it.idle for it in accepted)
        # The newest first, so that a flood holds up no later one, and all bots agree on the order.
        playable = [
            it
            for it in sorted(self._unanswered.values(), reverse=True)
            if it.wanted and workload.fits(it.clock, rated_load) and not (untimed and it.clock)
        ]
        if not playable:
            return False
        if len(accepted) >= MAX_ACCEPTED:
            return self._make_room(accepted, playable[0])
        if fitting := next((it for it in playable if workload.fits(it.clock, load)), None):
            with self._answering(fitting.id):
                self._roster.join(fitting.id)
            return True
        return self._make_room([it for it in accepted if it.clock and it.started], playable[0])

    def _make_room(self, accepted: list[Table], invitation: _Invitation) -> bool:
        def expendable(table: Table) -> bool:
            # Not for an older one, or the matches of one large batch would push each other out.
            quickly = not table.rival_has_moved and invitation.created_at > table.created_at
            return table.stalled_seconds > (UNPLAYED_SECONDS if quickly else ABANDONED_SECONDS)

        candidates = [it for it in filter(expendable, accepted) if self._roster.readable(it.id)]
        if not candidates:
            return False
        table = min(candidates, key=lambda it: (it.rival_has_moved, -it.stalled_seconds))
        with self._roster.reading(table.id):
            table.rival_has_moved = any(
                is_players_move(entry) and entry["seat"] != table.witness.seat
                for entry in self._client.events(table.id)
            )
            self._roster.meet(self._client.match(table.id))
            if expendable(table):
                self._roster.resign(table.id)
        return True

    @contextmanager
    def _answering(self, match_id: str) -> Iterator[None]:
        """A fault of one invitation's holds up no other."""
        was_waiting = match_id in self._unanswered
        try:
            yield
        except (*_CALLED_OFF, InternalError) as error:
            if isinstance(error, InternalError) and match_id not in self._retry_at:
                warn(f"The invitation to match {match_id} cannot be answered: {error}")
            self._retry_at[match_id] = time.monotonic() + RETRY_SECONDS
        if was_waiting:
            del self._unanswered[match_id]
