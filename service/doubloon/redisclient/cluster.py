"""A client for a cluster. A command is sent again only after a server has refused it.

redis-py's RedisCluster resends a pipeline after a lost connection, and cannot send WAIT on the
connection that gave a reply.
"""

import random
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from redis import Redis, ResponseError
from redis.client import PubSub
from redis.commands.core import Script
from redis.crc import REDIS_CLUSTER_HASH_SLOTS
from redis.exceptions import AskError, MovedError, TryAgainError

from doubloon.redisclient.poller import Poller
from doubloon.redisclient.pools import Pool, pool_for
from doubloon.redisclient.quorum import Quorum
from doubloon.redisclient.replica_wait import FENCE_KEY, fence, wait_for_replicas
from doubloon.redisclient.slots import SlotDiscovery, SlotMap, key_in, live_primaries, slot_of
from doubloon.redisclient.transport import CommandGroup, TransportClient, borrow, round_trip
from doubloon.redisclient.urls import Node, Target

# While a slot moves, a script is refused unless all its keys exist, and on the same node.
MOVING_SLOT_SECONDS = 3
PAUSE_SECONDS = 0.02
SPARE_FENCES = 3
ASKING = ("ASKING",)
REDIRECTIONS = (AskError, TryAgainError)


class Cluster(TransportClient):
    """A command without a key goes to any one primary, unless a method here overrides it."""

    waits_for_replicas = True
    """Any of the shards may have a replica."""

    def __init__(self, target: Target, quorum: Quorum, timeout: float) -> None:
        self._router = _ClusterTransport(target, quorum, timeout)
        super().__init__(self._router)

    def primaries(self) -> dict[Node, Redis]:
        """Returns plain clients, which follow no redirection and wait for no replica."""
        return {it: Redis(connection_pool=self._router.pool(it)) for it in self._router.primaries()}

    def owner(self, key: str) -> Node:
        return self._router.slots.latest().owner(slot_of([("EXISTS", key)]))

    def ping(self, **options: Any) -> bool:
        """Succeeds only if every shard would serve a key."""
        with self.pipeline(transaction=False) as pipeline:
            for ranges in self._router.slots.latest().ranges.values():
                pipeline.exists(key_in(ranges[0].start, FENCE_KEY))
            return bool(pipeline.execute())

    def scan_iter(self, *args: Any, **options: Any) -> Iterator[Any]:
        """Scans all shards at least twice, as a pass misses a key that moves to a scanned shard.

        A key that is missed twice has moved twice, so passes go on while any slot keeps moving.
        """
        seen = set()
        layouts = [self._router.layout()]
        moving = set(range(REDIS_CLUSTER_HASH_SLOTS))
        while moving:
            for primary in self.primaries().values():
                for key in primary.scan_iter(*args, **options):
                    if key not in seen:
                        seen.add(key)
                        yield key
            layouts = [*layouts[-2:], self._router.layout()]
            if len(layouts) == 3:
                epochs, owners = zip(*layouts, strict=True)
                # A slot that has moved away and back has the same owner: only the epoch changes.
                if len(set(epochs)) == 1:
                    moving = {it for it in moving if len({by[it] for by in owners}) > 1}

    def pubsub(self, **options: Any) -> PubSub:
        """Connects to any node, as a cluster passes published messages on to all of them."""
        node = random.choice(list(self._router.slots.latest().ranges))
        return PubSub(self._router.pool(node), **options)

    def register_script(self, script: Any) -> Script:
        return _EvalScript(self, script)


class _EvalScript(Script):
    """A script that is always sent in full, so that no node needs to have it cached."""

    def __call__(self, keys: Any = None, args: Any = None, client: Any = None) -> Any:
        keys, args, client = keys or [], args or [], client or self.registered_client
        return client.eval(self.script, len(keys), *keys, *args)


class _ClusterTransport:
    def __init__(self, target: Target, quorum: Quorum, timeout: float) -> None:
        self._target = target
        self._quorum = quorum
        self._timeout = timeout
        self._pools: dict[Node, Pool] = {}
        self.slots = Poller(SlotDiscovery(target).slot_map)

    def pool(self, node: Node) -> Pool:
        if node not in self._pools:
            self._pools[node] = pool_for(self._target, node, self._timeout)
        return self._pools[node]

    def primaries(self) -> list[Node]:
        serving = list(self.slots.latest().ranges)
        shards = Redis(connection_pool=self.pool(serving[0])).execute_command("CLUSTER", "SHARDS")  # type: ignore[no-untyped-call]
        others = live_primaries(serving[0], shards, tls=self._target.tls is not None)
        return list(dict.fromkeys([*serving, *others]))

    def layout(self) -> tuple[int, list[Node | None]]:
        """Returns the latest epoch and each slot's owner. Only an owner's own claim is current."""
        epoch = 0
        owners: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        for node in self.primaries():
            ask: Any = Redis(connection_pool=self.pool(node)).execute_command
            [found] = re.findall(rb"cluster_current_epoch:(\d+)", ask("CLUSTER", "INFO"))
            epoch = max(epoch, int(found))
            for slot in chain(*SlotMap(node, ask("CLUSTER", "SLOTS")).ranges.get(node, [])):
                owners[slot] = node
        return epoch, owners

    def send(self, groups: Sequence[CommandGroup]) -> list[Any]:
        replies: list[Any] = [None] * len(groups)
        # The numbers of the groups still to be served, each with its ASK target if it has one.
        pending: dict[int, Node | None] = dict.fromkeys(range(len(groups)))
        deadline, rounds = time.monotonic() + MOVING_SLOT_SECONDS, 0
        while pending:
            for node, numbers in self._by_node(groups, pending).items():
                batch = [[ASKING, *groups[it]] if pending[it] else groups[it] for it in numbers]
                for number, reply in zip(numbers, self._send_to(node, batch), strict=True):
                    replies[number] = reply
                    if isinstance(reply, REDIRECTIONS):
                        pending[number] = self._follow_redirection(node, reply)
                    else:
                        del pending[number]
            rounds += 1
            if pending and rounds > 1:
                if time.monotonic() > deadline:
                    slot = slot_of(groups[min(pending)])
                    raise ResponseError(f"slot {slot} of the cluster is still being moved")
                time.sleep(PAUSE_SECONDS * (rounds - 2))
        return replies

    def close(self) -> None:
        self.slots.stop()
        for pool in list(self._pools.values()):
            pool.close()

    def _by_node(
        self, groups: Sequence[CommandGroup], pending: dict[int, Node | None]
    ) -> dict[Node, list[int]]:
        slots, by_node = self.slots.latest(), defaultdict(list)
        for number, ask_target in pending.items():
            by_node[ask_target or slots.owner(slot_of(groups[number]))].append(number)
        return by_node

    def _send_to(self, node: Node, groups: list[CommandGroup]) -> list[Any]:
        pool = self.pool(node)
        with borrow(pool) as connection:
            size = self._quorum.size(pool, connection)
            replies = round_trip(connection, groups)
            outcomes = zip(groups, replies, strict=True)
            served = [group for group, it in outcomes if not isinstance(it, REDIRECTIONS)]
            if size and served:
                wait_for_replicas(
                    connection, self._quorum, size, self._fences(node, slot_of(served[0]))
                )
        return replies

    def _fences(self, node: Node, slot: int) -> Iterator[CommandGroup]:
        """Yields the dummy write before a WAIT for several slots, as a migrating one refuses it."""
        ranges = self.slots.latest().ranges.get(node, [])
        # Takes spare slots from both ends of the node's ranges, as slots usually move in order.
        ends = zip(chain(*ranges), chain(*map(reversed, reversed(ranges))), strict=True)
        for candidate in [slot, *islice(chain.from_iterable(ends), SPARE_FENCES)]:
            yield [ASKING, fence(key_in(candidate, FENCE_KEY))]

    def _follow_redirection(self, node: Node, redirection: ResponseError) -> Node | None:
        """Returns the target of an ASK. A MOVED updates the slot map instead."""
        if not isinstance(redirection, AskError):
            return None
        named = Node(redirection.host or node.host, redirection.port)
        if not isinstance(redirection, MovedError):
            return named
        self.slots.latest().note_move(redirection.slot_id, named)
        return None
