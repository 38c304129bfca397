"""Group commit: scripts that are called at about the same time share a round trip and an fsync."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from redis import Redis, RedisError
from redis import TimeoutError as RedisTimeoutError

from doubloon.redisclient.batcher import Batcher
from doubloon.redisclient.cluster import Cluster
from doubloon.redisclient.connection import Call, call_all


class GroupCommit:
    def __init__(self, redis: Redis) -> None:
        self._cluster = redis if isinstance(redis, Cluster) else None
        # One queue for each server, so that a shard that is down does not delay the others.
        self._queues: defaultdict[Hashable, Batcher[Call, Any]] = defaultdict(
            lambda: Batcher(lambda calls: call_all(redis, calls))
        )

    def shard_of(self, key: str) -> Hashable:
        """Keys with equal shards are on one server."""
        return self._cluster.owner(key) if self._cluster else None

    def call(self, calls: Sequence[Call]) -> Sequence[Any]:
        """Returns each script's reply. A RedisError is returned as a reply, not raised."""
        if self._cluster is None:
            return self._queues[None].submit(calls) if calls else []
        by_shard: defaultdict[Hashable, list[int]] = defaultdict(list)
        replies: dict[int, Any] = {}
        try:
            for index, (_, keys, _) in enumerate(calls):
                by_shard[self._cluster.owner(keys[0])].append(index)
            for shard, indexes in by_shard.items():
                shard_replies = self._queues[shard].submit([calls[index] for index in indexes])
                replies.update(zip(indexes, shard_replies, strict=True))
                # Stop at the first timeout, so that several hung shards cost only one.
                if isinstance(shard_replies[0], RedisTimeoutError):
                    raise shard_replies[0]
        except RedisError as error:
            return [replies.get(index, error) for index in range(len(calls))]
        return [replies[index] for index in range(len(calls))]
