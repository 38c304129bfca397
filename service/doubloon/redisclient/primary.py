"""Checks a server's role and replicas, as a failover may give its address to another server.

A replaced primary keeps its clients connected, and answers their reads with old data.
"""

import time
from contextlib import suppress
from typing import Any, NamedTuple

import redis
from redis import ResponseError

from doubloon.redisclient.pools import Pool, pairs_to_dict
from doubloon.redisclient.transport import round_trip
from doubloon.redisclient.urls import Node

# How long after a promotion the address may still move.
FAILOVER_SECONDS = 300
# A sentinel promotes no replica that has been silent for this long.
SILENT_SECONDS = 5
INFO_REPLICATION = ("INFO", "replication")


class NotPrimaryError(redis.ConnectionError):
    """The address leads to a replica."""


class Replication(NamedTuple):
    is_primary: bool
    id: str
    previous_id: str
    """The replication id of the primary that this one replaced, or empty."""
    online: list[Node]
    """The replicas that are connected and past their first sync."""
    responsive: list[Node]
    """The online replicas that were heard from lately. A hung one stays online for a minute."""


def parse_replication(reply: Any) -> Replication:
    """Parses the reply to INFO_REPLICATION, or raises it if it is an error."""
    if isinstance(reply, ResponseError):
        raise reply
    fields = dict(line.split(":", 1) for line in reply.decode().splitlines() if ":" in line)
    online, responsive = [], []
    for number in range(int(fields["connected_slaves"])):
        listed = fields.get(f"slave{number}", "").split(",")
        replica = dict(it.split("=", 1) for it in listed if "=" in it)
        # A tool that only copies the data, such as `redis-cli --rdb`, has no port.
        if replica.get("state") == "online" and int(replica["port"]):
            online.append(Node(replica["ip"], int(replica["port"])))
            if int(replica["lag"]) <= SILENT_SECONDS:
                responsive.append(online[-1])
    previous_id = fields.get("master_replid2", "")
    return Replication(
        is_primary=fields["role"] == "master",
        id=fields.get("master_replid", ""),
        previous_id=previous_id if previous_id.strip("0") else "",
        online=online,
        responsive=responsive,
    )


class PrimaryPool(Pool):
    """Lends only connections whose server has lately said that it is the primary."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.primary_id = ""
        # The most replicas that the primary has had, and when it last had that many.
        self._max_replicas, self._complete_at = 0, 0.0

    def ensure_connection(self, connection: Any) -> None:
        super().ensure_connection(connection)
        try:
            self.cached(connection, self._check_role)
        except NotPrimaryError:
            # The address may lead to the new primary by now.
            connection.disconnect()
            super().ensure_connection(connection)
            self.cached(connection, self._check_role)

    def _check_role(self, connection: Any) -> None:
        hello, info = round_trip(connection, [[("HELLO", 2)], [INFO_REPLICATION]])
        # The checks at start-up report a server of the wrong version or kind.
        server = {} if isinstance(hello, ResponseError) else pairs_to_dict(hello)
        if server.get("mode") != b"standalone":
            return
        if server["role"] != b"master":
            raise NotPrimaryError(f"{Node(connection.host, connection.port)} is not the primary")
        with suppress(ResponseError):
            self.note_replicas(parse_replication(info))

    def note_replicas(self, replication: Replication) -> None:
        """Reconnects while a replica is missing, as it may have been promoted unnoticed."""
        count, now = len(replication.online), time.monotonic()
        if self.primary_id not in ("", replication.id):
            # An idle connection to the old primary would fail a request long after the failover.
            self._trusted.clear()
        if replication.id != self.primary_id or count >= self._max_replicas:
            self.primary_id, self._max_replicas, self._complete_at = replication.id, count, now
        elif now < self._complete_at + FAILOVER_SECONDS:
            self.reconnect_soon()
