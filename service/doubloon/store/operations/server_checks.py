"""Checks at startup that a Redis is suitable for the logs or the job queue."""

import time
from typing import Any

from redis import Redis, ResponseError
from redis.exceptions import NoPermissionError

from doubloon.redisclient.connection import primaries
from doubloon.redisclient.pools import pairs_to_dict
from doubloon.redisclient.urls import Kind, Target
from doubloon.store import keys

MIN_VERSION = 7
MAX_SKEW_SECONDS = 5
IS_A_REPLICA = "it is a replica: name its primary, or its sentinels"


class UnsuitableStoreError(Exception):
    """Doubloon cannot use this server. The message says why."""


def check_servers(redis: Redis, target: Target) -> None:
    """Refuses a server that is too old, is not what its URL says, or denies us our channels."""
    for name, primary in primaries(redis).items():
        try:
            # Unlike INFO, HELLO is open to every user. Redis 6.0 requires the protocol version.
            hello = pairs_to_dict(primary.execute_command("HELLO", 2))  # type: ignore[no-untyped-call]
        except ResponseError as error:
            if "unknown command" not in str(error):
                raise
            hello = {"version": b"5 or older"}
        version = hello["version"].decode()
        if int(version.replace(".", " ").split()[0]) < MIN_VERSION:
            raise UnsuitableStoreError(
                f"{name or 'it'} is version {version}, and Doubloon needs {MIN_VERSION} or newer"
            )
        if target.kind is Kind.SERVER:
            _check_standalone(hello, target)
        try:
            primary.publish(keys.APPEND_CHANNEL, "")
        except NoPermissionError:
            # A new ACL user has no channels, even with +@all.
            raise UnsuitableStoreError(
                "its user may not publish: add the right &doubloon:*"
            ) from None


def _check_standalone(hello: dict[str, Any], target: Target) -> None:
    scheme = "redis" if target.tls is None else "rediss"
    where = target.nodes[0] if target.nodes else "HOST:PORT"
    if hello["mode"] == b"cluster":
        raise UnsuitableStoreError(
            f"it is a node of a cluster: write {scheme}+cluster://{where} for the store, "
            "and name a Redis outside it with --queue-redis-url"
        )
    if hello["mode"] == b"sentinel":
        raise UnsuitableStoreError(
            f"it is a sentinel: write {scheme}+sentinel://{where}/PRIMARY_NAME"
        )
    if hello["role"] != b"master":
        raise UnsuitableStoreError(IS_A_REPLICA)


def check_clock(redis: Redis) -> None:
    """Refuses a skewed clock, because turns start by this machine's and expire by the store's."""
    before = time.time()
    try:
        reply: Any = redis.time()
    except ResponseError:
        return
    store_time = reply[0] + reply[1] / 1e6
    if (skew := max(before - store_time, store_time - time.time())) > MAX_SKEW_SECONDS:
        raise UnsuitableStoreError(
            f"its clock and this machine's differ by {skew:.0f} seconds, "
            "so turns would end at the wrong time: set both by NTP"
        )


def require_data(redis: Redis) -> None:
    if not redis.exists(keys.FORMAT):
        raise UnsuitableStoreError(
            "it holds no Doubloon data: check the URL or, if it was wiped, import a backup"
        )
