"""Long polls: requests that stay open until something changes. Event streams use them too."""

import contextlib
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Literal, TypeVar

import gevent
from flask import request

from doubloon.matches import Match
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services.context import Context

# A notification can get lost, so each open request also reads the store this often.
POLL_SECONDS = 5
# With many open requests, the interval grows to keep their reads under this rate.
MAX_POLLS_PER_SECOND = 25
# An address may have four open requests for each free slot: four fifths of what others have left.
MAX_OPEN_PER_FREE_SLOT = 4
# Well inside the time for which a player counts as present after a request.
PRESENCE_SECONDS = 15

NO_SLOT = "This server holds as many streams and waits as it can. Try again, or leave out `wait`."

Condition = Callable[[Match], bool]
Kind = Literal["wait", "stream"]
Value = TypeVar("Value")


def past(seq: int) -> Condition:
    return lambda match: match.seq > seq


def turn_of(seat: int | None) -> Condition:
    """Never true for a spectator's None, so a spectator waits for the match to end."""
    return lambda match: seat is not None and match.awaits(seat)


class LongPolls:
    """This process's open long polls. Their number is capped, to leave connections for others."""

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._open: set[LongPoll] = set()
        self._by_address: Counter[str] = Counter()
        self._shutting_down = False

    def open(
        self, ctx: Context, topic: str, kind: Kind = "wait", player: str | None = None
    ) -> "LongPoll":
        """Subscribes the current request to a match's id or a player's id. Close the result.

        `player` counts as present in the queue for as long as the request waits.
        """
        free, own = self._slots - len(self._open), self._by_address[ctx.address]
        if free <= 0:
            raise RefusedError(Code.UNAVAILABLE, NO_SLOT)
        if ctx.limits.per_client and own >= MAX_OPEN_PER_FREE_SLOT * free:
            raise _too_many_from_address(own)
        poll = LongPoll(self, ctx, topic, kind, player)
        self._open.add(poll)
        self._by_address[ctx.address] += 1
        if self._shutting_down:
            poll.cancel()
        return poll

    def release(self, poll: "LongPoll", address: str) -> None:
        self._open.remove(poll)
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]

    def shut_down(self) -> None:
        """Makes every long poll answer and every stream end, those opened later too."""
        self._shutting_down = True
        for poll in self._open:
            poll.cancel()

    def poll_seconds(self) -> float:
        return max(POLL_SECONDS, len(self._open) / MAX_POLLS_PER_SECOND)


class LongPoll:
    def __init__(
        self, registry: LongPolls, ctx: Context, topic: str, kind: Kind, player: str | None
    ) -> None:
        self.cancelled = False
        """Whether the client has disconnected, or the server is shutting down."""
        self._disconnected = False
        self._registry = registry
        self._store = ctx.store
        self._address = ctx.address
        self._topic = topic
        self._kind = kind
        self._player = player
        self._next_poll_at = 0.0
        self._notified = threading.Event()
        self._store.notifications.subscribe(topic, self._notified)
        self._store.metrics.adjust_gauge(kind, 1)
        client = request.environ.get("gunicorn.socket")
        self._watcher = gevent.spawn(self._watch_for_disconnect, client) if client else None

    def wait_for_match(self, done: Condition, seconds: float) -> Match:
        """Returns the match once it is `done` or over, time is up, or the poll is cancelled."""
        return self.wait_for(self.load_match, lambda match: match.over or done(match), seconds)

    def wait_for(
        self, read: Callable[[], Value], done: Callable[[Value], bool], seconds: float
    ) -> Value:
        """Calls `read` after each notification until its value is `done`, and returns that."""
        deadline = time.monotonic() + seconds
        while True:
            self.start_read()
            value = read()
            if done(value) or time.monotonic() >= deadline or self.cancelled:
                return value
            self._wait_as_present(deadline)
            if self.cancelled:
                # Thousands may be cancelled at once, and one more read each would swamp the store.
                return value

    def load_match(self) -> Match:
        return self._store.events.load(self._topic).match

    def start_read(self) -> None:
        """Call this before each read, so that a notification that comes during it is not lost."""
        self._notified.clear()
        self._next_poll_at = time.monotonic() + self._registry.poll_seconds()

    def wait_until_read_is_due(self, timeout: float) -> bool:
        """Waits for a notification or the next poll. Returns False if `timeout` comes first."""
        until_poll = self._next_poll_at - time.monotonic()
        return self._notified.wait(max(0, min(until_poll, timeout))) or until_poll <= timeout

    def cancel(self) -> None:
        self.cancelled = True
        self._notified.set()

    def close(self) -> None:
        self._store.notifications.unsubscribe(self._topic, self._notified)
        self._store.metrics.adjust_gauge(self._kind, -1)
        self._registry.release(self, self._address)
        if self._watcher is not None:
            self._watcher.kill()

    def _wait_as_present(self, deadline: float) -> None:
        while (left := deadline - time.monotonic()) > 0:
            if self._player:
                self._store.presence.mark_present(self._player)
            if self.wait_until_read_is_due(min(left, PRESENCE_SECONDS) if self._player else left):
                break
        if self._player and self._disconnected:
            self._store.presence.mark_absent(self._player)

    def _watch_for_disconnect(self, client: socket.socket) -> None:
        # A WSGI app otherwise learns of a disconnect only when it next writes.
        with contextlib.suppress(OSError):
            if client.recv(1, socket.MSG_PEEK):
                return
        self._disconnected = True
        self.cancel()


def _too_many_from_address(count: int) -> RefusedError:
    limit = "streams_per_address"
    detail = f"Your address has {count:,} streams and waits open, its share by the limit {limit}."
    return RefusedError(Code.RATE_LIMITED, f"{detail} Close some first.", limit=limit)
