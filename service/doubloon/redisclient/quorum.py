"""How many replicas must have a write before it is acknowledged.

By default, every replica that a failover could promote. A replica that is down is left out only
while another remains, because a failover prefers the one that is further ahead.
"""

import socket
from abc import ABC, abstractmethod
from typing import Any

import orjson
from redis import RedisError

from doubloon.redisclient.pools import Pool
from doubloon.redisclient.primary import INFO_REPLICATION, Replication, parse_replication
from doubloon.redisclient.sentinel import SentinelPool
from doubloon.redisclient.transport import checked, round_trip
from doubloon.redisclient.urls import Node

REPLICAS_KEY = "doubloon:replicas"
SET_EVEN_IF_FULL = "#!lua flags=allow-oom\nredis.call('SET', KEYS[1], ARGV[1])"
PROBE_SECONDS = 0.25


class TooFewReplicasError(RedisError):
    """The primary may have done what it was asked, but a failover could undo it."""


class Quorum(ABC):
    @abstractmethod
    def size(self, pool: Pool, connection: Any) -> int:
        """Returns how many replicas to wait for, or raises TooFewReplicasError at once."""

    @abstractmethod
    def error(self, size: int, reached: int) -> TooFewReplicasError: ...


class FixedQuorum(Quorum):
    def __init__(self, replicas: int) -> None:
        self._replicas = replicas

    def size(self, pool: Pool, connection: Any) -> int:
        return self._replicas

    def error(self, size: int, reached: int) -> TooFewReplicasError:
        return TooFewReplicasError(
            f"--wait-replicas is {size}, and {reached} of the primary's replicas answered"
        )


class _AutomaticQuorum(Quorum):
    how_to_forget: str

    def error(self, size: int, reached: int) -> TooFewReplicasError:
        return TooFewReplicasError(
            f"{reached} of the primary's {size} replicas answered, so a failover could lose "
            f"writes: bring the rest back, or {self.how_to_forget} if they are gone for good. "
            "--wait-replicas 0 accepts the risk"
        )

    def _require_online(self, promotable: int, replication: Replication) -> int:
        # A new replica is connected to its primary before sentinels or other nodes know of it.
        size = max(promotable, len(replication.responsive))
        if len(replication.online) < size:
            raise self.error(size, len(replication.online))
        return size


class SentinelQuorum(_AutomaticQuorum):
    how_to_forget = "send each sentinel SENTINEL RESET"

    def size(self, pool: Pool, connection: Any) -> int:
        assert isinstance(pool, SentinelPool)
        replication = pool.cached(connection, _replication)
        required, optional = pool.replicas_of(Node(connection.host, connection.port))
        # WAIT only counts replies, so an optional replica could answer in place of a required one.
        return self._require_online(
            required + len(optional.intersection(replication.responsive)), replication
        )


def _replication(connection: Any) -> Replication:
    return parse_replication(*round_trip(connection, [[INFO_REPLICATION]]))


class ClusterQuorum(_AutomaticQuorum):
    how_to_forget = "send each node CLUSTER FORGET"

    def size(self, pool: Pool, connection: Any) -> int:
        return pool.cached(connection, self._query_size)

    def _query_size(self, connection: Any) -> int:
        table, info = checked(round_trip(connection, [[("CLUSTER", "NODES")], [INFO_REPLICATION]]))
        replication = parse_replication(info)
        if not replication.is_primary:
            # A replica will redirect us, unless it is promoted first.
            return 1
        # A row is an id, an address, flags, its primary's id, four more fields, and its slots.
        rows = [line.split() for line in table.decode().splitlines()]
        nodes = [(it[0], set(it[2].split(",")), it[3], it[8:]) for it in rows]
        [own_id] = [node_id for node_id, flags, _, _ in nodes if "myself" in flags]
        replicas = [flags for _, flags, primary, _ in nodes if primary == own_id]
        # After a failover, the old primary has no slots, and will come back as this one's replica.
        awaited = replication.previous_id and any(
            "master" in flags and not slots for _, flags, _, slots in nodes
        )
        # Unlike "fail?", the flag "fail" needs a majority, so a minority partition cannot set it.
        up = sum("fail" not in flags for flags in replicas)
        return self._require_online(max(up, 1) if replicas or awaited else 0, replication)


class ServerQuorum(_AutomaticQuorum):
    """Records the replicas under REPLICAS_KEY, as a primary forgets one whose link breaks."""

    how_to_forget = f"send the primary DEL {REPLICAS_KEY}"

    def size(self, pool: Pool, connection: Any) -> int:
        return pool.cached(connection, self._query_size)

    def _query_size(self, connection: Any) -> int:
        stored, info = checked(
            round_trip(connection, [[("GET", REPLICAS_KEY)], [INFO_REPLICATION]])
        )
        replication = parse_replication(info)
        count, known = 0, []
        if stored:
            replication_id, count, addresses = orjson.loads(stored)
            known = [Node(*it) for it in addresses]
            if replication_id == replication.previous_id:
                # This primary was one of the recorded replicas until its promotion.
                count, known = max(count - 1, 0), []
        if len(replication.online) < count:
            stopped = _stopped(known, replication.online)
            count, known = count - len(stopped), [it for it in known if it not in stopped]
        if len(replication.online) >= count:
            count, known = len(replication.online), replication.online
        record = orjson.dumps([replication.id, count, [tuple(it) for it in sorted(known)]])
        if (count or stored) and record != stored:
            checked(round_trip(connection, [[("EVAL", SET_EVEN_IF_FULL, 1, REPLICAS_KEY, record)]]))
        return self._require_online(count, replication)


def _stopped(known: list[Node], online: list[Node]) -> list[Node]:
    """Returns the replicas whose port is closed. One that is only unreachable may be promoted."""
    # A refused connection proves nothing unless this process can reach a replica that is online.
    if not online or _probe(online[0]):
        return []
    return [
        it for it in known if it not in online and isinstance(_probe(it), ConnectionRefusedError)
    ]


def _probe(node: Node) -> OSError | None:
    try:
        socket.create_connection(node, PROBE_SECONDS).close()
    except OSError as error:
        return error
    return None
