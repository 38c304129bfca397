"""A bot's tickets in the matchmaking queue, each polled until it has its match."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from doubloon_client.client import Client
from doubloon_client.models import Json
from doubloon_client.runner.channel import Channel

# A match is pushed only at the bot's first turn. Until then, only its ticket names it.
RECHECK_SECONDS = 5
# Distinguishes the tickets of `run` from those that a program entered itself.
PREFIX = "run-"
MAX_BATCH_SIZE = 128

OnSeated = Callable[[str], None]
"""Takes the id of a ticket's match."""


class Tickets:
    def __init__(self, client: Client, channel: Channel, game: str, terms: Json) -> None:
        self._client, self._channel = client, channel
        self._game, self._terms = game, terms
        self._held: set[str] = set()
        self._unconfirmed: set[str] = set()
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
        self._unconfirmed.clear()
        return left

    def withdraw(self) -> int:
        return self._client.withdraw(game=self._game)

    def enter(self, count: int, on_seated: OnSeated) -> None:
        """Enters up to `count`. After a failure it resends those, which may have arrived."""
        if not self._unconfirmed:
            count = min(count, MAX_BATCH_SIZE)
            self._unconfirmed = {PREFIX + secrets.token_hex(16) for _ in range(count)}
        self._send(self._unconfirmed, on_seated)

    @property
    def has_unconfirmed(self) -> bool:
        return bool(self._unconfirmed)

    def poll(self, changes: int, on_seated: OnSeated) -> Iterator[None]:
        """Finds the tickets that were seated, and stops tracking them. Yields after each batch.

        `changes` counts the rated matches that have begun or ended.
        """
        # Polling at every call would cost a bot that queues while it plays about 15% more CPU.
        # A match's end counts as a change, because a match can begin before its ticket says so.
        if self._held and (changes != self._changes or time.monotonic() > self._recheck_at):
            gone = iter(self._held - {it["ticket"] for it in self._client.tickets()})
            # One that has no match had been withdrawn by somebody, and this queues it again.
            while batch := list(islice(gone, MAX_BATCH_SIZE)):
                self._send(batch, on_seated)
                yield None
            self._recheck_at = time.monotonic() + RECHECK_SECONDS
        self._changes = changes

    def _send(self, tickets: Iterable[str], on_seated: OnSeated) -> None:
        request = {"op": "enqueue", "game": self._game, **self._terms}
        replies = self._channel.ask([request | {"ticket": it} for it in tickets])
        for ticket in (it.body["ticket"] for it in replies if not it.error):
            self._unconfirmed.discard(ticket["ticket"])
            self._held.add(ticket["ticket"])
            if ticket["match"]:
                self._held.remove(ticket["ticket"])
                on_seated(ticket["match"])
        if errors := [it.error for it in replies if it.error]:
            raise max(errors, key=lambda error: error.retry_after or 0)
