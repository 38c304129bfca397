"""Keeps the watched matches up to date: from notifications where it can, and else by reading."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from doubloon.store import keys
from doubloon.store.errors import is_outage
from doubloon.store.log.cache import DamagedLogError, fold
from doubloon.store.log.notifications import Notifications
from doubloon.store.log.reader import LogReader
from doubloon.store.log.watch import Listener, Watch

# A notification can get lost, so each watched match is also read this often.
POLL_SECONDS = 5
# With many watched matches, the interval grows to keep those reads under this rate.
MAX_POLLS_PER_SECOND = 200
READS_PER_ROUND_TRIP = 64
RETRY_SECONDS = 0.5


class Watcher:
    def __init__(self, logs: LogReader, notifications: Notifications) -> None:
        self._logs = logs
        self._watches = logs.cache.watches
        self._notifications = notifications
        self._subscribers: dict[str, Callable[[bytes], None]] = {}
        # One for each bucket, so that a shard that is down does not delay the others.
        self._readers = [_BackgroundReader(logs) for _ in keys.BUCKETS]

    def add(self, match_id: str, listener: Listener) -> Watch:
        """If the watch has no record yet, the caller must load the match or append to it."""
        if (watch := self._watches.get(match_id)) is None:
            watch = self._watches[match_id] = Watch(match_id)
            subscriber = self._subscribers[match_id] = partial(self._on_notification, watch)
            self._notifications.subscribe(match_id, subscriber)
            self._readers[keys.bucket_of(match_id)].add(match_id)
        watch.listeners.add(listener)
        return watch

    def remove(self, watch: Watch, listener: Listener) -> None:
        watch.listeners.remove(listener)
        if not watch.listeners:
            match_id = watch.match_id
            self._readers[keys.bucket_of(match_id)].remove(match_id)
            self._notifications.unsubscribe(match_id, self._subscribers.pop(match_id))
            del self._watches[match_id]
            if watch.record:
                self._logs.cache.put(watch.record)

    def read_soon(self, match_id: str) -> None:
        """Has the match read in the background, if it is watched."""
        if match_id in self._watches:
            self._readers[keys.bucket_of(match_id)].read_soon(match_id)

    def _on_notification(self, watch: Watch, details: bytes) -> None:
        lines = self._notifications.appended_lines(details)
        if lines is not None and not _apply(watch, lines):
            self.read_soon(watch.match_id)


def _apply(watch: Watch, lines: Sequence[bytes]) -> bool:
    """Returns False unless the lines continue the watched match's hash chain."""
    if lines and (known := watch.record):
        with suppress(DamagedLogError):
            watch.update(fold(watch.match_id, known.match, lines, known.private), known, lines)
            return True
    return False


class _BackgroundReader:
    """Reads one bucket's watched matches in a thread, which runs only while there are any."""

    def __init__(self, logs: LogReader) -> None:
        self._logs = logs
        self._watched: set[str] = set()
        self._stale: set[str] = set()
        self._to_poll: set[str] = set()
        self._has_stale = threading.Event()
        self._running = False

    def add(self, match_id: str) -> None:
        self._watched.add(match_id)
        if not self._running:
            self._running = True
            threading.Thread(target=self._run, name="watcher", daemon=True).start()

    def remove(self, match_id: str) -> None:
        for match_ids in (self._watched, self._stale, self._to_poll):
            match_ids.discard(match_id)

    def read_soon(self, match_id: str) -> None:
        self._stale.add(match_id)
        self._has_stale.set()

    def _run(self) -> None:
        poll_at = time.monotonic() + self._poll_seconds()
        while self._watched:
            if not (self._stale or self._to_poll):
                self._has_stale.wait(max(0, poll_at - time.monotonic()))
            self._has_stale.clear()
            if time.monotonic() >= poll_at:
                poll_at = time.monotonic() + self._poll_seconds()
                self._to_poll = set(self._watched)
            due = self._stale or self._to_poll
            self._read([due.pop() for _ in range(min(len(due), READS_PER_ROUND_TRIP))])
        self._running = False

    def _poll_seconds(self) -> float:
        return max(POLL_SECONDS, len(self._logs.cache.watches) / MAX_POLLS_PER_SECOND)

    def _read(self, match_ids: list[str]) -> None:
        """Loading a match updates its watch, so only the failures are left to pass on."""
        outcomes = self._logs.load_all(match_ids)
        for match_id, outcome in zip(match_ids, outcomes, strict=True):
            if isinstance(outcome, Exception) and (watch := self._logs.cache.watches.get(match_id)):
                watch.fail(outcome)
                if is_outage(outcome):
                    self._stale.add(match_id)
        if any(map(is_outage, outcomes)):
            time.sleep(RETRY_SECONDS)
