"""A bot's tickets, each followed until it has its match."""

import secrets
import time
from collections.abc import Collection, Iterator

from doubloon_client._client import Client
from doubloon_client._shapes import Json

# A match can start and end between two reads of the turns, and then only its ticket tells of it.
RECHECK_SECONDS = 5
# Tells the tickets of a run from those that a program entered itself.
PREFIX = "run-"


class Tickets:
    def __init__(
        self, client: Client, game: str, seats: int, fill_after: int | None, fill_level: str | None
    ) -> None:
        self._client = client
        self._game, self._seats = game, seats
        self._fill_after, self._fill_level = fill_after, fill_level
        self._held: set[str] = set()
        self._unconfirmed: str | None = None
        self._live: set[str] = set()
        self._recheck_at = 0.0

    def __len__(self) -> int:
        return len(self._held)

    def start_afresh(self) -> None:
        """A run that was killed has left its tickets, perhaps too many or on other terms."""
        others = [it for it in self.leave() if it["game"] != self._game]
        by_hand = {it["game"] for it in others if not it["ticket"].startswith(PREFIX)}
        # This run's requests would wake those of another game too. A live run enters its own again.
        for game in {it["game"] for it in others} - by_hand:
            self._client.withdraw(game=game)

    def leave(self) -> list[Json]:
        """Withdraws the game's tickets, and gives those that the player still has."""
        self.withdraw()
        left = self._client.tickets()
        # Those that remain were being seated just then.
        self._held = {it["ticket"] for it in left if it["game"] == self._game}
        self._unconfirmed = None
        return left

    def withdraw(self) -> int:
        return self._client.withdraw(game=self._game)

    def enter(self) -> None:
        """After a failure the same ticket goes again, as it may have arrived."""
        self._unconfirmed = self._unconfirmed or PREFIX + secrets.token_hex(16)
        if self._send(self._unconfirmed)["match"]:
            self._recheck_at = 0.0
        self._held.add(self._unconfirmed)
        self._unconfirmed = None

    @property
    def in_doubt(self) -> bool:
        return self._unconfirmed is not None

    def seated(self, live: Collection[str]) -> Iterator[str]:
        """The matches of the tickets that have been seated, which are then held no more."""
        if self._held and (not self._live.issuperset(live) or time.monotonic() > self._recheck_at):
            waiting = {it["ticket"] for it in self._client.tickets()}
            for ticket in self._held - waiting:
                # No match means that somebody withdrew the ticket, and this has entered it again.
                if match_id := self._send(ticket)["match"]:
                    self._held.remove(ticket)
                    yield match_id
            self._recheck_at = time.monotonic() + RECHECK_SECONDS
        self._live = set(live)

    def _send(self, ticket: str) -> Json:
        return self._client.enqueue(
            self._game,
            self._seats,
            ticket=ticket,
            fill_after=self._fill_after,
            fill_level=self._fill_level,
        )
