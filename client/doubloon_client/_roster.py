"""The matches that a running bot has a seat in, from first sight to verification."""

import time
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from doubloon_client._client import Client
from doubloon_client._errors import NotFoundError, VerificationError
from doubloon_client._journal import Journal
from doubloon_client._output import tell_ending, tell_seating, warn
from doubloon_client._shapes import Match, is_over
from doubloon_client._witness import Witness

# A resigned seat gets no news of its match, and has to ask.
RESIGNED_RECHECK_SECONDS = 5
# Enough to know a match again when its ticket is slow to tell of it.
REMEMBERED_ENDINGS = 5000


@dataclass
class _Table:
    witness: Witness
    rated: bool
    clocked: bool
    started: bool
    recheck_at: float = 0.0


class Roster:
    def __init__(self, client: Client, name: str, game: str) -> None:
        self._client = client
        self._name, self._game = name, game
        self._tables: dict[str, _Table] = {}
        self._foreign: set[str] = set()
        self._ended: deque[str] = deque(maxlen=REMEMBERED_ENDINGS)
        self._journal = Journal(client.url, name, game)
        self._inherited = self._journal.matches()

    def __len__(self) -> int:
        return len(self._tables)

    def __getitem__(self, match_id: str) -> Witness:
        return self._tables[match_id].witness

    @property
    def rated(self) -> int:
        return sum(table.rated for table in self._tables.values())

    def knows(self, match_id: str) -> bool:
        return match_id in self._tables or match_id in self._foreign or match_id in self._ended

    def meet(self, match: Match) -> bool:
        """Takes note of a match of the player's, and tells whether it is this bot's to play."""
        match_id = match["id"]
        if not self.knows(match_id):
            self._add(match)
        if table := self._tables.get(match_id):
            table.witness.saw(match)
            table.started = match["status"] != "waiting"
        return table is not None

    def endings(self, live: Collection[str]) -> Iterator[Match | None]:
        """Looks at each match that is not `live`. Gives it once it is over and verified."""
        for match_id in [it for it in self._tables if it not in live]:
            if time.monotonic() < self._tables[match_id].recheck_at:
                continue
            # To the back, so that one whose requests keep failing holds up no other.
            table = self._tables[match_id] = self._tables.pop(match_id)
            match = self._client.match(match_id)
            self.meet(match)
            if not is_over(match):
                if match["seats"][table.witness.seat].get("resigned"):
                    table.recheck_at = time.monotonic() + RESIGNED_RECHECK_SECONDS
                yield None
                continue
            self._close(table.witness, match)
            yield match

    def missed_endings(self, live: Collection[str]) -> Iterator[None]:
        """Verifies the matches of earlier runs that have ended since."""
        while self._inherited:
            match_id = self._inherited[-1]
            if match_id not in live and not self.knows(match_id):
                self._close_if_over(match_id)
            self._inherited.pop()
            yield None

    def has_a_clock_running(self) -> bool:
        return any(
            table.started or self._client.match(match_id)["status"] != "waiting"
            for match_id, table in self._tables.items()
            if table.clocked
        )

    def _close_if_over(self, match_id: str) -> None:
        try:
            match = self._client.match(match_id)
        except NotFoundError:
            warn(f"The server no longer has match {match_id}, so it cannot be verified.")
            self._journal.forget(match_id)
            return
        if is_over(match):
            self._close(self._witness(match), match)

    def _close(self, witness: Witness, match: Match) -> None:
        log = self._client.log(witness.id)
        self._tables.pop(witness.id, None)
        try:
            witness.verify(match, log)
        except VerificationError as error:
            if evidence := self._journal.set_aside(witness.id):
                error.add_note(f"What the bot saw and sent is kept in {evidence}.")
            raise
        self._journal.forget(witness.id)
        self._ended.append(witness.id)
        tell_ending(match, witness.seat)

    def _witness(self, match: Match) -> Witness:
        holders = [(it["kind"], it.get("name")) for it in match["seats"]]
        return Witness(match, holders.index(("player", self._name)), self._journal)

    def _add(self, match: Match) -> None:
        match_id = match["id"]
        if match["game"] != self._game:
            self._foreign.add(match_id)
            warn(f"Leaving match {match_id} alone, as its game is {match['game']}.")
            return
        witness, clocked = self._witness(match), match["turn_seconds"] is not None
        self._tables[match_id] = _Table(witness, match["rated"], clocked, started=False)
        tell_seating(match, witness.seat)
