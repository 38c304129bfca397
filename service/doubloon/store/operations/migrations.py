"""The stored format's version, and the steps from each older one to the next.

A step can be repeated, and the version is raised after it, so a start that is killed loses nothing.
"""

from collections.abc import Callable
from typing import Any

from redis import Redis

from doubloon.games import current_games
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.lua import load_script
from doubloon.store.operations.server_checks import UnsuitableStoreError
from doubloon.store.store import Store
from doubloon.store.work.outbox import SHARED_WORK


def stored_format(redis: Redis) -> int | None:
    """None for a new store. Refuses a format that this version does not know."""
    stored: Any = redis.get(keys.FORMAT)
    if stored is None:
        return None
    if not stored.isdigit() or int(stored) not in (*_STEPS, keys.STORE_FORMAT):
        raise UnsuitableStoreError(
            f"its data has format {stored.decode(errors='replace')}, and this version of Doubloon "
            f"reads format {keys.STORE_FORMAT}: upgrade Doubloon"
        )
    return int(stored)


def migrate(redis: Redis, store: Store) -> None:
    """Marks a new store with our format, and brings an older one up to it, even if it is full."""
    if stored_format(redis) is None:
        redis.setnx(keys.FORMAT, keys.STORE_FORMAT)
    while (version := stored_format(redis)) in _STEPS:
        assert version
        _STEPS[version](redis, store)
        load_script(redis, "operations/lua/advance_format.lua")(
            [keys.FORMAT], [version, version + 1]
        )


def _from_1(redis: Redis, store: Store) -> None:
    """Ratings have another model, due work is indexed by owner, and rated matches by player."""
    for game in current_games():
        store.ratings.rebuild(game)
    due = (store.outbox.due(work, bucket) for work in SHARED_WORK for bucket in keys.BUCKETS)
    match_ids = {match_id for some in due for match_id in some}
    for agenda in redis.scan_iter(keys.ALL_ACTIVE_MATCHES, KEYS_PER_SCAN):
        match_ids.update(match_id.decode() for match_id, _ in redis.zscan_iter(agenda))
    for match_id in match_ids:
        store.indexes.repair(match_id)


_STEPS: dict[int, Callable[[Redis, Store], None]] = {1: _from_1}
