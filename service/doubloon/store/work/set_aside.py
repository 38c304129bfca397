"""Matches that are kept out of the workers' way, as their log is damaged or their work fails."""

import logging
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson
from redis import Redis

from doubloon.matches.entries import printable
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.log.records import now
from doubloon.store.work.outbox import Outbox, Work

MAX_RETRIES = 2
RETRIES_KEPT_SECONDS = 600
# Each pause is as long as the match has been aside, so one that was merely unlucky is soon back.
SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS = 30_000, 3_600_000

logger = logging.getLogger(__name__)


class Notice(NamedTuple):
    match: str
    since: int
    cause: str


class SetAside:
    """A match comes off this list when its work succeeds, or when it ends."""

    def __init__(self, redis: Redis, outbox: Outbox) -> None:
        self._redis = redis
        self._outbox = outbox

    def add(self, match_id: str, cause: str) -> None:
        """Reports it once, however often it is found at fault."""
        notice = Notice(match_id, now(), printable(cause))
        if self._redis.hsetnx(_key(match_id), match_id, orjson.dumps(notice._asdict())):
            logger.error("a match is set aside", extra={"match": match_id, "cause": notice.cause})

    def postpone(self, work: Work, match_id: str) -> bool:
        """Whether the match is set aside. If so, its work waits."""
        stored: Any = self._redis.hget(_key(match_id), match_id)
        if stored:
            aside_for = now() - _decoded(stored).since
            pause = min(max(aside_for, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS)
            self._outbox.postpone(work, match_id, pause)
        return bool(stored)

    def use_retry(self, match_id: str) -> int:
        """Counts one before it is made: it may take its worker with it."""
        key = keys.retries(match_id)
        with self._redis.pipeline() as pipeline:
            pipeline.incr(key)
            pipeline.expire(key, RETRIES_KEPT_SECONDS)
            return MAX_RETRIES - int(pipeline.execute()[0])

    def clear(self, match_id: str) -> None:
        self._redis.delete(keys.retries(match_id))
        self._redis.hdel(_key(match_id), match_id)

    def count(self) -> int:
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                pipeline.hlen(keys.set_aside(bucket))
            return sum(pipeline.execute())

    def all(self) -> Iterator[Notice]:
        for bucket in keys.BUCKETS:
            for _, stored in self._redis.hscan_iter(keys.set_aside(bucket), count=KEYS_PER_SCAN):
                yield _decoded(stored)


def _key(match_id: str) -> str:
    return keys.set_aside(keys.bucket_of(match_id))


def _decoded(stored: bytes) -> Notice:
    return Notice(**orjson.loads(stored))
