"""Tells this process's waiting requests and sockets of changes, over one Redis subscription.

A notification is a topic, and may go on with a space and its details:

    MATCH                      Something about the match has changed: read it again.
    MATCH SENDER\\nLINE\\nLINE   These entries were appended. The lines may be left out.
    PLAYER MATCH [new] [turn]  See PlayerNotification, in indexes/active_matches.py.
    feed GAME                  The feed has a new item of this game.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from redis import Redis, RedisError
from redis import TimeoutError as RedisTimeoutError
from redis.client import PubSub

from doubloon.redisclient.connection import waits_for_replicas
from doubloon.redisclient.primary import PrimaryPool
from doubloon.store import keys

RECONNECT_SECONDS = 0.5
QUIET_SECONDS = 2

Subscriber = Callable[[bytes], None]
"""Is given a notification's details, which may be empty. It must neither block nor raise."""

logger = logging.getLogger(__name__)


class Notifications:
    """A notification may get lost, and one without details may be spurious."""

    def __init__(self, redis: Redis, channel: str = keys.APPEND_CHANNEL) -> None:
        self._redis = redis
        self._channel = channel
        self._subscribers: dict[str, set[Subscriber]] = {}
        self._listening = False
        # Unlike keys, channels are shared between a server's databases.
        self._database = b"%d:" % redis.get_connection_kwargs().get("db", 0)
        self._sender = self._database + secrets.token_hex(8).encode()

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers.setdefault(topic, set()).add(subscriber)
        if not self._listening:
            self._listening = True
            threading.Thread(target=self._listen, name="notifications", daemon=True).start()

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers[topic].remove(subscriber)
        if not self._subscribers[topic]:
            del self._subscribers[topic]

    def of_append(self, match_id: str, lines: Sequence[bytes]) -> bytes:
        """The notification that this process's append publishes."""
        header = b"%b %b" % (match_id.encode(), self._sender)
        return b"\n".join([header, *lines]) if self._may_carry_lines() else header

    def appended_lines(self, details: bytes) -> Sequence[bytes] | None:
        """The lines in a match's notification, or None if this process appended them itself.

        If there are none that can be trusted, the match must be read.
        """
        sender, *lines = details.split(b"\n")
        if sender == self._sender:
            return None
        return lines if sender.startswith(self._database) and self._may_carry_lines() else ()

    def _may_carry_lines(self) -> bool:
        """A notification leaves after the fsync, but before any replica has its entries."""
        return not waits_for_replicas(self._redis)

    def _listen(self) -> None:
        while True:
            try:
                with self._redis.pubsub() as subscription:
                    subscription.subscribe(self._channel)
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
        connection: Any = subscription.connection
        primary, probed = _primary_id(subscription), False
        while _primary_id(subscription) == primary:
            try:
                # `get_message` polls the socket twice for each, which costs a move 7% more CPU.
                kind, _, data = connection.read_response(
                    timeout=QUIET_SECONDS, disconnect_on_error=False
                )
            except RedisTimeoutError:
                if probed:
                    return
                probed = bool(self._subscribers)
                if probed:
                    self._redis.publish(self._channel, "")
                continue
            probed = False
            if kind == b"message":
                topic, _, details = data.partition(b" ")
                self._notify(topic.decode(errors="replace"), details)
            else:
                # This confirms the subscription. Anything may have changed before it began.
                for topic in list(self._subscribers):
                    self._notify(topic, b"")

    def _notify(self, topic: str, details: bytes) -> None:
        if subscribers := self._subscribers.get(topic):
            for subscriber in list(subscribers):
                subscriber(details)


def _primary_id(subscription: PubSub) -> str | None:
    """None where a failover needs no help: Sentinel drops subscribers, and a cluster broadcasts."""
    pool = subscription.connection_pool
    return pool.primary_id if isinstance(pool, PrimaryPool) else None
