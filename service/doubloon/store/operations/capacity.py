"""How full the store is, and the share of its memory that each owner may use."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

from redis import Redis, RedisError, ResponseError

from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.connection import primaries
from doubloon.store import keys
from doubloon.store.log.records import BLOCK_ENTRIES, Record
from doubloon.store.owners import Owner

# Nothing new is accepted above this fraction of the memory. The rest lets live matches grow.
MAX_USED_FRACTION = 2 / 3
# The fraction of the memory that one address's or one player's live matches may use.
OWNER_SHARE = 1 / 8
# The approximate size of an entry before its log is compacted.
ENTRY_BYTES = 512
# Matches grow after they are accepted. Once an owner uses this many shares, moves are throttled.
MAX_SHARES = 4
SLOW_MOVE_SECONDS = 1
# Roughly what an archived match leaves in the store: its list entries and an idempotency key.
LEFTOVER_BYTES = 512
MEMORY_CACHE_SECONDS = 0.1
SHARD_DOWN_CACHE_SECONDS = 10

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
        """Returns the fraction of its memory that the fullest shard uses, or 0 if unknown."""
        shards = self._shard_memory(fresh=fresh)
        return max(((it.used + more_bytes) / it.limit for it in shards), default=0)

    def total_memory(self) -> Memory:
        shards = self._shard_memory()
        return Memory(sum(it.used for it in shards), sum(it.limit for it in shards))

    def has_room(self, entries: int = 0) -> bool:
        """Returns whether there is room for something new that starts with this many entries."""
        return self.used_fraction(entries * ENTRY_BYTES) < MAX_USED_FRACTION

    def require_room(self, entries: int = 0) -> None:
        if not self.has_room(entries):
            raise RefusedError(Code.UNAVAILABLE, NEARLY_FULL)

    def require_share(self, owner: Owner) -> None:
        """Refuses a new match if its owner's share is used up."""
        if share := self._share_bytes():
            _refuse_if_over(share, self._read_totals(owner), "Finish or resign some first.")

    def throttle_if_far_over_share(self, record: Record) -> None:
        """Throttles the moves of an owner who is far over their share.

        Rated matches and tournaments' are exempt, as a missed deadline would cost points.
        """
        match = record.match
        if match.seq < BLOCK_ENTRIES or match.rated or match.tournament or match.over:
            return
        if self.used_fraction() < MAX_SHARES * OWNER_SHARE:
            return
        if time.monotonic() > self._totals_expire:
            self._totals, self._totals_expire = {}, time.monotonic() + SLOW_MOVE_SECONDS
        if (owner := record.owner) not in self._totals:
            # One move in each interval is allowed, so that the matches can still end.
            self._totals[owner] = self._read_totals(owner)
            return
        advice = "Their moves are slowed until some of them end."
        _refuse_if_over(MAX_SHARES * self._share_bytes(), self._totals[owner], advice)

    def matches_per_day(self) -> int:
        """Returns how many matches an address may create in a day, or 0 for no limit.

        The limit keeps what those matches leave in the store within the address's share.
        """
        return int(self._share_bytes() / LEFTOVER_BYTES)

    def _share_bytes(self) -> float:
        return OWNER_SHARE * self.total_memory().limit

    def _read_totals(self, owner: Owner) -> dict[str, int]:
        """Returns the bytes that the address and the player use, by the name of each limit."""
        with self._redis.pipeline(transaction=False) as pipeline:
            for bucket in keys.BUCKETS:
                pipeline.hmget(keys.live_blocks(bucket), list(owner))
            # Each waiting ticket counts as the match that it will become.
            pipeline.scard(keys.tickets_from(owner.address))
            pipeline.hlen(keys.tickets(owner.player))
            *rows, from_address, of_player = pipeline.execute()
        columns = zip(*rows, (from_address, of_player), strict=True)
        address, player = (sum(map(int, filter(None, it))) for it in columns)
        block = BLOCK_ENTRIES * ENTRY_BYTES
        return {"live_matches_per_address": address * block, "live_matches_per_key": player * block}

    def _shard_memory(self, *, fresh: bool = False) -> list[Memory]:
        if fresh or time.monotonic() > self._shards_expire:
            try:
                shards = map(_read_memory, primaries(self._redis).values())
                self._shards = [it for it in shards if it]
                self._shards_expire = time.monotonic() + MEMORY_CACHE_SECONDS
            except RedisError:
                # In a cluster, a shard that is down must not stop moves on the others.
                if len(self._shards) < 2:
                    raise
                self._shards_expire = time.monotonic() + SHARD_DOWN_CACHE_SECONDS
        return self._shards


def _read_memory(primary: Redis) -> Memory | None:
    # A hosted server may hide INFO.
    with suppress(ResponseError):
        info: Any = primary.info("memory")
        if limit := info.get("maxmemory") or info.get("total_system_memory"):
            return Memory(info["used_memory"] - info.get("mem_not_counted_for_evict", 0), limit)
    return None


def _refuse_if_over(max_bytes: float, totals: dict[str, int], advice: str) -> None:
    for limit, used in totals.items():
        if used >= max_bytes:
            kind = limit.rpartition("_")[2]
            detail = (
                f"The live matches and tickets of one {kind} count as {used / 2**20:,.1f} MiB, "
                f"and the limit {limit} is {max_bytes / 2**20:,.1f} MiB. {advice}"
            )
            raise RefusedError(Code.RATE_LIMITED, detail, limit=limit)
