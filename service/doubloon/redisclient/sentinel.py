"""Connections to whichever server the sentinels call the primary.

redis-py's SentinelConnectionPool asks only when it connects, so it would go on writing to a
replaced primary. It also believes the first sentinel that answers.
"""

import time
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import redis
from redis import Redis

from doubloon.redisclient.poller import POLL_TIMEOUT_SECONDS, Poller
from doubloon.redisclient.pools import client_for, connection_options, pairs_to_dict
from doubloon.redisclient.primary import SILENT_SECONDS, NotPrimaryError, PrimaryPool, Replication
from doubloon.redisclient.urls import Node, Target

# Well below SILENT_SECONDS, so that a partition shows among the sentinels first.
PEER_TIMEOUT_MS = 2500


class Replica(NamedTuple):
    node: Node
    run_id: str
    priority: int
    """The lowest is promoted first, and 0 never."""
    silent: bool


class SentinelView(NamedTuple):
    """What one sentinel reports."""

    epoch: int
    """The number of the last failover that it knows of."""
    primary: Node
    replicas: list[Replica]
    in_majority: bool


class _Layout(NamedTuple):
    primary: Node
    replicas: list[Replica]
    asked_at: float


class SentinelPool(PrimaryPool):
    def __init__(self, target: Target, timeout: float, *, watch_replicas: bool = False) -> None:
        super().__init__(**connection_options(target, None, timeout))
        sentinel_target = replace(target, login=target.sentinel_login, db=0)
        sentinels = {
            it: client_for(sentinel_target, it, POLL_TIMEOUT_SECONDS) for it in target.nodes
        }
        self._layout = Poller(
            partial(_query_sentinels, sentinels, target.primary_name, watch_replicas)
        )

    def ensure_connection(self, connection: Any) -> None:
        primary = self._layout.latest().primary
        if (connection.host, connection.port) != primary:
            connection.disconnect()
            connection.host, connection.port = primary
        super().ensure_connection(connection)

    def note_replicas(self, replication: Replication) -> None:
        """Does nothing, as the sentinels tell us of a promotion."""

    def replicas_of(self, primary: Node) -> tuple[int, set[Node]]:
        """Returns the number of replicas that could be promoted, and the remaining replicas."""
        layout = self._layout.latest()
        if primary != layout.primary:
            raise NotPrimaryError(f"{primary} is not the primary")
        # If the sentinels' last answer is old, a replica that was silent then may be back.
        fresh = time.monotonic() < layout.asked_at + SILENT_SECONDS
        replicas = layout.replicas if fresh else _none_silent(layout.replicas)
        required = promotable(replicas)
        # The sentinels may know one server by two addresses.
        count = len({it.run_id or it.node for it in required})
        return count, {it.node for it in replicas if it not in required}

    def close(self) -> None:
        self._layout.stop()
        super().close()


def promotable(replicas: list[Replica]) -> list[Replica]:
    """Returns the replicas that a failover could promote.

    A silent replica counts too, unless a responsive one has the same or a better priority.
    """
    candidates = [it for it in replicas if it.priority]
    alive = [it.priority for it in candidates if not it.silent]
    return [it for it in candidates if not (it.silent and alive and min(alive) <= it.priority)]


def merge_replicas(views: list[SentinelView]) -> list[Replica]:
    """Combines the views. A replica is silent only if all agree, and one is from the majority."""
    merged: dict[Node, Replica] = {}
    for view in views:
        for replica in view.replicas:
            if replica.node not in merged or not replica.silent:
                merged[replica.node] = replica
    replicas = list(merged.values())
    return replicas if any(it.in_majority for it in views) else _none_silent(replicas)


def _none_silent(replicas: list[Replica]) -> list[Replica]:
    return [it._replace(silent=False) for it in replicas]


def _query_sentinels(sentinels: dict[Node, Redis], name: str, with_replicas: bool) -> _Layout:
    """Asks all sentinels and trusts the latest epoch, as an isolated one names the old primary."""
    views, failures = [], []
    for node, sentinel in sentinels.items():
        try:
            views.append(_query_sentinel(sentinel, name, with_replicas))
        except redis.RedisError as error:
            failures.append(f"sentinel {node}: {_explain(error, name)}")
    if not views:
        raise redis.ConnectionError("; ".join(failures))
    newest = max((it.epoch, it.primary) for it in views)
    current = [it for it in views if (it.epoch, it.primary) == newest]
    return _Layout(current[0].primary, merge_replicas(current), time.monotonic())


def _query_sentinel(sentinel: Redis, name: str, with_replicas: bool) -> SentinelView:
    ask: Any = partial(sentinel.execute_command, "SENTINEL")
    epoch = int(pairs_to_dict(ask("MASTER", name))["config-epoch"])
    # Unlike SENTINEL MASTER, this names the new primary before the failover's last steps.
    address = ask("GET-MASTER-ADDR-BY-NAME", name)
    if address is None:
        raise redis.ResponseError("No such master")
    primary = Node(address[0].decode(), int(address[1]))
    if not with_replicas:
        return SentinelView(epoch, primary, [], in_majority=False)
    replicas = [_replica(pairs_to_dict(it)) for it in ask("REPLICAS", name)]
    peers = [
        int(pairs_to_dict(it)["last-ok-ping-reply"]) < PEER_TIMEOUT_MS
        for it in ask("SENTINELS", name)
    ]
    return SentinelView(epoch, primary, replicas, in_majority=2 * (1 + sum(peers)) > 1 + len(peers))


def _replica(fields: dict[str, Any]) -> Replica:
    return Replica(
        Node(fields["ip"].decode(), int(fields["port"])),
        fields["runid"].decode(),
        int(fields["slave-priority"]),
        silent=int(fields["last-ok-ping-reply"]) > 1000 * SILENT_SECONDS,
    )


def _explain(error: redis.RedisError, name: str) -> str:
    if isinstance(error, redis.AuthenticationError):
        return f"{error} (the sentinels' own password goes in ?sentinel_password=)"
    if "No such master" in str(error):
        return f"it watches no primary named {name}"
    if "unknown command" in str(error):
        return "it is no sentinel"
    return str(error)
