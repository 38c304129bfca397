"""Which primary of a cluster serves which keys."""

import itertools
from functools import cache
from typing import Any

import redis
from redis import Redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from doubloon.redisclient.poller import POLL_TIMEOUT_SECONDS
from doubloon.redisclient.pools import client_for, pairs_to_dict
from doubloon.redisclient.transport import CommandGroup
from doubloon.redisclient.urls import Node, Target


class SlotMap:
    def __init__(self, asked: Node, reply: list[Any]) -> None:
        """Takes the reply that `asked` gave to CLUSTER SLOTS."""
        self._owners: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        self.ranges: dict[Node, list[range]] = {}
        self.members: list[Node] = []
        for first, last, *servers in reply:
            nodes = [_node(asked, host, port) for host, port, *_ in servers]
            self._owners[first : last + 1] = nodes[:1] * (last + 1 - first)
            self.ranges.setdefault(nodes[0], []).append(range(first, last + 1))
            self.members += nodes

    def owner(self, slot: int) -> Node:
        if node := self._owners[slot]:
            return node
        raise redis.ConnectionError(f"no node of the cluster serves slot {slot}")

    def note_move(self, slot: int, node: Node) -> None:
        self._owners[slot] = node


class SlotDiscovery:
    """Gets the slot map from any known node, even after those that the URL names have gone."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._candidates = target.nodes
        self._clients: dict[Node, Redis] = {}

    def slot_map(self) -> SlotMap:
        failures = []
        for node in self._candidates:
            try:
                found = self._query(node)
            except redis.RedisError as error:
                disabled = "cluster support disabled" in str(error)
                failures.append(f"node {node}: {'it is in no cluster' if disabled else error}")
            else:
                self._candidates = list(dict.fromkeys([node, *found.members, *self._target.nodes]))
                self._clients = {node: self._clients[node]}
                return found
        raise redis.ConnectionError("; ".join(failures))

    def _query(self, node: Node) -> SlotMap:
        if node not in self._clients:
            self._clients[node] = client_for(self._target, node, POLL_TIMEOUT_SECONDS)
        ask: Any = self._clients[node].execute_command
        # A node that is cut off from the others says so, and knows nothing of their failovers.
        if b"cluster_state:ok" not in ask("CLUSTER", "INFO"):
            raise redis.ConnectionError("it says that the cluster is down")
        return SlotMap(node, ask("CLUSTER", "SLOTS"))


def live_primaries(asked: Node, shards: list[Any], *, tls: bool) -> list[Node]:
    """Parses the reply to CLUSTER SHARDS, which also lists primaries that have no slot yet."""
    servers = [pairs_to_dict(it) for shard in shards for it in pairs_to_dict(shard)["nodes"]]
    return [
        _node(asked, it["endpoint"], (tls and it.get("tls-port")) or it["port"])
        for it in servers
        if (it["role"], it["health"]) == (b"master", b"online")
    ]


def slot_of(group: CommandGroup) -> int:
    """Returns the slot of the first argument, presumably a key. A MOVED corrects a wrong guess."""
    for name, *arguments in group:
        if name in ("EVAL", "EVALSHA"):
            arguments = arguments[2:]
        if arguments:
            key = arguments[0]
            return key_slot(key if isinstance(key, bytes) else str(key).encode())
    return 0


@cache
def key_in(slot: int, prefix: str) -> str:
    keys = (f"{prefix}:{number}" for number in itertools.count())
    return next(key for key in keys if key_slot(key.encode()) == slot)


def _node(asked: Node, host: bytes | None, port: int) -> Node:
    return Node(host.decode() if host else asked.host, port)
