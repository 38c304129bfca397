"""How full the store is, and whether it has room for one more of somebody's matches."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

from redis import Redis, RedisError, ResponseError

from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.connection import primaries
from doubloon.store import keys
from doubloon.store.log.records import BLOCK_ENTRIES, Record
from doubloon.store.owners import Owner

# Shares of the store's memory. What lies above the first is for the matches under way to grow in.
REFUSE_FROM = 2 / 3
OWNER_SHARE = 1 / 8
# About what an entry takes until its log is packed.
ENTRY_BYTES = 512
# Matches grow after they are let in. Those of an owner with so many shares go on only slowly.
MAX_SHARES = 4
SLOW_MOVE_SECONDS = 1
# About what an ended match leaves in the store: its places in the lists, and an idempotency key.
LEFTOVER_BYTES = 512
MEMORY_CACHE_SECONDS = 0.1
SHARD_AWAY_SECONDS = 10

NEARLY_FULL = (
    "The store is nearly out of memory, so it takes nothing new for now. Nothing was done. "
    "Matches under way go on."
)


class Memory(NamedTuple):
    used: int
    limit: int


class Capacity:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._shards: list[Memory] = []
        self._shards_expire = 0.0
        self._totals: dict[Owner, dict[str, int]] = {}
        self._totals_expire = 0.0

    def used_fraction(self, more_bytes: int = 0, *, fresh: bool = False) -> float:
        """The share of its memory that the fullest shard uses. 0 if it does not tell."""
        shards = self._memory(fresh=fresh)
        return max(((it.used + more_bytes) / it.limit for it in shards), default=0)

    def total_memory(self) -> Memory:
        shards = self._memory()
        return Memory(sum(it.used for it in shards), sum(it.limit for it in shards))

    def has_room(self, entries: int = 0) -> bool:
        """For anything new. `entries` are those that it starts with."""
        return self.used_fraction(entries * ENTRY_BYTES) < REFUSE_FROM

    def require_room(self, entries: int = 0) -> None:
        if not self.has_room(entries):
            raise RefusedError(Code.UNAVAILABLE, NEARLY_FULL)

    def require_share(self, owner: Owner) -> None:
        """For a new match."""
        if share := self._share():
            _refuse_from(share, self._read_totals(owner), "Finish or resign some first.")

    def require_share_to_grow(self, record: Record) -> None:
        """For a move. No rated match is slowed, as its clock would cost somebody points."""
        match, owner = record.match, record.owner
        if match.seq < BLOCK_ENTRIES or match.rated or match.over:
            return
        if self.used_fraction() < MAX_SHARES * OWNER_SHARE:
            return
        if time.monotonic() > self._totals_expire:
            self._totals, self._totals_expire = {}, time.monotonic() + SLOW_MOVE_SECONDS
        if owner not in self._totals:
            # This move goes through, so that the matches can end in time.
            self._totals[owner] = self._read_totals(owner)
            return
        advice = "Their moves are slowed until some of them end."
        _refuse_from(MAX_SHARES * self._share(), self._totals[owner], advice)

    def matches_per_day(self) -> int:
        """For one address, so that what they leave behind stays in its share. 0 for no limit."""
        return int(self._share() / LEFTOVER_BYTES)

    def _share(self) -> float:
        return OWNER_SHARE * self.total_memory().limit

    def _read_totals(self, owner: Owner) -> dict[str, int]:
        """By the name of their limit, the bytes that the address and the player hold."""
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                pipeline.hmget(keys.live_blocks(bucket), list(owner))
            # Each waiting ticket will be a match.
            pipeline.scard(keys.tickets_from(owner.address))
            pipeline.hlen(keys.tickets(owner.player))
            *rows, from_address, of_player = pipeline.execute()
        columns = zip(*rows, (from_address, of_player), strict=True)
        address, player = (sum(map(int, filter(None, it))) for it in columns)
        block = BLOCK_ENTRIES * ENTRY_BYTES
        return {"live_matches_per_address": address * block, "live_matches_per_key": player * block}

    def _memory(self, *, fresh: bool = False) -> list[Memory]:
        if fresh or time.monotonic() > self._shards_expire:
            try:
                self._shards = list(filter(None, map(_memory_of, primaries(self._redis).values())))
                self._shards_expire = time.monotonic() + MEMORY_CACHE_SECONDS
            except RedisError:
                # A cluster's shard that is away must not stop the moves on the others.
                if len(self._shards) < 2:
                    raise
                self._shards_expire = time.monotonic() + SHARD_AWAY_SECONDS
        return self._shards


def _memory_of(primary: Redis) -> Memory | None:
    # A hosted server may hide INFO.
    with suppress(ResponseError):
        info: Any = primary.info("memory")
        if limit := info.get("maxmemory") or info.get("total_system_memory"):
            return Memory(info["used_memory"] - info.get("mem_not_counted_for_evict", 0), limit)
    return None


def _refuse_from(most: float, totals: dict[str, int], advice: str) -> None:
    for limit, held in totals.items():
        if held >= most:
            whose = limit.rpartition("_")[2]
            detail = (
                f"The live matches and tickets of one {whose} count as {held / 2**20:,.1f} MiB, "
                f"and the limit {limit} is {most / 2**20:,.1f} MiB. {advice}"
            )
            raise RefusedError(Code.RATE_LIMITED, detail, limit=limit)
