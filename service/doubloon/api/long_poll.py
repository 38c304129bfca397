"""Requests that stay open until there is news: waits and event streams."""

import contextlib
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Literal, TypeVar

import gevent
from flask import request

from doubloon.api.allowances import own_address
from doubloon.matches import Match
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import Store

# Wake-ups can get lost, so a held request reads the log this often. A crowd takes longer over it.
POLL_SECONDS = 5
MOST_POLLS_PER_SECOND = 25
# So the first address gets four fifths of the places, the next four fifths of the rest, and so on.
MOST_HELD_PER_FREE = 4
# Well inside the time for which a player who was heard from counts as present.
PRESENCE_SECONDS = 15

ALL_HELD = "This server holds as many streams and waits as it can. Try again, or leave out `wait`."

Condition = Callable[[Match], bool]
News = TypeVar("News")


def past(seq: int) -> Condition:
    return lambda match: match.seq > seq


def turn_of(seat: int | None) -> Condition:
    """Never met for None, which leaves a spectator to wait for the end."""
    return lambda match: seat is not None and match.awaits(seat)


class Holds:
    """Caps this process's held requests, so that they never take every connection."""

    def __init__(self, store: Store, most: int, *, shared_out: bool) -> None:
        self._store = store
        self._most = most
        self._shared_out = shared_out
        self._open: set[Hold] = set()
        self._by_address: Counter[str] = Counter()
        self._ending = False

    def take(
        self, topic: str, kind: Literal["wait", "stream"] = "wait", player: str | None = None
    ) -> "Hold":
        """Holds the current request, until the hold is closed. `topic` is a match or a player.

        A `player` counts as present for as long as they wait.
        """
        free, address = self._most - len(self._open), own_address()
        if free <= 0:
            raise RefusedError(Code.UNAVAILABLE, ALL_HELD)
        if self._shared_out and self._by_address[address] >= MOST_HELD_PER_FREE * free:
            raise _over_share(self._by_address[address])
        client = request.environ.get("gunicorn.socket")
        release = partial(self._release, kind, address)
        hold = Hold(self._store, topic, client, release, self._poll_seconds, player)
        self._open.add(hold)
        self._by_address[address] += 1
        self._store.metrics.adjust_gauge(kind, 1)
        if self._ending:
            hold.end()
        return hold

    def end_all(self) -> None:
        """Waits answer and streams close, now and from now on."""
        self._ending = True
        for hold in self._open:
            hold.end()

    def _poll_seconds(self) -> float:
        return max(POLL_SECONDS, len(self._open) / MOST_POLLS_PER_SECOND)

    def _release(self, kind: str, address: str, hold: "Hold") -> None:
        self._store.metrics.adjust_gauge(kind, -1)
        self._open.remove(hold)
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]


class Hold:
    def __init__(
        self,
        store: Store,
        topic: str,
        client: socket.socket | None,
        free: Callable[["Hold"], None],
        poll_seconds: Callable[[], float],
        player: str | None,
    ) -> None:
        self.abandoned = self._hung_up = False
        self._player = player
        self._store = store
        self._topic = topic
        self._free = free
        self._poll_seconds = poll_seconds
        self._poll_at = 0.0
        self._woken = threading.Event()
        store.wakeups.add(topic, self._woken)
        self._watcher = gevent.spawn(self._watch, client) if client else None

    def until(self, done: Condition, seconds: float) -> Match:
        """The match once it is `done` or over, time is up, or the client has gone."""
        logs = self._store.events
        return self.poll(
            lambda: logs.load(self._topic).match, lambda it: it.over or done(it), seconds
        )

    def poll(self, read: Callable[[], News], done: Callable[[News], bool], seconds: float) -> News:
        deadline = time.monotonic() + seconds
        while True:
            news = self.fresh(read)
            if done(news) or time.monotonic() >= deadline or self.abandoned:
                return news
            self._await_news_as_present(deadline)
            if self.abandoned:
                # Thousands may end at once, and one more read each would swamp the store.
                return news

    def fresh(self, read: Callable[[], News]) -> News:
        self._woken.clear()
        self._poll_at = time.monotonic() + self._poll_seconds()
        return read()

    def await_news(self, seconds: float) -> bool:
        """Whether it is time to read again, which it is not if only `seconds` have run out."""
        until_poll = self._poll_at - time.monotonic()
        return self._woken.wait(max(0, min(until_poll, seconds))) or until_poll <= seconds

    def _await_news_as_present(self, deadline: float) -> None:
        while (left := deadline - time.monotonic()) > 0:
            if self._player:
                self._store.presence.mark_present(self._player)
            if self.await_news(min(left, PRESENCE_SECONDS) if self._player else left):
                break
        if self._player and self._hung_up:
            self._store.presence.mark_absent(self._player)

    def end(self) -> None:
        self.abandoned = True
        self._woken.set()

    def close(self) -> None:
        self._store.wakeups.remove(self._topic, self._woken)
        self._free(self)
        if self._watcher is not None:
            self._watcher.kill()

    def _watch(self, client: socket.socket) -> None:
        # A WSGI app otherwise learns of a hang-up only when it next writes.
        with contextlib.suppress(OSError):
            if client.recv(1, socket.MSG_PEEK):
                return
        self._hung_up = True
        self.end()


def _over_share(held: int) -> RefusedError:
    limit = "streams_per_address"
    detail = f"Your address has {held:,} streams and waits open, its share by the limit {limit}."
    return RefusedError(Code.RATE_LIMITED, f"{detail} Close some first.", limit=limit)
