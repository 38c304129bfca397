"""Long polls: requests that stay open until something changes. Event streams use them too."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from doubloon.api import waiting
from doubloon.api.state import app_state
from doubloon.api.waiting import Kind, Waiter
from doubloon.matches import Match
from doubloon.services.context import Context
from doubloon.store.log.records import Record

# A notification can get lost, so a long poll on a topic also reads the store this often.
POLL_SECONDS = 5
# With many open requests, the interval grows to keep their reads under this rate.
MAX_POLLS_PER_SECOND = 25

Condition = Callable[[Match], bool]
Value = TypeVar("Value")


def past(seq: int) -> Condition:
    return lambda match: match.seq > seq


def turn_of(seat: int | None) -> Condition:
    """Never true for a spectator's None, so a spectator waits for the match to end."""
    return lambda match: seat is not None and match.awaits(seat)


class _LongPoll(Waiter):
    """It is cancelled when its client disconnects, or when the server shuts down."""

    def __init__(self, ctx: Context, kind: Kind, player: str | None) -> None:
        """`player` counts as present in the queue for as long as the request waits."""
        super().__init__(app_state().waiters, ctx, kind)
        self._store = ctx.store
        self._player = player

    def sleep_until(self, deadline: float) -> bool:
        """Returns whether it was woken or cancelled before the deadline."""
        presence = self._store.presence
        while (left := deadline - time.monotonic()) > 0:
            if self._player:
                presence.mark_present(self._player)
                left = min(left, waiting.PRESENCE_SECONDS)
            # Once the client has sent its next request, that hides a disconnect.
            watching = not self.readable
            if self.sleep(left, until_readable=watching):
                if watching and self.readable and self._has_disconnected():
                    self.cancel()
                    if self._player:
                        presence.mark_absent(self._player)
                return True
        return False

    def _has_disconnected(self) -> bool:
        # A WSGI app otherwise learns of a disconnect only when it next writes.
        with suppress(OSError):
            return not self.client.recv(1, socket.MSG_PEEK)
        return True


class MatchPoll(_LongPoll):
    """Waits for a match. An append wakes it only if the match then meets its condition."""

    def __init__(
        self, ctx: Context, match_id: str, kind: Kind = "wait", player: str | None = None
    ) -> None:
        super().__init__(ctx, kind, player)
        self._done: Condition | None = None
        self.watch = self._store.events.watcher.add(match_id, self._on_change)

    def wait_for(self, done: Condition, seconds: float) -> Record:
        """Returns the match once it is `done` or over, time is up, or the poll is cancelled."""
        deadline, self._done = time.monotonic() + seconds, done
        record, woken = self._current(), True
        while woken and not (record.match.over or done(record.match)):
            woken = self.sleep_until(deadline)
            if self.cancelled:
                # Thousands may be cancelled at once, and a read for each would swamp the store.
                return self.watch.record or record
            # Also when time is up: appends that did not meet the condition woke nobody.
            record = self._current()
        return record

    def close(self) -> None:
        self._store.events.watcher.remove(self.watch, self._on_change)
        super().close()

    def _current(self) -> Record:
        watch = self.watch
        if watch.record and not watch.error:
            return watch.record
        loaded = self._store.events.load(watch.match_id)
        return watch.record or loaded

    def _on_change(self) -> None:
        record, done = self.watch.record, self._done
        if done and (self.watch.error or not record or record.match.over or done(record.match)):
            self.wake()


class TopicPoll(_LongPoll):
    """Waits for notifications about a player's id or a match's id, and reads after each."""

    def __init__(
        self,
        ctx: Context,
        topic: str,
        player: str | None = None,
        wakes: Callable[[bytes], bool] = lambda _: True,
    ) -> None:
        """`wakes` says from a notification's details whether it is worth a read."""
        super().__init__(ctx, "wait", player)
        self._topic = topic
        self._wakes = wakes
        self._store.notifications.subscribe(topic, self._on_notification)

    def wait_for(
        self, read: Callable[[], Value], done: Callable[[Value], bool], seconds: float
    ) -> Value:
        """Returns the value once it is `done`, time is up, or the poll is cancelled."""
        deadline = time.monotonic() + seconds
        value = read()
        while not done(value) and time.monotonic() < deadline:
            interval = max(POLL_SECONDS, len(self._waiters.open) / MAX_POLLS_PER_SECOND)
            self.sleep_until(min(deadline, time.monotonic() + interval))
            if self.cancelled:
                break
            value = read()
        return value

    def close(self) -> None:
        self._store.notifications.unsubscribe(self._topic, self._on_notification)
        super().close()

    def _on_notification(self, details: bytes) -> None:
        if self._wakes(details):
            self.wake()
