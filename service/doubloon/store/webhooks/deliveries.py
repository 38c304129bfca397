"""The webhook deliveries that are pending. An append queues them, so none is ever lost.

In each bucket, a player has a queue: a sorted set of `FAILED_ATTEMPTS BODY`, by when each is due.
The bucket has a sorted set of such players, by when their first delivery is due.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import orjson
from redis import Redis

from doubloon.games import Json
from doubloon.redisclient.connection import KEYS_PER_SCAN, Call, call_all
from doubloon.redisclient.transport import checked
from doubloon.store import keys
from doubloon.store.log.notifications import Notifications
from doubloon.store.lua import load_script
from doubloon.store.trimming import trim_longest

# The topic of the notifications of new deliveries. Their details are `BUCKET PLAYER`.
DELIVERY_TOPIC = "webhook"
# Roughly what a pending delivery takes of the store's memory.
DELIVERY_BYTES = 300


class Failure(NamedTuple):
    at: int
    reason: str


class Queue(NamedTuple):
    player: str
    bucket: int

    @property
    def keys(self) -> list[str]:
        return [keys.deliveries(self.bucket, self.player), keys.deliveries_due(self.bucket)]


class Delivery(NamedTuple):
    queue: Queue
    failed_attempts: int
    body: bytes

    @property
    def id(self) -> str:
        """The same in every attempt, also after a restore."""
        return f"msg_{hashlib.sha256(self.body).hexdigest()[:32]}"

    @property
    def event(self) -> Json:
        event: Json = orjson.loads(self.body)
        return event

    def encode(self) -> bytes:
        return b"%d %b" % (self.failed_attempts, self.body)

    @classmethod
    def decode(cls, queue: Queue, member: bytes) -> "Delivery":
        failed_attempts, _, body = member.partition(b" ")
        return cls(queue, int(failed_attempts), body)


class Deliveries:
    """Players are given by their id. All of it works in a full store too."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._notifications = Notifications(redis, keys.DELIVERY_CHANNEL)
        self._due = load_script(redis, "webhooks/lua/due.lua")
        self._oldest = load_script(redis, "work/lua/oldest.lua")
        self._lease = load_script(redis, "webhooks/lua/lease.lua")
        self._settle = load_script(redis, "webhooks/lua/settle.lua")
        self._start_afresh = load_script(redis, "webhooks/lua/start_afresh.lua")
        self._record_failure = load_script(redis, "webhooks/lua/record_failure.lua")

    @contextmanager
    def subscribed(self, on_new: Callable[[Queue], object]) -> Iterator[None]:
        """Calls `on_new`, on another thread, when a queue has a new delivery. It may miss some."""

        def subscriber(details: bytes) -> None:
            if details:
                bucket, player = details.decode().split()
                on_new(Queue(player, int(bucket)))

        self._notifications.subscribe(DELIVERY_TOPIC, subscriber)
        try:
            yield
        finally:
            self._notifications.unsubscribe(DELIVERY_TOPIC, subscriber)

    def due(self) -> list[Queue]:
        found = self._call_all([(self._due, [keys.deliveries_due(it)], []) for it in keys.BUCKETS])
        return [Queue(it.decode(), bucket) for bucket in keys.BUCKETS for it in found[bucket]]

    def longest_wait(self) -> int:
        """Returns for how many milliseconds the oldest delivery has been due."""
        calls = [(self._oldest, [keys.deliveries_due(it)], [0]) for it in keys.BUCKETS]
        waits = [time - int(at) for time, *first in self._call_all(calls) for at in first]
        return max([0, *waits])

    def lease(self, queue: Queue, seconds: float) -> Delivery | None:
        """Returns the first delivery that is due. Unless it is settled in time, it is due again."""
        member = self._lease(queue.keys, [queue.player, round(1000 * seconds)])
        return Delivery.decode(queue, member) if member else None

    def remove(self, delivery: Delivery) -> bool:
        """Returns whether its queue has another delivery that is due, as `postpone` does."""
        return bool(self._settle(delivery.queue.keys, [delivery.queue.player, delivery.encode()]))

    def postpone(self, delivery: Delivery, seconds: float, *, failed: bool) -> bool:
        retry = delivery._replace(failed_attempts=delivery.failed_attempts + failed)
        queue, pause = delivery.queue, round(1000 * seconds)
        return bool(
            self._settle(queue.keys, [queue.player, delivery.encode(), retry.encode(), pause])
        )

    def count(self, player: str) -> int:
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                pipeline.zcard(keys.deliveries(bucket, player))
            return sum(pipeline.execute())

    def record_failure(self, player: str, webhook_created_at: int, failure: Failure) -> None:
        args: list[Any] = [player, webhook_created_at, orjson.dumps(tuple(failure))]
        self._record_failure([keys.WEBHOOKS, keys.WEBHOOK_FAILURES], args)

    def last_failure(self, player: str) -> Failure | None:
        stored: Any = self._redis.hget(keys.WEBHOOK_FAILURES, player)
        return Failure(*orjson.loads(stored)) if stored else None

    def start_afresh(self, player: str) -> None:
        """For a webhook that was just replaced: forgets its failures, and retries at once."""
        self._redis.hdel(keys.WEBHOOK_FAILURES, player)
        self._call_all(
            [(self._start_afresh, Queue(player, it).keys, [player]) for it in keys.BUCKETS]
        )

    def is_end_pending(self, player: str, match_id: str) -> bool:
        return any(it.event["type"] == "ended" for it in self._pending(player, match_id))

    def remove_player(self, player: str) -> None:
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                # In this order, an append in between leaves no queue that the index lacks.
                pipeline.zrem(keys.deliveries_due(bucket), player)
                pipeline.delete(keys.deliveries(bucket, player))
            pipeline.hdel(keys.WEBHOOK_FAILURES, player)
            pipeline.execute()

    def remove_match(self, match_id: str) -> None:
        """It looks at every player with pending deliveries, as a damaged log names none."""
        bucket = keys.bucket_of(match_id)
        for player, _ in self._redis.zscan_iter(keys.deliveries_due(bucket), count=KEYS_PER_SCAN):
            # An attempt that fails meanwhile renames its delivery.
            while pending := list(self._pending(player.decode(), match_id)):
                for delivery in pending:
                    self.remove(delivery)

    def trim(self, max_bytes: float) -> int:
        """Cuts the longest queues until all fit, and returns how many deliveries it dropped."""
        queues = [
            keys.deliveries(bucket, player.decode())
            for bucket in keys.BUCKETS
            for player, _ in self._redis.zscan_iter(
                keys.deliveries_due(bucket), count=KEYS_PER_SCAN
            )
        ]
        with self._redis.pipeline(transaction=False) as pipeline:
            for queue in queues:
                pipeline.zcard(queue)
            lengths = dict(zip(queues, pipeline.execute(), strict=True))
        return trim_longest(self._redis, lengths, max_bytes / DELIVERY_BYTES)

    def _pending(self, player: str, match_id: str) -> Iterator[Delivery]:
        queue = Queue(player, keys.bucket_of(match_id))
        for member, _ in self._redis.zscan_iter(queue.keys[0], f"*{match_id}*", KEYS_PER_SCAN):
            yield Delivery.decode(queue, member)

    def _call_all(self, calls: Sequence[Call]) -> list[Any]:
        return checked(call_all(self._redis, calls))
