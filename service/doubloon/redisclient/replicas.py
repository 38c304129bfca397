"""Holds back every reply until enough replicas have all that the primary had when it gave it.

Reads wait too: a retry that finds its own entry, or a stream that shows one, acknowledges it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from redis import ResponseError
from redis.client import PubSub
from redis.exceptions import AskError, ClusterDownError

from doubloon.redisclient.pools import Pool
from doubloon.redisclient.quorum import Quorum, TooFewReplicasError
from doubloon.redisclient.transport import Command, Parcel, Relay, exchange, exchange_packed

# Less than the timeout of a connection.
WAIT_MS = 2000
FENCE_KEY = "doubloon:fence"
# Since Redis 7.2, WAIT covers only what came before its own connection's last write. This write
# leaves nothing behind, touches no disk, and works when its memory is full.
FENCE = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_NONE)
redis.call('SET', KEYS[1], '')
redis.set_repl(redis.REPL_REPLICA)
redis.call('DEL', KEYS[1])
"""


class Replicated(Relay):
    """One primary at a time. Without a replica to wait for, it adds no round trip."""

    def __init__(self, pool: Pool, quorum: Quorum) -> None:
        self._waiter = _Waiter(pool, quorum)
        super().__init__(self._waiter)
        self._pool = pool

    def confirmed_connection(self) -> AbstractContextManager[Any]:
        """Replies that are read from it count only if the block ends without an error."""
        return self._waiter.connection()

    def deliver_one(self, command: Command) -> Any:
        with self._waiter.connection() as connection:
            return exchange_packed(connection, connection.pack_command(*command), 1)[0]

    def pubsub(self, **options: Any) -> PubSub:
        return PubSub(self._pool, **options)


class _Waiter:
    def __init__(self, pool: Pool, quorum: Quorum) -> None:
        self._pool = pool
        self._quorum = quorum

    @contextmanager
    def connection(self) -> Iterator[Any]:
        connection = self._pool.get_connection()
        try:
            size = self._quorum.size(self._pool, connection)
            yield connection
            if size:
                confirm(connection, self._quorum, size, [[fence(FENCE_KEY)]])
        except TooFewReplicasError:
            # One of them may be the primary now, at the same address.
            self._pool.reconnect_soon()
            raise
        finally:
            self._pool.release(connection)

    def deliver(self, parcels: Sequence[Parcel]) -> list[Any]:
        with self.connection() as connection:
            return exchange(connection, parcels)

    def close(self) -> None:
        self._pool.close()


def fence(key: str) -> tuple[Any, ...]:
    return ("EVAL", FENCE, 1, key)


def confirm(connection: Any, quorum: Quorum, size: int, fences: Iterable[Parcel]) -> None:
    """Uses the first of `fences` that the server does not send elsewhere."""
    for parcel in fences:
        fenced, reached = exchange(connection, [parcel, [("WAIT", size, WAIT_MS)]])
        if isinstance(fenced, AskError):
            continue
        for reply in (fenced, reached):
            if isinstance(reply, ResponseError):
                raise reply
        if reached < size:
            raise quorum.error(size, reached)
        return
    raise ClusterDownError("the primary has given away its slots")
