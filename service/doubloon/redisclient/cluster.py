"""A client for a cluster. A command is sent again only after a server has refused it.

redis-py's own sends a pipeline again after a lost connection, and cannot WAIT on the connection
that gave a reply.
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

from doubloon.redisclient.pools import Pool, pool_for
from doubloon.redisclient.quorum import Quorum
from doubloon.redisclient.replicas import FENCE_KEY, confirm, fence
from doubloon.redisclient.slots import SlotMap, Survey, key_in, live_primaries, slot_of
from doubloon.redisclient.transport import Parcel, Relay, borrowed, exchange
from doubloon.redisclient.urls import Node, Target
from doubloon.redisclient.watch import Watch

# While a slot moves, a script is refused unless all its keys exist, and on the same side.
MOVING_SLOT_SECONDS = 3
PAUSE_SECONDS = 0.02
SPARE_FENCES = 3
ASKING = ("ASKING",)
REDIRECTIONS = (AskError, TryAgainError)


class Cluster(Relay):
    """A command without a key goes to any one primary, but for those below."""

    def __init__(self, target: Target, quorum: Quorum, timeout: float) -> None:
        self._router = _Router(target, quorum, timeout)
        super().__init__(self._router)

    def primaries(self) -> dict[Node, Redis]:
        """Plain clients, which follow no redirection and wait for no replica."""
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
        """A key that moves to a shard already scanned is missed, so this scans at least twice.

        To be missed twice it must move twice, so this goes on while any one slot keeps moving.
        """
        seen = set()
        layouts = [self._router.layout()]
        unsettled = set(range(REDIS_CLUSTER_HASH_SLOTS))
        while unsettled:
            for primary in self.primaries().values():
                for key in primary.scan_iter(*args, **options):
                    if key not in seen:
                        seen.add(key)
                        yield key
            layouts = [*layouts[-2:], self._router.layout()]
            if len(layouts) == 3:
                epochs, owners = zip(*layouts, strict=True)
                # Only the epoch shows a slot that has moved there and back.
                if len(set(epochs)) == 1:
                    unsettled = {it for it in unsettled if len({by[it] for by in owners}) > 1}

    def pubsub(self, **options: Any) -> PubSub:
        """Every node hears what any is told."""
        node = random.choice(list(self._router.slots.latest().ranges))
        return PubSub(self._router.pool(node), **options)

    def register_script(self, script: Any) -> Script:
        return _WholeScript(self, script)


class _WholeScript(Script):
    """Sent as text each time, so that it matters not which server has it cached."""

    def __call__(self, keys: Any = None, args: Any = None, client: Any = None) -> Any:
        keys, args, client = keys or [], args or [], client or self.registered_client
        return client.eval(self.script, len(keys), *keys, *args)


class _Router:
    def __init__(self, target: Target, quorum: Quorum, timeout: float) -> None:
        self._target = target
        self._quorum = quorum
        self._timeout = timeout
        self._pools: dict[Node, Pool] = {}
        self.slots = Watch(Survey(target).slot_map)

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
        """The latest epoch, and each slot's owner by its own account, which is never behind."""
        epoch = 0
        owners: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        for node in self.primaries():
            ask: Any = Redis(connection_pool=self.pool(node)).execute_command
            [found] = re.findall(rb"cluster_current_epoch:(\d+)", ask("CLUSTER", "INFO"))
            epoch = max(epoch, int(found))
            for slot in chain(*SlotMap(node, ask("CLUSTER", "SLOTS")).ranges.get(node, [])):
                owners[slot] = node
        return epoch, owners

    def deliver(self, parcels: Sequence[Parcel]) -> list[Any]:
        replies: list[Any] = [None] * len(parcels)
        # By a parcel's number, the node that is taking over its slot, if it was sent there.
        undelivered: dict[int, Node | None] = dict.fromkeys(range(len(parcels)))
        deadline, rounds = time.monotonic() + MOVING_SLOT_SECONDS, 0
        while undelivered:
            for node, numbers in self._sorted(parcels, undelivered).items():
                load = [
                    [ASKING, *parcels[it]] if undelivered[it] else parcels[it] for it in numbers
                ]
                for number, reply in zip(numbers, self._hand_over(node, load), strict=True):
                    replies[number] = reply
                    if isinstance(reply, REDIRECTIONS):
                        undelivered[number] = self._follow(node, reply)
                    else:
                        del undelivered[number]
            rounds += 1
            if undelivered and rounds > 1:
                if time.monotonic() > deadline:
                    slot = slot_of(parcels[min(undelivered)])
                    raise ResponseError(f"slot {slot} of the cluster is still being moved")
                time.sleep(PAUSE_SECONDS * (rounds - 2))
        return replies

    def close(self) -> None:
        self.slots.stop()
        for pool in list(self._pools.values()):
            pool.close()

    def _sorted(
        self, parcels: Sequence[Parcel], undelivered: dict[int, Node | None]
    ) -> dict[Node, list[int]]:
        slots, by_node = self.slots.latest(), defaultdict(list)
        for number, heir in undelivered.items():
            by_node[heir or slots.owner(slot_of(parcels[number]))].append(number)
        return by_node

    def _hand_over(self, node: Node, parcels: list[Parcel]) -> list[Any]:
        pool = self.pool(node)
        with borrowed(pool) as connection:
            size = self._quorum.size(pool, connection)
            replies = exchange(connection, parcels)
            outcomes = zip(parcels, replies, strict=True)
            served = [parcel for parcel, it in outcomes if not isinstance(it, REDIRECTIONS)]
            if size and served:
                confirm(connection, self._quorum, size, self._fences(node, slot_of(served[0])))
        return replies

    def _fences(self, node: Node, slot: int) -> Iterator[Parcel]:
        """A node takes no new key in a slot that it is giving away, so it may need another."""
        ranges = self.slots.latest().ranges.get(node, [])
        # From both ends, as slots are usually moved in order.
        ends = zip(chain(*ranges), chain(*map(reversed, reversed(ranges))), strict=True)
        for candidate in [slot, *islice(chain.from_iterable(ends), SPARE_FENCES)]:
            yield [ASKING, fence(key_in(candidate, FENCE_KEY))]

    def _follow(self, node: Node, refusal: ResponseError) -> Node | None:
        if not isinstance(refusal, AskError):
            return None
        named = Node(refusal.host or node.host, refusal.port)
        if not isinstance(refusal, MovedError):
            return named
        self.slots.latest().note_move(refusal.slot_id, named)
        return None
