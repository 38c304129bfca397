"""The one place where Redis clients are made."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from hiredis import pack_command
from redis import Redis, RedisError, ResponseError
from redis.commands.core import Script
from redis.exceptions import NoScriptError

from doubloon.redisclient.cluster import Cluster
from doubloon.redisclient.pools import TIMEOUT_SECONDS, Pool, connection_options, pool_for
from doubloon.redisclient.primary import PrimaryPool
from doubloon.redisclient.quorum import (
    ClusterQuorum,
    FixedQuorum,
    Quorum,
    SentinelQuorum,
    ServerQuorum,
)
from doubloon.redisclient.replicas import Replicated
from doubloon.redisclient.sentinel import SentinelPool
from doubloon.redisclient.transport import Parcel, borrowed, exchange, exchange_packed
from doubloon.redisclient.urls import Kind, parse

Call = tuple[Script, Sequence[str], Sequence[Any]]
"""A script, its keys and its arguments."""

KEYS_PER_SCAN = 1000
COMMANDS_PER_REPLAY = 1000
# A move waits this long at most for a job queue that lies on a Redis of its own.
QUEUE_TIMEOUT_SECONDS = 1
AUTOMATIC_QUORUMS: dict[Kind, Callable[[], Quorum]] = {
    Kind.SERVER: ServerQuorum,
    Kind.SENTINEL: SentinelQuorum,
    Kind.CLUSTER: ClusterQuorum,
}


def connect(url: str, replicas: int | None = 0, timeout: float = TIMEOUT_SECONDS) -> Redis:
    """A client that never sends a command twice, as a lost reply may hide a done write.

    It gives no reply until so many `replicas` have all that the primary had: with None, all that
    a failover could promote. RQ needs a client with 0, and no cluster.
    """
    target = parse(url)
    quorum = AUTOMATIC_QUORUMS[target.kind]() if replicas is None else FixedQuorum(replicas)
    if target.kind is Kind.CLUSTER:
        return Cluster(target, quorum, timeout)
    if target.kind is Kind.SENTINEL:
        pool: Pool = SentinelPool(target, timeout, watch_replicas=replicas is None)
    elif target.socket_path:
        pool = pool_for(target, None, timeout)
    else:
        pool = PrimaryPool(**connection_options(target, target.nodes[0], timeout))
    return Redis.from_pool(pool) if replicas == 0 else Replicated(pool, quorum)


def primaries(redis: Redis) -> dict[str, Redis]:
    """For what is asked of a server and not of a key. Only a cluster's have names."""
    if isinstance(redis, Cluster):
        return {str(node): primary for node, primary in redis.primaries().items()}
    return {"": redis}


def call_all(redis: Redis, calls: Sequence[Call]) -> list[Any]:
    """Runs scripts in one round trip. A refusal is a reply too.

    redis-py's pipeline would first ask whether the server knows them, and encode in Python.
    """
    # isinstance is slow on redis-py's classes, which are protocols.
    pool: Any = redis.connection_pool
    if hasattr(redis, "confirmed_connection"):
        lent = redis.confirmed_connection()
    elif hasattr(redis, "deliver"):
        return list(redis.deliver(_in_full(calls)))
    else:
        lent = borrowed(pool)
    with lent as connection:
        commands: list[Any] = [("EVALSHA", it.sha, len(ks), *ks, *args) for it, ks, args in calls]
        replies = exchange_packed(connection, [b"".join(map(pack_command, commands))], len(calls))
        if unknown := [n for n, reply in enumerate(replies) if isinstance(reply, NoScriptError)]:
            again = exchange(connection, _in_full([calls[number] for number in unknown]))
            for number, reply in zip(unknown, again, strict=True):
                replies[number] = reply
    return replies


def _in_full(calls: Sequence[Call]) -> list[Parcel]:
    return [[("EVAL", lua.script, len(keys), *keys, *args)] for lua, keys, args in calls]


def replay_commands(url: str, commands: Iterable[Any]) -> None:
    """Over one connection, whose end discards a transaction that they leave open."""
    unsent = iter(commands)
    with connect(url) as redis:
        pool: Any = redis.connection_pool
        with borrowed(pool) as connection:
            while batch := list(islice(unsent, COMMANDS_PER_REPLAY)):
                packed = [b"".join(map(pack_command, batch))]
                for reply in exchange_packed(connection, packed, len(batch)):
                    if isinstance(reply, ResponseError):
                        raise reply


def require_whole(redis: Redis) -> None:
    """Fails if a shard or too many replicas are away. The embedded store is not even asked."""
    if isinstance(redis, Cluster | Replicated):
        redis.ping()


def answers(url: str) -> bool:
    try:
        with connect(url) as redis:
            return bool(redis.ping())
    except RedisError:
        return False


def address(url: str) -> str:
    """A Redis URL without its credentials, which may be in its query too."""
    return parse(url).address
