"""Reads the feed from a cursor, and removes items that are too old or whose match is deleted."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

import orjson
from redis import Redis
from redis.commands.core import Script

from doubloon.games import Json
from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.connection import call_all
from doubloon.redisclient.transport import checked
from doubloon.store import keys
from doubloon.store.feed.cursors import Cursor
from doubloon.store.feed.items import ITEM_TYPES, item_id
from doubloon.store.lua import load_script
from doubloon.store.trimming import longest_that_fits

RETENTION_DAYS = 7
# Roughly what an item takes of the store's memory.
ITEM_BYTES = 320
# A read for one game stops after looking at so many items, even if its page is not full.
MAX_SCANNED = 5000
ITEMS_PER_TRIM = 1000
START: Cursor = (-1,) * len(keys.BUCKETS)
"""Reads from the oldest item that is kept."""


class FeedPage(NamedTuple):
    items: list[Json]
    next: Cursor
    more: bool
    scanned: int
    """How many items were read, including those of other games."""


class Feed:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._read = load_script(redis, "feed/lua/read.lua")
        self._trim = load_script(redis, "feed/lua/trim.lua")
        self._remove = load_script(redis, "feed/lua/remove.lua")
        self._restore_dropped = load_script(redis, "feed/lua/restore_dropped.lua")

    def read(self, after: Cursor, limit: int, game: str | None) -> FeedPage:
        """Merges the buckets by position. If nothing is new, this takes one round trip."""
        cursor, scanned = list(after), 0
        items: list[Json] = []
        # The buckets fill evenly, so this is usually enough of each for the whole page.
        count = (max(limit, 1000 if game else 0) // len(keys.BUCKETS)) * 3 // 2 + 8
        while scanned < MAX_SCANNED:
            rows, complete_until = self._read_rows(cursor, count)
            for position, bucket, encoded in rows:
                if len(items) == limit:
                    return FeedPage(items, tuple(cursor), True, scanned)
                if position > complete_until:
                    break
                cursor[bucket], scanned = position, scanned + 1
                if game in (None, (item := orjson.loads(encoded))["game"]):
                    items.append(item)
            if complete_until == inf:
                return FeedPage(items, tuple(cursor), False, scanned)
        return FeedPage(items, tuple(cursor), True, scanned)

    def latest(self) -> Cursor:
        """The cursor that is past every item."""
        return tuple(
            last for _, last, _ in self._in_each_bucket(self._read, [[-1, 0]] * len(START))
        )

    def trim(self, now: int, max_bytes: float) -> None:
        """Drops the items past their retention, and the oldest over `max_bytes`, unless it is 0."""
        oldest = 1000 * (now - RETENTION_DAYS * 86_400_000)
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                pipeline.zcard(keys.feed(bucket)[0])
            lengths, max_items = pipeline.execute(), max_bytes / ITEM_BYTES
        is_over = 0 < max_items < sum(lengths)
        args = [oldest, longest_that_fits(lengths, max_items) if is_over else -1, ITEMS_PER_TRIM]
        while ITEMS_PER_TRIM in self._in_each_bucket(self._trim, [args] * len(START)):
            pass

    def remove(self, match_id: str) -> None:
        item_ids = [item_id(match_id, it) for it in ITEM_TYPES]
        self._remove(keys.feed(keys.bucket_of(match_id)), item_ids)

    def positions(self, match_id: str) -> dict[str, int]:
        """The positions of a match's items by type, for a backup."""
        order, _ = keys.feed(keys.bucket_of(match_id))
        found: Any = self._redis.zmscore(order, [item_id(match_id, it) for it in ITEM_TYPES])
        return {kind: int(it) for kind, it in zip(ITEM_TYPES, found, strict=True) if it}

    def dropped(self) -> Cursor:
        """By bucket, the position of the last item that was trimmed. Earlier cursors expire."""
        hashes = (keys.feed(bucket)[1] for bucket in keys.BUCKETS)
        found: list[Any] = [self._redis.hget(it, "dropped") for it in hashes]
        return tuple(int(it or 0) for it in found)

    def restore_dropped(self, dropped: Cursor) -> None:
        self._in_each_bucket(self._restore_dropped, [[it] for it in dropped])

    def _read_rows(
        self, cursor: list[int], count: int
    ) -> tuple[list[tuple[int, int, bytes]], float]:
        """Returns each bucket's next items in order, and the position up to which none is missing.

        It moves a cursor that is at START to the oldest item.
        """
        rows, complete_until = [], inf
        replies = self._in_each_bucket(self._read, [[it, count] for it in cursor])
        for bucket, (dropped, _, flat) in enumerate(replies):
            if 0 <= cursor[bucket] < dropped:
                raise cursor_expired()
            cursor[bucket] = max(cursor[bucket], dropped)
            rows += [(at, bucket, item) for at, item in zip(flat[::2], flat[1::2], strict=True)]
            if len(flat) == 2 * count:
                complete_until = min(complete_until, flat[-2])
        return sorted(rows), complete_until

    def _in_each_bucket(self, script: Script, args: Sequence[Sequence[int]]) -> list[Any]:
        calls = [(script, keys.feed(bucket), args[bucket]) for bucket in keys.BUCKETS]
        return checked(call_all(self._redis, calls))


def cursor_expired() -> RefusedError:
    return RefusedError(
        Code.CURSOR_EXPIRED,
        f"Items after this cursor have been dropped: the feed keeps {RETENTION_DAYS} days at most. "
        "Get a cursor with ?after=latest, then catch up with GET /v1/matches.",
    )
