"""Frees memory in a store that is filling up. All of it works in a full store too."""

import errno
import logging
import time
from collections.abc import Iterator
from contextlib import suppress

from doubloon.matches.refusals import RefusedError
from doubloon.store import keys
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.records import now
from doubloon.store.store import Store
from doubloon.store.work.outbox import Work

# Shares of the store's memory.
START_FROM, STOP_BELOW = 0.5, 0.45
# Times the store's memory: its append-only file doubles, and is then written anew.
DISK_RESERVE = 2
# The most that the lists may take, while nothing else can be freed.
LISTS_SHARE = 1 / 4
# Until then, a retry of a match's last move still finds its token.
SPARED_MS = 60_000
# The last resorts take scans of all keys.
LAST_RESORT_SECONDS = 60

logger = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._last_resort_at = 0.0

    def make_room(self) -> Iterator[Exception | None]:
        """Gives, for each match that it archives, the failure if there was one."""
        if self._store.capacity.used_fraction() < START_FROM:
            return
        self._pack_ended()
        if self._store.archive.directory and not self._has_room():
            yield from self._archive_oldest()
        if not self._has_room() and time.monotonic() > self._last_resort_at:
            self._last_resort_at = time.monotonic() + LAST_RESORT_SECONDS
            self._store.analyses.drop_reports()
            if dropped := self._store.trim_lists(
                LISTS_SHARE * self._store.capacity.total_memory().limit
            ):
                logger.warning(
                    "dropped %d old entries from the lists: give the store more memory, "
                    "and `doubloon rebuild` brings them back",
                    dropped,
                )

    def _archive_oldest(self) -> Iterator[Exception | None]:
        if not self._disk_has_room():
            yield OSError(errno.ENOSPC, "the archive leaves the rest of its disk to the store")
            return
        spared = SPARED_MS if self._store.capacity.has_room() else 0
        for failure in self._store.removal.archive_ended(now() - spared):
            yield failure
            if self._has_room() or not self._disk_has_room():
                return

    def _disk_has_room(self) -> bool:
        """A full disk would stop all play, where a full store only takes no new match."""
        return (
            self._store.archive.free_bytes()
            > DISK_RESERVE * self._store.capacity.total_memory().used
        )

    def _has_room(self) -> bool:
        return self._store.capacity.used_fraction(fresh=True) < STOP_BELOW

    def _pack_ended(self) -> None:
        """A worker would, but in a full store it can get neither a job nor a lease."""
        logs = self._store.events
        for bucket in keys.BUCKETS:
            for match_id in self._store.outbox.due(Work.COMPACT, bucket):
                with suppress(RefusedError, DamagedLogError):
                    logs.pack(logs.load(match_id).match)
