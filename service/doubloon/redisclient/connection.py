"""Makes Redis clients, and has the operations that work on every kind of them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from redis import Redis, RedisError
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
from doubloon.redisclient.replica_wait import ReplicatedClient
from doubloon.redisclient.sentinel import SentinelPool
from doubloon.redisclient.transport import (
    CommandGroup,
    TransportClient,
    borrow,
    checked,
    round_trip,
)
from doubloon.redisclient.urls import Kind, parse

Call = tuple[Script, Sequence[str], Sequence[Any]]
"""A script, its keys and its arguments."""

KEYS_PER_SCAN = 1000
COMMANDS_PER_REPLAY = 1000
AUTOMATIC_QUORUMS: dict[Kind, Callable[[], Quorum]] = {
    Kind.SERVER: ServerQuorum,
    Kind.SENTINEL: SentinelQuorum,
    Kind.CLUSTER: ClusterQuorum,
}


def connect(url: str, replicas: int | None = 0, timeout: float = TIMEOUT_SECONDS) -> Redis:
    """Returns a client that never retries, as a command whose reply was lost may have run.

    The client holds each reply back until `replicas` replicas have all that the primary had. None
    means every replica that a failover could promote. RQ needs 0, and cannot use a cluster.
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
    return Redis.from_pool(pool) if replicas == 0 else ReplicatedClient(pool, quorum)


def primaries(redis: Redis) -> dict[str, Redis]:
    """Returns a client of each primary by its address, which is empty outside a cluster."""
    if isinstance(redis, Cluster):
        return {str(node): primary for node, primary in redis.primaries().items()}
    return {"": redis}


def call_all(redis: Redis, calls: Sequence[Call]) -> list[Any]:
    """Runs scripts in one round trip. An error reply is returned, not raised.

    redis-py's pipeline would spend another round trip on asking whether the server knows them.
    """
    if isinstance(redis, Cluster):
        return _send(redis, [_eval(*call) for call in calls])
    replies = _send(redis, [_evalsha(*call) for call in calls])
    if unknown := [n for n, reply in enumerate(replies) if isinstance(reply, NoScriptError)]:
        retried = _send(redis, [_eval(*calls[number]) for number in unknown])
        for number, reply in zip(unknown, retried, strict=True):
            replies[number] = reply
    return replies


def _eval(script: Script, keys: Sequence[str], args: Sequence[Any]) -> CommandGroup:
    return [("EVAL", script.script, len(keys), *keys, *args)]


def _evalsha(script: Script, keys: Sequence[str], args: Sequence[Any]) -> CommandGroup:
    return [("EVALSHA", script.sha, len(keys), *keys, *args)]


def _send(redis: Redis, groups: Sequence[CommandGroup]) -> list[Any]:
    if isinstance(redis, TransportClient):
        return redis.transport.send(groups)
    with borrow(redis.connection_pool) as connection:
        return round_trip(connection, groups)


def replay_commands(url: str, commands: Iterable[Any]) -> None:
    """Sends commands over one connection. Closing it discards a transaction that is left open."""
    unsent = iter(commands)
    with connect(url) as redis, borrow(redis.connection_pool) as connection:
        while batch := list(islice(unsent, COMMANDS_PER_REPLAY)):
            checked(round_trip(connection, [[command] for command in batch]))


def waits_for_replicas(redis: Redis) -> bool:
    """Whether a write may need a replica's confirmation. It sends nothing."""
    return bool(getattr(redis, "waits_for_replicas", False))


def require_available(redis: Redis) -> None:
    """Fails if a shard or too many replicas are down. A plain client sends nothing."""
    if isinstance(redis, TransportClient):
        redis.ping()


def is_reachable(url: str) -> bool:
    try:
        with connect(url) as redis:
            return bool(redis.ping())
    except RedisError:
        return False


def address(url: str) -> str:
    """Returns a Redis URL without its credentials, which may be in its query too."""
    return parse(url).address
