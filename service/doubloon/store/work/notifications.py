"""Tells the workers that are on duty where work is due. A hint may get lost."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from redis import Redis
from redis import TimeoutError as RedisTimeoutError
from redis.client import PubSub

from doubloon.redisclient.pools import TIMEOUT_SECONDS
from doubloon.store import keys
from doubloon.store.work.outbox import Work

MOST_AT_ONCE = 1000
_WORKS = {work.encode(): work for work in Work}
_BUCKETS = {b"%d" % bucket: [bucket] for bucket in keys.BUCKETS}


def channel(redis: Redis) -> str:
    """Unlike keys, channels are common to all the databases of a server."""
    return keys.hints(redis.get_connection_kwargs().get("db", 0))


def send(redis: Redis, work: Work, match_id: str = "") -> bool:
    """Whether anybody heard it."""
    bucket = keys.bucket_of(match_id) if match_id else ""
    return bool(redis.publish(channel(redis), f"{work}:{bucket}"))


class Hints:
    def __init__(self, subscription: PubSub) -> None:
        self._subscription = subscription
        self._heard: defaultdict[Work, set[int]] = defaultdict(set)

    def take(self, seconds: float) -> dict[Work, set[int]]:
        """The buckets that were named, by work. It waits so long for a first hint."""
        for _ in range(MOST_AT_ONCE):
            if not self._hear(0 if self._heard else seconds):
                break
        heard, self._heard = self._heard, defaultdict(set)
        return heard

    def stop(self) -> None:
        """Hints that were sent until now can still be taken."""
        self._subscription.unsubscribe()  # type: ignore[no-untyped-call]
        self.expect("unsubscribe")

    def expect(self, confirmation: str) -> None:
        while (kind := self._hear(TIMEOUT_SECONDS)) != confirmation:
            if kind is None:
                raise RedisTimeoutError(f"no answer to {confirmation}")

    def _hear(self, seconds: float) -> str | None:
        message = self._subscription.get_message(timeout=seconds)
        if message and message["type"] == "message":
            name, _, bucket = message["data"].partition(b":")
            if work := _WORKS.get(name):
                self._heard[work].update(_BUCKETS.get(bucket, keys.BUCKETS))
        return str(message["type"]) if message else None


@contextmanager
def listening(redis: Redis) -> Iterator[Hints]:
    with redis.pubsub() as subscription:
        subscription.subscribe(channel(redis))
        hints = Hints(subscription)
        hints.expect("subscribe")
        yield hints
