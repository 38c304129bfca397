"""Derives the lists, agendas and outbox from the logs, even while a server appends to them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from redis import Redis

from doubloon.matches import Match
from doubloon.matches.entries import MATCH_ID
from doubloon.matches.refusals import RefusedError
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.indexes.updates import index_changes
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.event_store import EventStore
from doubloon.store.log.records import Draft, SetChange
from doubloon.store.players.ratings import Ratings
from doubloon.store.work.outbox import SHARED_WORK, Work

Places = dict[tuple[str, str], float]
"""Where a match stands in the indexes: by key and member, its score."""


class Repair(NamedTuple):
    match_id: str
    added: int = 0
    removed: int = 0
    damage: str | None = None
    """Why the log does not fold, if it does not."""
    uncounted: Match | None = None
    """The match, if the ledger lacks its result."""


class Indexes:
    def __init__(self, redis: Redis, logs: EventStore, ratings: Ratings) -> None:
        self._redis = redis
        self._ratings = ratings
        self._logs = logs

    def rebuild(self, match_ids: Iterable[str]) -> Iterator[Repair]:
        """Gives a Repair for each of `match_ids`, and for whatever else the indexes name.

        No index is ever emptied: each match is put right by a compare-and-append of no entries.
        """
        found = {key for it in keys.ALL_INDEXES for key in self._redis.scan_iter(it, KEYS_PER_SCAN)}
        in_order = sorted(match_ids, key=keys.bucket_of)
        by_bucket = {bucket: list(ids) for bucket, ids in groupby(in_order, keys.bucket_of)}
        for bucket in keys.BUCKETS:
            prefix = keys.prefix(bucket).encode()
            held, strays = self._read(bucket, [key for key in found if key.startswith(prefix)])
            if strays:
                yield Repair("", removed=strays)
            for match_id in dict.fromkeys([*by_bucket.get(bucket, ()), *held]):
                yield self._repair(match_id, held[match_id])

    def repair(self, match_id: str) -> None:
        """Adds what the indexes lack of one match, and puts its work in the right outbox."""
        outboxes = (keys.outbox(keys.bucket_of(match_id), work) for work in SHARED_WORK)
        scores: dict[tuple[str, str], Any] = {
            (key, match_id): self._redis.zscore(key, match_id) for key in outboxes
        }
        self._repair(match_id, {place: it for place, it in scores.items() if it is not None})

    def drop(self, match_id: str) -> None:
        """For a match whose log cannot say where it stands."""
        for pattern in keys.INDEXES:
            pattern = keys.prefix(keys.bucket_of(match_id)) + pattern
            for key in self._redis.scan_iter(pattern, KEYS_PER_SCAN, "zset"):
                for member, _ in self._redis.zscan_iter(key, f"*{match_id}", KEYS_PER_SCAN):
                    self._redis.zrem(key, member)

    def _clear(self, places: Places) -> int:
        return sum(self._redis.zrem(*place) for place in places)

    def _read(self, bucket: int, indexes: list[bytes]) -> tuple[defaultdict[str, Places], int]:
        """Each match's places. What names no match of this bucket is removed, and counted."""
        held: defaultdict[str, Places] = defaultdict(dict)
        strays = 0
        for key in indexes:
            if self._redis.type(key) not in (b"zset", b"none") or not key.isascii():
                strays += self._redis.delete(key)
            for member, score in self._redis.zscan_iter(key, count=KEYS_PER_SCAN):
                match_id = member.decode().rpartition("-")[2] if member.isascii() else ""
                if MATCH_ID.fullmatch(match_id) and keys.bucket_of(match_id) == bucket:
                    held[match_id][key.decode(), member.decode()] = score
                else:
                    strays += self._redis.zrem(key, member)
        return held, strays

    def _repair(self, match_id: str, held: Places) -> Repair:
        bucket = keys.bucket_of(match_id)
        # The caller counts what is uncounted, as the order of results matters.
        rating, packing = keys.outbox(bucket, Work.RATE), keys.outbox(bucket, Work.COMPACT)
        asked_for = keys.outbox(bucket, Work.ANALYSIS), keys.outbox_by_owner(bucket, Work.ANALYSIS)

        def plan(draft: Draft) -> None:
            assert draft.base
            due, _ = index_changes(None, draft.base)
            if draft.match.over and self._logs.is_packed(match_id):
                due = [it for it in due if it.key != packing]
            surplus = held.keys() - {(change.key, change.member) for change in due}
            # Work that is due has the score 0 here, and so is always made due from now.
            draft.repairs = [
                *(
                    it
                    for it in due
                    if held.get((it.key, it.member)) != it.score and it.key != rating
                ),
                *(SetChange(key, "remove", it) for key, it in surplus if key not in asked_for),
            ]

        try:
            self._logs.load_afresh(match_id)
            draft = self._logs.update(match_id, plan)
        except RefusedError:
            return Repair(match_id, removed=self._clear(held))
        except DamagedLogError as error:
            return Repair(match_id, damage=str(error))
        assert draft.base
        record, repairs = draft.base, draft.repairs
        if record.archived:
            self._write(repairs)
        added = sum((change.key, change.member) not in held for change in repairs)
        removed = sum(change.action == "remove" for change in repairs)
        uncounted = record.match if self._ratings.is_missing_result(record) else None
        return Repair(match_id, added, removed, uncounted=uncounted)

    def _write(self, changes: list[SetChange]) -> None:
        """For an archived match, which has no log here to append to, and never changes."""
        for key, action, member, score in changes:
            if action == "remove":
                self._redis.zrem(key, member)
            else:
                self._redis.zadd(key, {member: score})
