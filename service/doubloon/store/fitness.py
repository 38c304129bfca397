"""Whether a Redis is fit to hold the logs, or the job queue."""

from typing import Any

from redis import Redis, ResponseError
from redis.exceptions import NoPermissionError

from doubloon.store import keys
from doubloon.store.connection import primaries
from doubloon.store.topology.pools import facts
from doubloon.store.topology.urls import Kind, Target

OLDEST_VERSION = 7
DURABLE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}


class UnfitStoreError(Exception):
    """Doubloon cannot use this server. The message says why."""


def check_servers(redis: Redis, target: Target) -> None:
    """Refuses a server that is too old, is not what its URL says, or bars us from our channels."""
    for name, primary in primaries(redis).items():
        try:
            # Unlike INFO, it is open to every user. Redis 6.0 insists on the protocol's number.
            hello = facts(primary.execute_command("HELLO", 2))  # type: ignore[no-untyped-call]
        except ResponseError as error:
            if "unknown command" not in str(error):
                raise
            hello = {"version": b"5 or older"}
        version = hello["version"].decode()
        if int(version.replace(".", " ").split()[0]) < OLDEST_VERSION:
            raise UnfitStoreError(
                f"{name or 'it'} is version {version}, and Doubloon needs {OLDEST_VERSION} or newer"
            )
        if target.kind is Kind.SERVER:
            _check_plain(hello, target)
        try:
            primary.publish(keys.WAKE_CHANNEL, "")
        except NoPermissionError:
            # A new user has no channels, even with +@all.
            raise UnfitStoreError("its user may not publish: add the right &doubloon:*") from None


def _check_plain(hello: dict[str, Any], target: Target) -> None:
    scheme = "redis" if target.tls is None else "rediss"
    where = target.nodes[0] if target.nodes else "HOST:PORT"
    if hello["mode"] == b"cluster":
        raise UnfitStoreError(
            f"it is a node of a cluster: write {scheme}+cluster://{where} for the store, "
            "and name a Redis outside it with --queue-redis-url"
        )
    if hello["mode"] == b"sentinel":
        raise UnfitStoreError(f"it is a sentinel: write {scheme}+sentinel://{where}/PRIMARY_NAME")
    if hello["role"] != b"master":
        raise UnfitStoreError("it is a replica: name its primary, or its sentinels")


def adopt(redis: Redis) -> None:
    """Marks a new store with our format, and refuses one of another."""
    # A store that is full takes no write, and must still be opened to make room.
    if not redis.exists(keys.FORMAT):
        redis.setnx(keys.FORMAT, keys.STORE_FORMAT)
    stored: Any = redis.get(keys.FORMAT)
    if stored != b"%d" % keys.STORE_FORMAT:
        raise UnfitStoreError(
            f"its data has format {stored.decode(errors='replace')}, and this version of Doubloon "
            f"reads format {keys.STORE_FORMAT}: upgrade Doubloon"
        )


def durability_warning(redis: Redis) -> str | None:
    """How the primaries' settings could lose an acknowledged move, if they could."""
    alike: dict[str, list[str]] = {}
    for name, primary in primaries(redis).items():
        if risk := _risk(primary):
            alike.setdefault(risk, []).append(name)
    warnings = [
        f"this Redis {risk}" + (f" (on {', '.join(names)})" if any(names) else "")
        for risk, names in alike.items()
    ]
    return "; ".join(warnings) or None


def _risk(primary: Redis) -> str | None:
    try:
        settings: Any = primary.config_get(*DURABLE)
    except ResponseError:
        needed = ", ".join(f"{name} {value}" for name, value in DURABLE.items())
        return f"hides its settings; to lose no moves it needs {needed}"
    faults = [
        f"{name} is {settings.get(name)}, not {value}"
        for name, value in DURABLE.items()
        if settings.get(name) != value
    ]
    return f"can lose acknowledged moves: {'; '.join(faults)}" if faults else None
