"""Holds back every reply until enough replicas have all that the primary had when it replied.

Reads wait too, because showing a write to a reader acknowledges that write.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from redis.client import PubSub
from redis.exceptions import AskError, ClusterDownError

from doubloon.redisclient.pools import Pool
from doubloon.redisclient.quorum import Quorum, TooFewReplicasError
from doubloon.redisclient.transport import (
    Command,
    CommandGroup,
    TransportClient,
    borrow,
    checked,
    round_trip,
)

# Must be less than a connection's timeout.
WAIT_MS = 2000
FENCE_KEY = "doubloon:fence"
# Since Redis 7.2, WAIT covers only what came before its own connection's last write. So each WAIT
# follows this dummy write, which leaves no key, touches no disk, and works when memory is full.
FENCE = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_NONE)
redis.call('SET', KEYS[1], '')
redis.set_repl(redis.REPL_REPLICA)
redis.call('DEL', KEYS[1])
"""


class ReplicatedClient(TransportClient):
    """A client of one primary. It adds a round trip only if there is a replica to wait for."""

    def __init__(self, pool: Pool, quorum: Quorum) -> None:
        self._replicated = _ReplicatedTransport(pool, quorum)
        super().__init__(self._replicated)
        self._pool = pool

    @property
    def waits_for_replicas(self) -> bool:
        """As of the latest command, and true before the first."""
        return self._replicated.waits_for_replicas

    def get_connection_kwargs(self) -> dict[str, Any]:
        return dict(self._pool.connection_kwargs)

    def pubsub(self, **options: Any) -> PubSub:
        return PubSub(self._pool, **options)


class _ReplicatedTransport:
    def __init__(self, pool: Pool, quorum: Quorum) -> None:
        self._pool = pool
        self._quorum = quorum
        self.waits_for_replicas = True

    def send(self, groups: Sequence[CommandGroup]) -> list[Any]:
        with borrow(self._pool) as connection:
            try:
                size = self._quorum.size(self._pool, connection)
                self.waits_for_replicas = size > 0
                replies = round_trip(connection, groups)
                if size:
                    wait_for_replicas(connection, self._quorum, size, [[fence(FENCE_KEY)]])
            except TooFewReplicasError:
                self.waits_for_replicas = True
                # A missing replica may be the primary now, behind the same address.
                self._pool.reconnect_soon()
                raise
        return replies

    def close(self) -> None:
        self._pool.close()


def fence(key: str) -> Command:
    return ("EVAL", FENCE, 1, key)


def wait_for_replicas(
    connection: Any, quorum: Quorum, size: int, fences: Iterable[CommandGroup]
) -> None:
    """Sends WAIT after the first of `fences` that the server does not redirect."""
    for group in fences:
        fenced, reached = round_trip(connection, [group, [("WAIT", size, WAIT_MS)]])
        if isinstance(fenced, AskError):
            continue
        checked([fenced, reached])
        if reached < size:
            raise quorum.error(size, reached)
        return
    raise ClusterDownError("the primary has given away its slots")
