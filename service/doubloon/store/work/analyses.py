"""A cache of match analyses. Workers fill it on request, one part at a time."""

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
# This is also for each bucket. It stops one address from filling the queue.
MAX_WAITING_PER_ADDRESS = 16

QUEUE_FULL = "Too many matches are waiting for their analysis. Try again."


class Progress(NamedTuple):
    share: float = 0
    """The fraction that is done."""
    report: Json | None = None
    failed: bool = False

    @property
    def settled(self) -> bool:
        """Whether the analysis has finished or failed."""
        return self.failed or self.report is not None


class Analyses:
    def __init__(
        self, redis: Redis, outbox: Outbox, capacity: Capacity, notify: Callable[[Work], None]
    ) -> None:
        self._redis = redis
        self._outbox = outbox
        self._capacity = capacity
        self._notify = notify
        self._request = load_script(redis, "work/lua/request_analysis.lua")

    def request(self, match_id: str, owner: Owner) -> Progress:
        """Returns the analysis's progress, and queues it for a worker unless it is settled."""
        by_owner = keys.outbox_by_owner(keys.bucket_of(match_id), Work.ANALYSIS)
        has_room = self._capacity.has_room()
        limits = MAX_WAITING_PER_BUCKET if has_room else 0, MAX_WAITING_PER_ADDRESS
        found = self._request(
            [keys.analysis(match_id), _outbox_key(match_id), by_owner],
            [match_id, owner.encode(), owner.address, *limits],
        )
        if found is None:
            raise RefusedError(Code.UNAVAILABLE, QUEUE_FULL if has_room else NEARLY_FULL)
        report, failed, share, new = found
        if new:
            self._notify(Work.ANALYSIS)
        return Progress(float(share or 0), orjson.loads(report) if report else None, bool(failed))

    def parts(self, match_id: str) -> dict[int, Any]:
        """Returns the finished parts, by number."""
        fields: Any = self._redis.hgetall(keys.analysis(match_id))
        return {int(name): orjson.loads(it) for name, it in fields.items() if name.isdigit()}

    def save_progress(self, match_id: str, parts: Mapping[int, Any], share: float) -> None:
        """Saves new parts and ends the lease. The match stays first in line for a worker."""
        fields = {str(number): orjson.dumps(part) for number, part in parts.items()}
        with self._redis.pipeline() as pipeline:
            pipeline.hset(keys.analysis(match_id), mapping={**fields, "share": share})  # type: ignore[dict-item]
            pipeline.expire(keys.analysis(match_id), KEPT_SECONDS)
            pipeline.zadd(_outbox_key(match_id), {match_id: 0})
            pipeline.execute()

    def finish(self, match_id: str, report: Json) -> None:
        self._settle(match_id, "report", orjson.dumps(report), KEPT_SECONDS)

    def fail(self, match_id: str) -> None:
        self._settle(match_id, "failed", b"1", FAILURE_KEPT_SECONDS)

    def drop_reports(self) -> None:
        """Deletes all finished reports to free memory. A later request computes one again."""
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


def _outbox_key(match_id: str) -> str:
    return keys.outbox(keys.bucket_of(match_id), Work.ANALYSIS)
