"""Counts what happens, over all processes and machines.

Each process counts in memory and adds that to the totals once a second, so a request pays no round
trip for it. The totals lie beside the job queue, as they may be lost.
"""

import atexit
import logging
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterable
from typing import Any

import orjson
from redis import Redis, RedisError

from doubloon.matches.command_schemas import LOGGED_COMMAND
from doubloon.matches.entries import ENDING_EVENTS, Entry
from doubloon.store import keys
from doubloon.store.lua import load_script

FLUSH_SECONDS = 1
# The levels of a process that has been silent for so long are those of a dead one.
SILENT_SECONDS = 5
BATCH_KEPT_SECONDS = 3600

Series = tuple[str, ...]
"""A figure's name, and the values of its labels."""

logger = logging.getLogger(__name__)


class Metrics:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._process = secrets.token_hex(8)
        self._unsent: Counter[Series] = Counter()
        self._batch: Counter[Series] = Counter()
        self._batches = 0
        self._add = load_script(redis, "operations/lua/add_counts.lua")
        self._flushing = threading.Lock()
        self._levels: Counter[str] = Counter()
        self._shows_levels = False
        self._flushed_at = 0.0

    def count(self, *series: str, by: int = 1) -> None:
        self._unsent[series] += by

    def count_entries(self, game: str, entries: Iterable[Entry]) -> None:
        for entry in entries:
            kind = entry["command"]["type"]
            if kind not in LOGGED_COMMAND.variants:
                self.count("moves", game, entry["by"])
            elif kind in ("create", "fork"):
                self.count("matches_created", game)
            if entry["events"][-1]["type"] in ENDING_EVENTS:
                self.count("matches_ended", game)

    def adjust_gauge(self, level: str, by: int) -> None:
        """For what goes up and down, and ends with its process."""
        self._levels[level] += by

    def flush(self) -> None:
        """What the store does not take is kept for the next time."""
        self._flushed_at = time.monotonic()
        try:
            with self._flushing:
                self._send_batch()
                if self._unsent:
                    self._batch, self._unsent = self._unsent, Counter()
                    self._batches += 1
                    self._send_batch()
                self._send_levels()
        except RedisError as error:
            logger.debug("could not send the counts: %s", error)

    def flush_if_due(self) -> None:
        if time.monotonic() > self._flushed_at + FLUSH_SECONDS:
            self.flush()

    def start_flushing(self) -> None:
        """For a process whose threads are greenlets: the counts have no lock."""
        atexit.register(self.flush)
        threading.Thread(target=self._flush_for_ever, name="meter", daemon=True).start()

    def counters(self) -> dict[Series, int]:
        fields: Any = self._redis.hgetall(keys.COUNTERS)
        return {tuple(orjson.loads(series)): int(total) for series, total in fields.items()}

    def gauges(self) -> Counter[str]:
        fields: Any = self._redis.hgetall(keys.GAUGES)
        summed: Counter[str] = Counter()
        for process, stored in fields.items():
            sent_at, levels = orjson.loads(stored)
            if time.time() - sent_at < SILENT_SECONDS:
                summed.update(levels)
            else:
                self._redis.hdel(keys.GAUGES, process)
        return summed

    def _send_batch(self) -> None:
        if self._batch:
            counts = (it for series, by in self._batch.items() for it in (orjson.dumps(series), by))
            where = [keys.COUNTERS, keys.last_batch(self._process)]
            self._add(where, [self._batches, BATCH_KEPT_SECONDS, *counts])
            self._batch = Counter()

    def _send_levels(self) -> None:
        if levels := +self._levels:
            self._redis.hset(keys.GAUGES, self._process, orjson.dumps([time.time(), levels]))
        elif self._shows_levels:
            self._redis.hdel(keys.GAUGES, self._process)
        self._shows_levels = bool(levels)

    def _flush_for_ever(self) -> None:
        while True:
            time.sleep(FLUSH_SECONDS)
            self.flush()
