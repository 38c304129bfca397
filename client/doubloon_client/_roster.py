"""The matches that a running bot has a seat in, from first sight to verification."""

import time
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from doubloon_client._backoff import DAMAGED_SECONDS
from doubloon_client._client import Client
from doubloon_client._errors import (
    ApiError,
    ForbiddenError,
    InternalError,
    MatchOverError,
    NotFoundError,
    NotYourTurnError,
    UnavailableError,
    VerificationError,
)
from doubloon_client._journal import Journal
from doubloon_client._output import tell, tell_ending, tell_seating, warn
from doubloon_client._progress import Progress
from doubloon_client._shapes import Match, is_over
from doubloon_client._table import Table
from doubloon_client._witness import Witness

# Enough to know a match again when its ticket is slow to tell of it.
REMEMBERED_ENDINGS = 5000
RETRY_SECONDS = 1


class _Failing(NamedTuple):
    since: float
    retry_at: float


class Roster:
    """A fault of one match's goes to `progress`, and the others go on."""

    def __init__(self, client: Client, name: str, game: str, progress: Progress) -> None:
        self._client, self._progress = client, progress
        self._name, self._game = name, game
        self._tables: dict[str, Table] = {}
        self._expected: set[str] = set()
        self._foreign: set[str] = set()
        self._failing: dict[str, _Failing] = {}
        self._ended: deque[str] = deque(maxlen=REMEMBERED_ENDINGS)
        self._dropped: deque[str] = deque(maxlen=REMEMBERED_ENDINGS)
        self._journal = Journal(client.url, name, game)
        self._inherited = self._journal.matches()

    def __getitem__(self, match_id: str) -> Table:
        return self._tables[match_id]

    @property
    def tables(self) -> Collection[Table]:
        return self._tables.values()

    @property
    def rated(self) -> int:
        return len(self._expected) + sum(table.rated for table in self.tables)

    def expect(self, match_id: str) -> None:
        """Takes note of the match that one of this run's tickets was given."""
        if table := self._tables.get(match_id):
            table.witness.cover_from_start()
        elif not self._knows(match_id):
            self._expected.add(match_id)

    def meet(self, match: Match) -> bool:
        """Takes note of a match of the player's, and tells whether this bot can play in it."""
        match_id = match["id"]
        if match_id not in self._tables and match_id not in self._foreign:
            self._add(match)
        if not (table := self._tables.get(match_id)):
            return False
        # It is still played, as the clock would lose it otherwise.
        if rollback := table.witness.rollback_in(match):
            self._progress.fail(match_id, rollback)
        table.saw(match)
        return not table.stuck

    def meet_new(self, live: Collection[str]) -> Iterator[None]:
        for match_id in [*self._expected, *live]:
            if not self._knows(match_id) and self.readable(match_id):
                with self.reading(match_id):
                    self.meet(self._client.match(match_id))
                yield None

    def join(self, match_id: str) -> None:
        self.meet(self._client.join(match_id))
        self[match_id].witness.note_invitation()

    def resign(self, match_id: str) -> None:
        """The match is forgotten: it is neither counted nor verified."""
        self[match_id].witness.note_resignation()
        # The match or the seat may have ended just now.
        with suppress(MatchOverError, NotYourTurnError, ForbiddenError):
            self._client.resign(match_id)
        self._drop(match_id)
        self._journal.forget(match_id)
        tell(f"Resigned match {match_id}, which stood still, to make room for an invitation.")

    def note_resignation(self, match_id: str, token: str | None) -> None:
        if token is None and match_id in self._tables:
            self[match_id].witness.note_resignation()

    def bot_failed(self, match_id: str, error: Exception) -> None:
        """Anybody can invite the bot to a position that it fails in, which must not stop it."""
        table = self[match_id]
        table.skip_position()
        self._progress.fail(match_id, error, fatal=not table.witness.invited)
        self._progress.count(match_id, rated=table.rated)

    def lose(self, match_id: str, error: ApiError) -> None:
        """Gives up a deleted or damaged match. Its notes stay, in case it is restored."""
        table = self._tables.get(match_id)
        if table or match_id in self._expected:
            fate = "deleted" if isinstance(error, NotFoundError) else "damaged"
            error.add_note(f"The bot was playing match {match_id}, which seems to be {fate}.")
            self._progress.fail(match_id, error)
            self._progress.count(match_id, rated=table.rated if table else True)
        else:
            warn(f"Leaving match {match_id} alone, as it cannot be read: {error}")
        self._drop(match_id)

    def readable(self, match_id: str) -> bool:
        """False for a moment after the match has answered 500."""
        failing = self._failing.get(match_id)
        return not failing or time.monotonic() >= failing.retry_at

    @contextmanager
    def reading(self, match_id: str) -> Iterator[None]:
        """Takes the errors that concern this match alone."""
        try:
            yield
        except NotFoundError as error:
            self.lose(match_id, error)
        except InternalError as error:
            now = time.monotonic()
            since = self._failing.get(match_id, _Failing(now, now)).since
            self._failing[match_id] = _Failing(since, now + RETRY_SECONDS)
            if now - since >= DAMAGED_SECONDS:
                self.lose(match_id, error)
        else:
            self._failing.pop(match_id, None)

    def endings(self, live: Collection[str]) -> Iterator[Match | None]:
        """Reads each match that is not `live` or has been quiet. Gives it if over and verified."""
        for table in list(self.tables):
            gone = table.id not in live and not table.resigned
            if not ((gone or table.due_for_recheck) and self.readable(table.id)):
                continue
            # To the back, so that one whose requests keep failing holds up no other.
            self._tables[table.id] = self._tables.pop(table.id)
            verified = None
            with self.reading(table.id):
                match = self._client.match(table.id)
                self.meet(match)
                if is_over(match):
                    verified = match if self._close(table.witness, match) else None
                    if match["status"] == "finished" or not verified:
                        self._progress.count(table.id, rated=table.rated)
            yield verified

    def missed_endings(self, live: Collection[str]) -> Iterator[None]:
        """Verifies the matches of earlier runs that have ended since."""
        while self._inherited:
            match_id = self._inherited[-1]
            if match_id not in live and not self._knows(match_id):
                self._close_if_over(match_id)
            self._inherited.pop()
            yield None

    def must_stay(self, *, for_unrated: bool) -> bool:
        return bool(self._expected) or any(
            table.worth_staying_for for table in self.tables if table.rated or for_unrated
        )

    def _knows(self, match_id: str) -> bool:
        known = (self._tables, self._foreign, self._dropped, self._ended)
        return any(match_id in ids for ids in known)

    def _close_if_over(self, match_id: str) -> None:
        try:
            match = self._client.match(match_id)
            if self._seat_in(match) is None:
                warn(f"Match {match_id} no longer has your seat, so it cannot be verified.")
                self._journal.set_aside(match_id)
            elif is_over(match):
                self._close(self._witness(match), match)
        except NotFoundError:
            warn(f"The server no longer has match {match_id}, so it cannot be verified.")
            self._journal.forget(match_id)
        except (InternalError, UnavailableError) as error:
            warn(f"Match {match_id} is left for the next run to verify: {error}")

    def _close(self, witness: Witness, match: Match) -> bool:
        log = self._client.log(witness.id)
        self._tables.pop(witness.id, None)
        self._ended.append(witness.id)
        try:
            findings = witness.verify(match, log)
        except VerificationError as error:
            if evidence := self._journal.set_aside(witness.id):
                error.add_note(f"What the bot saw and sent is kept in {evidence}.")
            self._progress.fail(witness.id, error)
            return False
        self._journal.forget(witness.id)
        tell_ending(match, witness.seat, *findings)
        return True

    def _drop(self, match_id: str) -> None:
        self._tables.pop(match_id, None)
        self._failing.pop(match_id, None)
        self._expected.discard(match_id)
        self._dropped.append(match_id)

    def _seat_in(self, match: Match) -> int | None:
        holders = [(it["kind"], it.get("name")) for it in match["seats"]]
        return holders.index(("player", self._name)) if ("player", self._name) in holders else None

    def _witness(self, match: Match) -> Witness:
        seat = self._seat_in(match)
        assert seat is not None, "the server lists only the player's own matches"
        return Witness(match, seat, self._journal)

    def _add(self, match: Match) -> None:
        match_id = match["id"]
        if match["game"] != self._game:
            self._foreign.add(match_id)
            warn(f"Leaving match {match_id} alone, as its game is {match['game']}.")
            return
        if match_id in self._ended:
            revived = f"Match {match_id} was rolled back: it had ended, and is live again."
            self._progress.fail(match_id, VerificationError(revived))
        witness = self._witness(match)
        self._tables[match_id] = Table(match, witness)
        if match_id in self._expected:
            self._expected.remove(match_id)
            witness.cover_from_start()
        tell_seating(match, witness.seat)
