"""Tells this process's waiting readers when a log has grown, over one subscription."""

import logging
import threading
import time
from typing import Any

from redis import Redis, RedisError
from redis import TimeoutError as RedisTimeoutError
from redis.client import PubSub

from doubloon.redisclient.primary import PrimaryPool
from doubloon.store import keys

RECONNECT_SECONDS = 0.5
QUIET_SECONDS = 2

logger = logging.getLogger(__name__)


class Wakeups:
    """A wake-up is only a hint to read the log: it may be spurious, and it may get lost.

    A topic is the id of a match, or that of a player whose agenda has changed.
    """

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._readers: dict[str, set[threading.Event]] = {}
        self._listening = False

    def add(self, topic: str, reader: threading.Event) -> None:
        self._readers.setdefault(topic, set()).add(reader)
        if not self._listening:
            self._listening = True
            threading.Thread(target=self._listen, name="wakeups", daemon=True).start()

    def remove(self, topic: str, reader: threading.Event) -> None:
        self._readers[topic].remove(reader)
        if not self._readers[topic]:
            del self._readers[topic]

    def _listen(self) -> None:
        while True:
            try:
                with self._redis.pubsub() as subscription:
                    subscription.subscribe(keys.APPEND_CHANNEL)
                    self._follow(subscription)
                logger.debug("the subscription is deaf, or on a former primary")
            except RedisError as error:
                logger.debug("lost the subscription: %s", error)
                time.sleep(RECONNECT_SECONDS)

    def _follow(self, subscription: PubSub) -> None:
        """Returns if it misses a message of our own, as on a server that hangs or was replaced.

        It also leaves a demoted primary, which passes messages on only as fast as it replicates.
        """
        # get_message would poll the socket before each message, and every move sends one.
        connection: Any = subscription.connection
        primary, probed = _primary_id(subscription), False
        while _primary_id(subscription) == primary:
            try:
                kind, _, topic = connection.read_response(
                    timeout=QUIET_SECONDS, disconnect_on_error=False
                )
            except RedisTimeoutError:
                if probed:
                    return
                probed = bool(self._readers)
                if probed:
                    self._redis.publish(keys.APPEND_CHANNEL, "")
                continue
            probed = False
            if kind != b"message":
                # Anything may have happened before the subscription began.
                self._wake(list(self._readers))
            elif (name := topic.decode(errors="replace")) in self._readers:
                self._wake([name])

    def _wake(self, topics: list[str]) -> None:
        for topic in topics:
            for reader in list(self._readers.get(topic, ())):
                reader.set()


def _primary_id(subscription: PubSub) -> str | None:
    """Sentinel disconnects subscribers itself, and any node of a cluster hears every message."""
    pool = subscription.connection_pool
    return pool.primary_id if isinstance(pool, PrimaryPool) else None
