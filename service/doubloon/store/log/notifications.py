"""Tells this process's long polls when a log has grown, over one Redis subscription."""

import logging
import threading
import time

from redis import Redis, RedisError
from redis.client import PubSub

from doubloon.redisclient.primary import PrimaryPool
from doubloon.store import keys

RECONNECT_SECONDS = 0.5
QUIET_SECONDS = 2

logger = logging.getLogger(__name__)


class AppendNotifications:
    """A notification only says to read the store again: it may be spurious, and it may get lost.

    A topic is the id of a match, or of a player whose active matches have changed.
    """

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._readers: dict[str, set[threading.Event]] = {}
        self._listening = False

    def subscribe(self, topic: str, reader: threading.Event) -> None:
        self._readers.setdefault(topic, set()).add(reader)
        if not self._listening:
            self._listening = True
            threading.Thread(target=self._listen, name="append notifications", daemon=True).start()

    def unsubscribe(self, topic: str, reader: threading.Event) -> None:
        self._readers[topic].remove(reader)
        if not self._readers[topic]:
            del self._readers[topic]

    def _listen(self) -> None:
        while True:
            try:
                with self._redis.pubsub() as subscription:
                    subscription.subscribe(keys.APPEND_CHANNEL)
                    self._follow(subscription)
                logger.debug("the subscription receives nothing, or is on a former primary")
            except RedisError as error:
                logger.debug("lost the subscription: %s", error)
                time.sleep(RECONNECT_SECONDS)

    def _follow(self, subscription: PubSub) -> None:
        """Passes messages on, and returns when the subscription must be renewed.

        That is when a probe that we publish does not arrive, as on a server that hangs, or when the
        server was demoted to a replica, which delivers messages only as fast as it replicates.
        """
        primary, probed = _primary_id(subscription), False
        while _primary_id(subscription) == primary:
            message = subscription.get_message(timeout=QUIET_SECONDS)
            if message is None:
                if probed:
                    return
                probed = bool(self._readers)
                if probed:
                    self._redis.publish(keys.APPEND_CHANNEL, "")
                continue
            probed = False
            if message["type"] == "message":
                self._notify([message["data"].decode(errors="replace")])
            else:
                # This confirms the subscription. Any log may have grown before it began.
                self._notify(list(self._readers))

    def _notify(self, topics: list[str]) -> None:
        for topic in topics:
            for reader in list(self._readers.get(topic, ())):
                reader.set()


def _primary_id(subscription: PubSub) -> str | None:
    """None where a failover needs no help: Sentinel drops subscribers, and a cluster broadcasts."""
    pool = subscription.connection_pool
    return pool.primary_id if isinstance(pool, PrimaryPool) else None
