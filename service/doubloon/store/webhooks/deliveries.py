"""The webhook deliveries that are pending. An append queues them, so none is ever lost.

In each bucket, a player has a sorted set of bodies by when they are due, and the bucket has a
sorted set of such players.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson
from redis import Redis

from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys

# The topic of the notifications of new deliveries. Their details are the bucket's number.
DELIVERY_TOPIC = "webhook"


class Failure(NamedTuple):
    at: int
    reason: str


class Deliveries:
    """Players are given by their id."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def count(self, player: str) -> int:
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                pipeline.zcard(keys.deliveries(bucket, player))
            return sum(pipeline.execute())

    def last_failure(self, player: str) -> Failure | None:
        stored: Any = self._redis.hget(keys.WEBHOOK_FAILURES, player)
        return Failure(*orjson.loads(stored)) if stored else None

    def start_afresh(self, player: str) -> None:
        """For a webhook that was just replaced."""
        self._redis.hdel(keys.WEBHOOK_FAILURES, player)

    def is_end_pending(self, player: str, match_id: str) -> bool:
        return any(orjson.loads(it)["type"] == "ended" for it in self._pending(player, match_id))

    def remove_player(self, player: str) -> None:
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                pipeline.delete(keys.deliveries(bucket, player))
                pipeline.zrem(keys.deliveries_due(bucket), player)
            pipeline.hdel(keys.WEBHOOK_FAILURES, player)
            pipeline.execute()

    def remove_match(self, match_id: str) -> None:
        """It looks at every player with pending deliveries, as a damaged log names none."""
        bucket = keys.bucket_of(match_id)
        for player, _ in self._redis.zscan_iter(keys.deliveries_due(bucket), count=KEYS_PER_SCAN):
            if bodies := list(self._pending(player.decode(), match_id)):
                self._redis.zrem(keys.deliveries(bucket, player.decode()), *bodies)

    def _pending(self, player: str, match_id: str) -> Iterator[bytes]:
        queue = keys.deliveries(keys.bucket_of(match_id), player)
        return (it for it, _ in self._redis.zscan_iter(queue, f"*{match_id}*", KEYS_PER_SCAN))
