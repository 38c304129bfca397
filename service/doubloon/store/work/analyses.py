"""Matches' analyses: a cache, which workers fill a part at a time when somebody asks."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import orjson
from redis import Redis

from doubloon.games import Json
from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.lua import load_script
from doubloon.store.operations.capacity import NEARLY_FULL, Capacity
from doubloon.store.owners import Owner
from doubloon.store.work.outbox import Outbox, Work

KEPT_SECONDS = 24 * 3600
FAILURE_KEPT_SECONDS = 60
MAX_WAITING_PER_BUCKET = 256
# In each bucket too, so that one address cannot take every place.
MAX_WAITING_PER_ADDRESS = 16

ALL_BUSY = "Too many matches are waiting for their analysis. Try again."


class Progress(NamedTuple):
    share: float = 0
    report: Json | None = None
    failed: bool = False

    @property
    def settled(self) -> bool:
        return self.failed or self.report is not None


class Analyses:
    def __init__(
        self, redis: Redis, outbox: Outbox, capacity: Capacity, notify: Callable[[Work], None]
    ) -> None:
        self._redis = redis
        self._outbox = outbox
        self._capacity = capacity
        self._notify = notify
        self._ask = load_script(redis, "work/lua/request_analysis.lua")

    def request(self, match_id: str, owner: Owner) -> Progress:
        """How far the analysis is. Unless it is settled, a worker will go on with it."""
        by_owner = keys.outbox_by_owner(keys.bucket_of(match_id), Work.ANALYSIS)
        has_room = self._capacity.has_room()
        limits = MAX_WAITING_PER_BUCKET if has_room else 0, MAX_WAITING_PER_ADDRESS
        found = self._ask(
            [keys.analysis(match_id), _outbox(match_id), by_owner],
            [match_id, owner.encode(), owner.address, *limits],
        )
        if found is None:
            raise RefusedError(Code.UNAVAILABLE, ALL_BUSY if has_room else NEARLY_FULL)
        report, failed, share, new = found
        if new:
            self._notify(Work.ANALYSIS)
        return Progress(float(share or 0), orjson.loads(report) if report else None, bool(failed))

    def parts(self, match_id: str) -> dict[int, Any]:
        """Those that are done, by number."""
        fields: Any = self._redis.hgetall(keys.analysis(match_id))
        return {int(name): orjson.loads(it) for name, it in fields.items() if name.isdigit()}

    def save_progress(self, match_id: str, parts: Mapping[int, Any], share: float) -> None:
        """Keeps new parts, and ends the lease."""
        fields = {str(number): orjson.dumps(part) for number, part in parts.items()}
        with self._redis.pipeline() as pipeline:
            pipeline.hset(keys.analysis(match_id), mapping={**fields, "share": share})  # type: ignore[dict-item]
            pipeline.expire(keys.analysis(match_id), KEPT_SECONDS)
            pipeline.zadd(_outbox(match_id), {match_id: 0})
            pipeline.execute()

    def finish(self, match_id: str, report: Json) -> None:
        self._settle(match_id, "report", orjson.dumps(report), KEPT_SECONDS)

    def fail(self, match_id: str) -> None:
        self._settle(match_id, "failed", b"1", FAILURE_KEPT_SECONDS)

    def drop_reports(self) -> None:
        """For a store that is short of memory. Whoever asks again gets a new one."""
        for key in self._redis.scan_iter(keys.ALL_ANALYSES, KEYS_PER_SCAN):
            if self._redis.hexists(key, "report"):
                self._redis.delete(key)

    def _settle(self, match_id: str, field: str, value: bytes, seconds: int) -> None:
        key = keys.analysis(match_id)
        with self._redis.pipeline() as pipeline:
            pipeline.delete(key)
            pipeline.hset(key, field, value)
            pipeline.expire(key, seconds)
            pipeline.execute()
        self._outbox.remove(Work.ANALYSIS, match_id)
        self._redis.publish(keys.APPEND_CHANNEL, match_id)


def _outbox(match_id: str) -> str:
    return keys.outbox(keys.bucket_of(match_id), Work.ANALYSIS)
