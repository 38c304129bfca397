"""Rebuilds the lists, active matches and outbox from the logs. It is safe beside live play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from redis import Redis

from doubloon.games.registry import MissingGameError
from doubloon.matches import Match
from doubloon.matches.entries import MATCH_ID
from doubloon.matches.refusals import NotFoundError
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.indexes.updates import index_changes
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.draft import Draft
from doubloon.store.log.event_store import EventStore
from doubloon.store.log.records import SetChange
from doubloon.store.players.ratings import Ratings
from doubloon.store.work.outbox import WORK_INDEXED_BY_OWNER, Work

IndexEntries = dict[tuple[str, str], float]
"""A match's entries in the indexes: the score for each key and member."""


class Repair(NamedTuple):
    match_id: str
    added: int = 0
    removed: int = 0
    damage: str | None = None
    """Why the log cannot be replayed, if it is damaged."""
    uncounted: Match | None = None
    """The match, if the ratings are missing its result."""
    missing: str | None = None
    """What to install, if the match's game is missing."""


class Indexes:
    def __init__(self, redis: Redis, events: EventStore, ratings: Ratings) -> None:
        self._redis = redis
        self._ratings = ratings
        self._events = events

    def rebuild(self, match_ids: Iterable[str]) -> Iterator[Repair]:
        """Yields a Repair for each of `match_ids`, and for every other match in the indexes.

        No index is ever emptied. Each match is repaired by a compare-and-append of no entries.
        """
        found = {key for it in keys.ALL_INDEXES for key in self._redis.scan_iter(it, KEYS_PER_SCAN)}
        in_order = sorted(match_ids, key=keys.bucket_of)
        by_bucket = {bucket: list(ids) for bucket, ids in groupby(in_order, keys.bucket_of)}
        for bucket in keys.BUCKETS:
            prefix = keys.prefix(bucket).encode()
            stored, strays = self._read_bucket(
                bucket, [key for key in found if key.startswith(prefix)]
            )
            if strays:
                yield Repair("", removed=strays)
            for match_id in dict.fromkeys([*by_bucket.get(bucket, ()), *stored]):
                yield self._repair(match_id, stored[match_id])

    def repair(self, match_id: str) -> Repair:
        """Adds one match's missing index entries, and moves its work to the right outbox."""
        outboxes = (keys.outbox(keys.bucket_of(match_id), work) for work in WORK_INDEXED_BY_OWNER)
        scores: dict[tuple[str, str], Any] = {
            (key, match_id): self._redis.zscore(key, match_id) for key in outboxes
        }
        return self._repair(match_id, {entry: it for entry, it in scores.items() if it is not None})

    def drop(self, match_id: str) -> None:
        """Removes a match from all indexes by scanning them, for when it cannot be replayed."""
        for pattern in keys.INDEXES:
            pattern = keys.prefix(keys.bucket_of(match_id)) + pattern
            for key in self._redis.scan_iter(pattern, KEYS_PER_SCAN, "zset"):
                for member, _ in self._redis.zscan_iter(key, f"*{match_id}", KEYS_PER_SCAN):
                    self._redis.zrem(key, member)

    def _remove(self, entries: IndexEntries) -> int:
        return sum(self._redis.zrem(*entry) for entry in entries)

    def _read_bucket(
        self, bucket: int, indexes: list[bytes]
    ) -> tuple[defaultdict[str, IndexEntries], int]:
        """Returns each match's index entries, and the number of strays, which it removes.

        A stray is a key or member that names no match of this bucket.
        """
        stored: defaultdict[str, IndexEntries] = defaultdict(dict)
        strays = 0
        for key in indexes:
            if self._redis.type(key) not in (b"zset", b"none") or not key.isascii():
                strays += self._redis.delete(key)
            for member, score in self._redis.zscan_iter(key, count=KEYS_PER_SCAN):
                match_id = member.decode().rpartition("-")[2] if member.isascii() else ""
                if MATCH_ID.fullmatch(match_id) and keys.bucket_of(match_id) == bucket:
                    stored[match_id][key.decode(), member.decode()] = score
                else:
                    strays += self._redis.zrem(key, member)
        return stored, strays

    def _repair(self, match_id: str, stored: IndexEntries) -> Repair:
        bucket = keys.bucket_of(match_id)
        # The caller adds missing results to the ratings itself, because their order matters. And
        # only a tournament knows which results it lacks.
        result_keys = keys.outbox(bucket, Work.RATE), keys.outbox(bucket, Work.RESULT)
        compaction_key = keys.outbox(bucket, Work.COMPACT)
        analysis_keys = (
            keys.outbox(bucket, Work.ANALYSIS),
            keys.outbox_by_owner(bucket, Work.ANALYSIS),
        )

        def plan(draft: Draft) -> None:
            assert draft.base
            expected, _ = index_changes(None, draft.base)
            if draft.match.over and self._events.is_compacted(match_id):
                expected = [it for it in expected if it.key != compaction_key]
            surplus = stored.keys() - {(change.key, change.member) for change in expected}
            # Due work has the score 0 in `expected`, so it always differs and is made due from now.
            draft.extra_index_changes = [
                *(
                    it
                    for it in expected
                    if stored.get((it.key, it.member)) != it.score and it.key not in result_keys
                ),
                *(SetChange(key, "remove", it) for key, it in surplus if key not in analysis_keys),
            ]

        try:
            self._events.load_uncached(match_id)
            draft = self._events.update(match_id, plan)
        except NotFoundError:
            return Repair(match_id, removed=self._remove(stored))
        except DamagedLogError as error:
            return Repair(match_id, damage=str(error))
        except MissingGameError as error:
            return Repair(match_id, missing=str(error))
        assert draft.base
        record, repairs = draft.base, draft.extra_index_changes
        if record.archived:
            self._write(repairs)
        added = sum((change.key, change.member) not in stored for change in repairs)
        removed = sum(change.action == "remove" for change in repairs)
        uncounted = record.match if self._ratings.is_missing_result(record) else None
        return Repair(match_id, added, removed, uncounted=uncounted)

    def _write(self, changes: list[SetChange]) -> None:
        """Writes directly, for an archived match. It never changes, and has no log to append to."""
        for key, action, member, score in changes:
            if action == "remove":
                self._redis.zrem(key, member)
            else:
                self._redis.zadd(key, {member: score})
