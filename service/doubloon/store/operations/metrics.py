"""Counters and gauges, summed over all processes and machines.

Each process counts in memory and sends its counts once a second, so a request makes no round trip
for them. The totals are in the job queue's Redis, because losing them is acceptable.
"""

import atexit
import logging
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import orjson
from redis import Redis, RedisError, ResponseError

from doubloon.matches.command_schemas import LOGGED_COMMAND
from doubloon.matches.entries import ENDING_EVENTS, Entry
from doubloon.store import keys
from doubloon.store.lua import load_script
from doubloon.store.operations.durability import DURABLE_SETTINGS

FLUSH_SECONDS = 1
# A process that has not sent its gauges for this long is taken to be dead.
GAUGE_TTL_SECONDS = 5
BATCH_TTL_SECONDS = 3600

Series = tuple[str, ...]
"""A metric's name, followed by the values of its labels."""

logger = logging.getLogger(__name__)


class Metrics:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._process = secrets.token_hex(8)
        self._unsent: Counter[Series] = Counter()
        self._batch: Counter[Series] = Counter()
        self._batch_number = 0
        self._counts = load_script(redis, "operations/lua/counts.lua")
        self._flush_lock = threading.Lock()
        self._gauges: Counter[str] = Counter()
        self._has_sent_gauges = False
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

    def adjust_gauge(self, name: str, by: int) -> None:
        """Changes this process's part of a gauge. That part is dropped when the process ends."""
        self._gauges[name] += by

    def flush(self) -> None:
        """Sends the counts and gauges. After a failure, the next flush resends the batch."""
        self._flushed_at = time.monotonic()
        try:
            with self._flush_lock:
                self._send_batch()
                if self._unsent:
                    self._batch, self._unsent = self._unsent, Counter()
                    self._batch_number += 1
                    self._send_batch()
                self._send_gauges()
        except RedisError as error:
            logger.debug("could not send the counts: %s", error)

    def flush_if_due(self) -> None:
        if time.monotonic() > self._flushed_at + FLUSH_SECONDS:
            self.flush()

    def start_flushing(self) -> None:
        """Flushes in a background thread. Use it only under gevent, as the counts have no lock."""
        atexit.register(self.flush)
        threading.Thread(target=self._flush_forever, name="metrics", daemon=True).start()

    def counters(self) -> dict[Series, int]:
        flat = self._run_script()
        fields = zip(flat[::2], flat[1::2], strict=True)
        return {tuple(orjson.loads(series)): int(total) for series, total in fields}

    def gauges(self) -> Counter[str]:
        fields: Any = self._redis.hgetall(keys.GAUGES)
        summed: Counter[str] = Counter()
        for process, stored in fields.items():
            sent_at, gauges = orjson.loads(stored)
            if time.time() - sent_at < GAUGE_TTL_SECONDS:
                summed.update(gauges)
            else:
                self._redis.hdel(keys.GAUGES, process)
        return summed

    def _send_batch(self) -> None:
        if self._batch:
            counts = (it for series, by in self._batch.items() for it in (orjson.dumps(series), by))
            self._run_script(self._batch_number, BATCH_TTL_SECONDS, *counts)
            self._batch = Counter()

    def _run_script(self, *batch: bytes | int) -> Any:
        script_keys = [keys.COUNTERS, keys.last_batch(self._process)]
        return self._counts(script_keys, [int(self._is_durable), *batch])

    @cached_property
    def _is_durable(self) -> bool:
        try:
            return self._redis.config_get(*DURABLE_SETTINGS) == DURABLE_SETTINGS
        except ResponseError:
            return False

    def _send_gauges(self) -> None:
        if gauges := +self._gauges:
            self._redis.hset(keys.GAUGES, self._process, orjson.dumps([time.time(), gauges]))
        elif self._has_sent_gauges:
            self._redis.hdel(keys.GAUGES, self._process)
        self._has_sent_gauges = bool(gauges)

    def _flush_forever(self) -> None:
        while True:
            time.sleep(FLUSH_SECONDS)
            self.flush()
