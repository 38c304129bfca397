"""Replaces the entries of a match that has ended with compressed chunks, to save memory."""

from redis import Redis

from doubloon.matches import Match
from doubloon.store import keys
from doubloon.store.log import chunks
from doubloon.store.log.draft import Draft
from doubloon.store.log.event_store import EventStore
from doubloon.store.log.records import SetChange
from doubloon.store.log.script_plans import head, match_keys
from doubloon.store.lua import load_script
from doubloon.store.work.outbox import Work


class Compactor:
    def __init__(self, redis: Redis, events: EventStore) -> None:
        self._redis = redis
        self._events = events
        self._read = load_script(redis, "log/lua/read.lua")
        self._compact = load_script(redis, "log/lua/compact.lua")

    def compact(self, match: Match) -> None:
        """Compacts the match's log. Its lines read back exactly as they were written."""
        own_keys, outbox = match_keys(match.id), keys.outbox(keys.bucket_of(match.id), Work.COMPACT)

        def cancel(draft: Draft) -> None:
            if not draft.match.over:
                draft.extra_index_changes = [SetChange(outbox, "remove", match.id)]

        if not match.over:
            # A failover lost the last entry. A compacted log could take no more appends.
            self._events.update(match.id, cancel)
            return
        lines, _, compacted = self._read(own_keys, head(None)) or ([], [], 0)
        if not compacted and (len(lines) != match.seq + 1 or any(b"\n" in it for it in lines)):
            # The log was damaged or removed after it was cached. Loading it raises the cause.
            self._events.load_uncached(match.id)
            self._redis.zrem(outbox, match.id)
            return
        frames = {} if compacted else chunks.compress(lines)
        ids_and_frames = [part for pair in frames.items() for part in pair]
        self._compact([*own_keys, outbox], [match.seq, match.hash, match.id, *ids_and_frames])
