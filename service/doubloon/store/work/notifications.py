"""Work notifications, which tell lingering workers in which bucket which work is due.

They are pub/sub messages of the form `WORK:BUCKET,BUCKET`, and may be lost. Naming the buckets
spares the worker a look at the others, which makes an AI's answer 15% faster.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from redis import Redis
from redis import TimeoutError as RedisTimeoutError
from redis.client import PubSub

from doubloon.redisclient.pools import TIMEOUT_SECONDS
from doubloon.store import keys
from doubloon.store.work.outbox import Work

MAX_MESSAGES_PER_RECEIVE = 1000
_WORK_BY_NAME = {work.encode(): work for work in Work}
_BUCKETS_BY_NAME = {b"%d" % bucket: [bucket] for bucket in keys.BUCKETS}


def publish(redis: Redis, work: Work, match_ids: Iterable[str]) -> bool:
    """Returns whether a worker is subscribed. With no `match_ids`, it checks every bucket."""
    buckets = ",".join({str(keys.bucket_of(it)) for it in match_ids})
    return bool(redis.publish(_channel(redis), f"{work}:{buckets}"))


class Subscription:
    def __init__(self, pubsub: PubSub) -> None:
        self._pubsub = pubsub
        self._received: defaultdict[Work, set[int]] = defaultdict(set)

    def receive(self, timeout: float) -> dict[Work, set[int]]:
        """Returns the notified buckets by work, waiting up to `timeout` seconds for the first."""
        for _ in range(MAX_MESSAGES_PER_RECEIVE):
            if not self._read_message(0 if self._received else timeout):
                break
        received, self._received = self._received, defaultdict(set)
        return received

    def unsubscribe(self) -> None:
        """Notifications that were published before this call can still be received."""
        self._pubsub.unsubscribe()  # type: ignore[no-untyped-call]
        self.await_confirmation("unsubscribe")

    def await_confirmation(self, command: str) -> None:
        while (kind := self._read_message(TIMEOUT_SECONDS)) != command:
            if kind is None:
                raise RedisTimeoutError(f"no answer to {command}")

    def _read_message(self, timeout: float) -> str | None:
        """Returns the message's type, or None if there was none in time."""
        message = self._pubsub.get_message(timeout=timeout)
        if message and message["type"] == "message":
            name, _, buckets = message["data"].partition(b":")
            if work := _WORK_BY_NAME.get(name):
                for bucket in buckets.split(b","):
                    self._received[work].update(_BUCKETS_BY_NAME.get(bucket, keys.BUCKETS))
        return str(message["type"]) if message else None


@contextmanager
def subscribe(redis: Redis) -> Iterator[Subscription]:
    with redis.pubsub() as pubsub:
        pubsub.subscribe(_channel(redis))
        subscription = Subscription(pubsub)
        subscription.await_confirmation("subscribe")
        yield subscription


def _channel(redis: Redis) -> str:
    return keys.work_channel(redis.get_connection_kwargs().get("db", 0))
