"""Group commit: scripts that are called at about the same time share a round trip and an fsync."""

import threading
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from redis import Redis, RedisError
from redis import TimeoutError as RedisTimeoutError

from doubloon.redisclient.cluster import Cluster
from doubloon.redisclient.connection import Call, call_all

MAX_GROUP_CALLS = 256
# A group waits this long at most for the one before it, so that their timeouts do not add up.
MAX_WAIT_SECONDS = 0.02
INTERRUPTED = "the round trip was cut short"


class GroupCommit:
    def __init__(self, redis: Redis) -> None:
        self._cluster = redis if isinstance(redis, Cluster) else None
        # One queue for each server, so that a shard that is down does not delay the others.
        self._queues: defaultdict[Hashable, _Queue] = defaultdict(lambda: _Queue(redis))

    def call(self, calls: Sequence[Call]) -> list[Any]:
        """Returns each script's reply. A RedisError is returned as a reply, not raised."""
        if self._cluster is None:
            return self._queues[None].send(calls) if calls else []
        by_shard: defaultdict[Hashable, list[int]] = defaultdict(list)
        replies: dict[int, Any] = {}
        try:
            for index, (_, keys, _) in enumerate(calls):
                by_shard[self._cluster.owner(keys[0])].append(index)
            for shard, indexes in by_shard.items():
                shard_replies = self._queues[shard].send([calls[index] for index in indexes])
                replies.update(zip(indexes, shard_replies, strict=True))
                # Stop at the first timeout, so that several hung shards cost only one.
                if isinstance(shard_replies[0], RedisTimeoutError):
                    raise shard_replies[0]
        except RedisError as error:
            return [replies.get(index, error) for index in range(len(calls))]
        return [replies[index] for index in range(len(calls))]


class _Group:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.replies: list[Any] = []
        # Held until the replies are in.
        self.in_flight = threading.Lock()
        self.in_flight.acquire()


class _Queue:
    """The groups for one server.

    A caller joins the open group, or else starts one and becomes its leader. The leader sends the
    group once the previous one has returned, so a lone caller never waits.
    """

    def __init__(self, redis: Redis) -> None:
        self._open_group: _Group | None = None
        self._redis = redis
        self._lock = threading.Lock()
        self._previous_in_flight = threading.Lock()

    def send(self, calls: Sequence[Call]) -> list[Any]:
        led = None
        # The `try` starts this early because a job's timeout signal can raise on any line.
        try:
            with self._lock:
                group = self._open_group
                if group is None or len(group.calls) >= MAX_GROUP_CALLS:
                    group = led = self._open_group = _Group()
                first = len(group.calls)
                group.calls.extend(calls)
            if led:
                self._lead(led)
        finally:
            if led:
                self._close(led)
                led.in_flight.release()
        with group.in_flight:
            replies = group.replies[first : first + len(calls)]
        return replies or [RedisError(INTERRUPTED)] * len(calls)

    def _lead(self, group: _Group) -> None:
        if (previous := self._previous_in_flight).acquire(timeout=MAX_WAIT_SECONDS):
            previous.release()
        self._close(group)
        self._previous_in_flight = group.in_flight
        try:
            group.replies = call_all(self._redis, group.calls)
        except RedisError as error:
            group.replies = [error] * len(group.calls)

    def _close(self, group: _Group) -> None:
        with self._lock:
            if self._open_group is group:
                self._open_group = None
