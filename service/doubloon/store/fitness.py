"""Whether a Redis is fit to hold the logs."""

from typing import Any

from redis import Redis, ResponseError

from doubloon.store import keys

OLDEST_VERSION = 7
DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


class UnfitStoreError(Exception):
    """Doubloon cannot use this server. The message says why."""


def adopt(redis: Redis) -> None:
    """Marks a new store with our format, and refuses one that we cannot use."""
    server: Any = redis.info("server")
    version = str(server["redis_version"])
    if int(version.partition(".")[0]) < OLDEST_VERSION:
        raise UnfitStoreError(
            f"it is version {version}, and Doubloon needs {OLDEST_VERSION} or newer"
        )
    redis.setnx(keys.FORMAT, keys.STORE_FORMAT)
    stored: Any = redis.get(keys.FORMAT)
    if stored != b"%d" % keys.STORE_FORMAT:
        raise UnfitStoreError(
            f"its data has format {stored.decode(errors='replace')}, and this version of Doubloon "
            f"reads format {keys.STORE_FORMAT}: upgrade Doubloon"
        )


def durability_warning(redis: Redis) -> str | None:
    """How the server's settings could lose an acknowledged move, if they could."""
    try:
        settings: Any = redis.config_get(*DURABLE)
    except ResponseError:
        needed = ", ".join(f"{name} {value}" for name, value in DURABLE.items())
        return f"this Redis hides its settings; to lose no moves it needs {needed}"
    faults = [
        f"{name} is {settings.get(name)}, not {value}"
        for name, value in DURABLE.items()
        if settings.get(name) != value
    ]
    return f"this Redis can lose acknowledged moves: {'; '.join(faults)}" if faults else None
