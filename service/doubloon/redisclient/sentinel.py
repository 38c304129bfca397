"""Connections to whichever server the sentinels call the primary.

redis-py's own pool asks only when it connects, so it would go on writing to a primary that has been
replaced, and it believes the first sentinel that answers.
"""

import time
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import redis
from redis import Redis

from doubloon.redisclient.pools import client_for, connection_options, facts
from doubloon.redisclient.primary import NotPrimaryError, PrimaryPool
from doubloon.redisclient.replication import SILENT_SECONDS, Replication
from doubloon.redisclient.urls import Node, Target
from doubloon.redisclient.watch import ASK_TIMEOUT_SECONDS, Watch

# Well below SILENT_SECONDS, so that a partition shows among the sentinels first.
IN_TOUCH_MS = 2500


class Replica(NamedTuple):
    node: Node
    run_id: str
    priority: int
    """The lowest is promoted first, and 0 never."""
    silent: bool


class Opinion(NamedTuple):
    """One sentinel's."""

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
        theirs = replace(target, login=target.sentinel_login, db=0)
        sentinels = {it: client_for(theirs, it, ASK_TIMEOUT_SECONDS) for it in target.nodes}
        self._layout = Watch(partial(_survey, sentinels, target.primary_name, watch_replicas))

    def ensure_connection(self, connection: Any) -> None:
        primary = self._layout.latest().primary
        if (connection.host, connection.port) != primary:
            connection.disconnect()
            connection.host, connection.port = primary
        super().ensure_connection(connection)

    def note_replicas(self, replication: Replication) -> None:
        """The sentinels tell us of a promotion."""

    def replicas_of(self, primary: Node) -> tuple[int, set[Node]]:
        """How many could be promoted, and the others."""
        layout = self._layout.latest()
        if primary != layout.primary:
            raise NotPrimaryError(f"{primary} is not the primary")
        # One that was silent may be back, if the sentinels have not answered since.
        fresh = time.monotonic() < layout.asked_at + SILENT_SECONDS
        replicas = layout.replicas if fresh else _all_awake(layout.replicas)
        required = promotable(replicas)
        # The sentinels may know one server by two addresses.
        count = len({it.run_id or it.node for it in required})
        return count, {it.node for it in replicas if it not in required}

    def close(self) -> None:
        self._layout.stop()
        super().close()


def promotable(replicas: list[Replica]) -> list[Replica]:
    """A silent one counts, unless it would lose to another when it came back."""
    candidates = [it for it in replicas if it.priority]
    awake = [it.priority for it in candidates if not it.silent]
    return [it for it in candidates if not (it.silent and awake and min(awake) <= it.priority)]


def merge_replicas(opinions: list[Opinion]) -> list[Replica]:
    """A replica is silent only if all say so, and not just because they are cut off."""
    merged: dict[Node, Replica] = {}
    for opinion in opinions:
        for replica in opinion.replicas:
            if replica.node not in merged or not replica.silent:
                merged[replica.node] = replica
    replicas = list(merged.values())
    return replicas if any(it.in_majority for it in opinions) else _all_awake(replicas)


def _all_awake(replicas: list[Replica]) -> list[Replica]:
    return [it._replace(silent=False) for it in replicas]


def _survey(sentinels: dict[Node, Redis], name: str, with_replicas: bool) -> _Layout:
    """A sentinel that is cut off from the others still names the old primary."""
    opinions, failures = [], []
    for node, sentinel in sentinels.items():
        try:
            opinions.append(_opinion(sentinel, name, with_replicas))
        except redis.RedisError as error:
            failures.append(f"sentinel {node}: {_explained(error, name)}")
    if not opinions:
        raise redis.ConnectionError("; ".join(failures))
    newest = max((it.epoch, it.primary) for it in opinions)
    current = [it for it in opinions if (it.epoch, it.primary) == newest]
    return _Layout(current[0].primary, merge_replicas(current), time.monotonic())


def _opinion(sentinel: Redis, name: str, with_replicas: bool) -> Opinion:
    ask: Any = partial(sentinel.execute_command, "SENTINEL")
    epoch = int(facts(ask("MASTER", name))["config-epoch"])
    # Unlike the first reply, this names the new primary before the failover's last steps.
    address = ask("GET-MASTER-ADDR-BY-NAME", name)
    if address is None:
        raise redis.ResponseError("No such master")
    primary = Node(address[0].decode(), int(address[1]))
    if not with_replicas:
        return Opinion(epoch, primary, [], in_majority=False)
    replicas = [_replica(facts(it)) for it in ask("REPLICAS", name)]
    peers = [int(facts(it)["last-ok-ping-reply"]) < IN_TOUCH_MS for it in ask("SENTINELS", name)]
    return Opinion(epoch, primary, replicas, in_majority=2 * (1 + sum(peers)) > 1 + len(peers))


def _replica(fields: dict[str, Any]) -> Replica:
    return Replica(
        Node(fields["ip"].decode(), int(fields["port"])),
        fields["runid"].decode(),
        int(fields["slave-priority"]),
        silent=int(fields["last-ok-ping-reply"]) > 1000 * SILENT_SECONDS,
    )


def _explained(error: redis.RedisError, name: str) -> str:
    if isinstance(error, redis.AuthenticationError):
        return f"{error} (the sentinels' own password goes in ?sentinel_password=)"
    if "No such master" in str(error):
        return f"it watches no primary named {name}"
    if "unknown command" in str(error):
        return "it is no sentinel"
    return str(error)
