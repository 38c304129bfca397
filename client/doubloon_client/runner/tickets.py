"""A bot's tickets in the matchmaking queue, each polled until it has its match."""

import secrets
import time
from collections.abc import Iterator

from doubloon_client.client import Client
from doubloon_client.models import Json

# A match is pushed only at the bot's first turn. Until then, only its ticket names it.
RECHECK_SECONDS = 5
# Distinguishes the tickets of `run` from those that a program entered itself.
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
        self._changes = 0
        self._recheck_at = 0.0

    def __len__(self) -> int:
        return len(self._held)

    def withdraw_leftovers(self) -> None:
        """Withdraws the tickets that a killed run left, which may be too many or on other terms."""
        others = [it for it in self.leave() if it["game"] != self._game]
        by_hand = {it["game"] for it in others if not it["ticket"].startswith(PREFIX)}
        # This run's requests would make the server pair a dead run's tickets for other games too.
        # If such a run is still alive, it enters its tickets again.
        for game in {it["game"] for it in others} - by_hand:
            self._client.withdraw(game=game)

    def leave(self) -> list[Json]:
        """Withdraws the game's tickets, and returns all that the player still has."""
        self.withdraw()
        left = self._client.tickets()
        # A ticket of this game that remains was being seated during the withdrawal.
        self._held = {it["ticket"] for it in left if it["game"] == self._game}
        self._unconfirmed = None
        return left

    def withdraw(self) -> int:
        return self._client.withdraw(game=self._game)

    def enter(self) -> None:
        """Enters one ticket. After a failure it resends the same one, which may have arrived."""
        self._unconfirmed = self._unconfirmed or PREFIX + secrets.token_hex(16)
        if self._send(self._unconfirmed)["match"]:
            self._recheck_at = 0.0
        self._held.add(self._unconfirmed)
        self._unconfirmed = None

    @property
    def has_unconfirmed(self) -> bool:
        return self._unconfirmed is not None

    def seated_matches(self, changes: int) -> Iterator[str]:
        """Yields the match id of each ticket that was seated, and stops tracking the ticket.

        `changes` counts the rated matches that have begun or ended.
        """
        # Polling at every call would cost a bot that queues while it plays about 15% more CPU.
        # A match's end counts as a change, because a match can begin before its ticket says so.
        if self._held and (changes != self._changes or time.monotonic() > self._recheck_at):
            waiting = {it["ticket"] for it in self._client.tickets()}
            for ticket in self._held - waiting:
                # With no match, somebody had withdrawn the ticket. This request queues it again.
                if match_id := self._send(ticket)["match"]:
                    self._held.remove(ticket)
                    yield match_id
            self._recheck_at = time.monotonic() + RECHECK_SECONDS
        self._changes = changes

    def _send(self, ticket: str) -> Json:
        return self._client.enqueue(
            self._game,
            self._seats,
            ticket=ticket,
            fill_after=self._fill_after,
            fill_level=self._fill_level,
        )
