"""Connections to an address that a failover may give to another server.

A replaced primary keeps its clients connected, and answers their reads with old data.
"""

import time
from contextlib import suppress
from typing import Any

import redis

from doubloon.redisclient.pools import Pool, facts
from doubloon.redisclient.replication import INFO_REPLICATION, Replication, parse_replication
from doubloon.redisclient.transport import exchange
from doubloon.redisclient.urls import Node

# How long after a promotion the address may still move.
FAILOVER_SECONDS = 300


class NotPrimaryError(redis.ConnectionError):
    """The address leads to a replica."""


class PrimaryPool(Pool):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # The most replicas that the primary has had, and when it last had them.
        self.primary_id, self._max_replicas, self._complete_at = "", 0, 0.0

    def ensure_connection(self, connection: Any) -> None:
        super().ensure_connection(connection)
        try:
            self.cached(connection, self._check_role)
        except NotPrimaryError:
            # The address may lead to its successor by now.
            connection.disconnect()
            super().ensure_connection(connection)
            self.cached(connection, self._check_role)

    def _check_role(self, connection: Any) -> None:
        hello, info = exchange(connection, [[("HELLO", 2)], [INFO_REPLICATION]])
        # A server of the wrong version or kind is told so at the start.
        server = {} if isinstance(hello, redis.ResponseError) else facts(hello)
        if server.get("mode") != b"standalone":
            return
        if server["role"] != b"master":
            raise NotPrimaryError(f"{Node(connection.host, connection.port)} is not the primary")
        with suppress(redis.ResponseError):
            self.note_replicas(parse_replication(info))

    def note_replicas(self, replication: Replication) -> None:
        """One that is gone may have been promoted, and nobody need tell the old primary."""
        count, now = len(replication.online), time.monotonic()
        if self.primary_id not in ("", replication.id):
            # An idle connection to the old primary would fail a request long after the failover.
            self._trusted.clear()
        if replication.id != self.primary_id or count >= self._max_replicas:
            self.primary_id, self._max_replicas, self._complete_at = replication.id, count, now
        elif now < self._complete_at + FAILOVER_SECONDS:
            self.reconnect_soon()
