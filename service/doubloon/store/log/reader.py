"""Reads a match's log from wherever it is: the cache, Redis (compacted or not) or the archive."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from redis import Redis, RedisError, ResponseError
from redis import TimeoutError as RedisTimeoutError

from doubloon.matches import Match
from doubloon.matches.entries import MATCH_ID, Entry, decode
from doubloon.matches.refusals import Code, NotFoundError, RefusedError
from doubloon.redisclient.group_commit import GroupCommit
from doubloon.store import keys
from doubloon.store.errors import try_each, unwrap
from doubloon.store.log import chunks
from doubloon.store.log.archive import Archive
from doubloon.store.log.cache import DamagedLogError, RecordCache, WaitingMatchError, fold
from doubloon.store.log.records import FOREIGN_FIELD, REMATCH_FIELD, Record
from doubloon.store.log.script_plans import head
from doubloon.store.lua import load_script
from doubloon.store.work.set_aside import SetAside

# Enough for the longest page of turns, and one more to tell whether more follow.
MATCHES_PER_ROUND_TRIP = 1001
# The store serves nobody during a round trip, and its replies count against its memory.
ENTRIES_PER_ROUND_TRIP = 2000

UNREADABLE = RefusedError, DamagedLogError, WaitingMatchError
"""What loading gives for a match that is gone, is damaged or lacks its game."""

Yielding = Callable[[Iterable[Any]], Iterable[Any]]
"""Wraps a loop over many matches, to let a web worker's other requests run between them."""


class LogReader:
    """The reading half of the EventStore. A match whose log is damaged is set aside."""

    def __init__(self, redis: Redis, archive: Archive, set_aside: SetAside) -> None:
        self.cache = RecordCache()
        self._redis = redis
        self._group_commit = GroupCommit(redis)
        self._archive = archive
        self._set_aside = set_aside
        self._read = load_script(redis, "log/lua/read.lua")

    def load(self, match_id: str) -> Record:
        """Returns the current match. Only the entries that the cache lacks are read."""
        return unwrap(self.load_all([match_id])[0])

    def load_all(
        self, match_ids: Sequence[str], yielding: Yielding = iter
    ) -> list[Record | Exception]:
        """Returns each match's record or error.

        That takes one round trip, unless some lack more than their share of ENTRIES_PER_ROUND_TRIP.
        """
        cache, valid = self.cache, filter(MATCH_ID.fullmatch, match_ids)
        cached = {it: cache.get(it) or cache.outlines.get(it) for it in valid}
        share = [ENTRIES_PER_ROUND_TRIP // len(cached)] if len(cached) > 1 else []
        calls = [
            (self._read, keys.log_and_private(it), head(known) + share)
            for it, known in cached.items()
        ]
        replies = dict(zip(cached, self._group_commit.call(calls), strict=True))
        missed_counts = {it: reply for it, reply in replies.items() if isinstance(reply, int)}
        for group in round_trips(missed_counts):
            calls = [(self._read, keys.log_and_private(it), head(cached[it])) for it in group]
            replies.update(zip(group, self._group_commit.call(calls), strict=True))
            if isinstance(timeout := replies[group[0]], RedisTimeoutError):
                replies |= {it: timeout for it in missed_counts if isinstance(replies[it], int)}
                break
        read = zip(cached, cached.values(), replies.values(), strict=True)
        loaded = try_each(self._apply_missed_entries, yielding(read))
        outcomes = dict(zip(cached, loaded, strict=True))
        return [outcomes.get(it) or no_such_match() for it in match_ids]

    def load_readable(self, match_ids: Iterable[str], yielding: Yielding = iter) -> Iterator[Match]:
        """Yields the current matches, skipping any that is gone, damaged or lacks its game."""
        remaining = iter(match_ids)
        while some := list(islice(remaining, MATCHES_PER_ROUND_TRIP)):
            for outcome in self.load_all(some, yielding):
                if not isinstance(outcome, UNREADABLE):
                    yield unwrap(outcome).match

    def load_for_upkeep(self, match_id: str, *, uncached: bool = False) -> Record:
        """Like `load`, but for a match whose game is missing it returns the outline."""
        try:
            return self.load_uncached(match_id) if uncached else self.load(match_id)
        except WaitingMatchError as waiting:
            return waiting.record

    def load_uncached(self, match_id: str) -> Record:
        """Replays the match from its first entry, which checks the whole log."""
        self.cache.discard(match_id)
        return self.load(match_id)

    def lines(self, match_id: str, after: int, until: int) -> list[bytes]:
        """The encoded entries past `after`, up to and including `until`."""
        if until <= after:
            return []
        watch = self.cache.watches.get(match_id)
        if watch and (recent := watch.recent_lines(after, until)):
            return recent
        if lines := self._stream_values(match_id, f"{after + 1}-1", f"{until}-1"):
            return lines
        first_chunk, last_chunk = chunks.stream_id(after + 1), chunks.stream_id(until)
        if frames := self._stream_values(match_id, first_chunk, last_chunk):
            with self._setting_aside_if_damaged(match_id):
                first = (after + 1) % chunks.CHUNK_ENTRIES
                return chunks.decompress(frames)[first : first + until - after]
        return self.all_lines(match_id)[after + 1 : until + 1]

    def entries(self, match_id: str, after: int, until: int) -> list[Entry]:
        return [decode(line) for line in self.lines(match_id, after, until)]

    def all_lines(self, match_id: str) -> list[bytes]:
        """The encoded entries, even of a log that is too damaged to replay."""
        lines, _ = self.dump(match_id)
        if not lines:
            raise self._missing(match_id)
        return lines

    def dump(self, match_id: str) -> tuple[list[bytes], dict[str, str]]:
        """Reads the encoded entries and the private hash atomically, without checking them.

        Both are empty if there is no such match.
        """
        if not MATCH_ID.fullmatch(match_id):
            return [], {}
        with self._setting_aside_if_damaged(match_id):
            lines, private, compacted = self._read(keys.log_and_private(match_id), head(None))
            lines = chunks.decompress(lines) if compacted else lines
            return (lines, _as_dict(private)) if lines else self._read_archived(match_id, private)

    def is_compacted(self, match_id: str) -> bool:
        return bool(self._redis.xrange(keys.log(match_id), chunks.stream_id(0), count=1))

    def _apply_missed_entries(
        self, match_id: str, known: Record | None, reply: Any
    ) -> Record | RedisError:
        """Applies a script's reply, which holds the entries that `known` lacks, and caches it."""
        if isinstance(reply, RedisError) and not _is_wrong_type(reply):
            return reply
        with self._setting_aside_if_damaged(match_id):
            record, lines = self._current_record(match_id, known, unwrap(reply))
            if record.is_outline:
                self.cache.put_outline(record)
                raise WaitingMatchError(record)
            return self.cache.put(record, known, lines)

    def _current_record(
        self, match_id: str, known: Record | None, missed: Any
    ) -> tuple[Record, list[bytes]]:
        """Returns the record, and the lines that were replayed to get it."""
        if known and not isinstance(missed, list):
            known = known._replace(archived=False) if known.archived else known
            return known.with_rematch(missed and missed.decode(errors="replace")), []
        lines, private, compacted = missed
        if lines:
            base = known.match if known else None
            if compacted:
                lines = _lines_after(base, chunks.decompress(lines))
            return fold(match_id, base, lines, _as_dict(private)), lines
        # Redis has no such log.
        if known and known.archived and self._archive.holds(match_id):
            return known.with_rematch(_as_dict(private).get(REMATCH_FIELD)), []
        self.cache.discard(match_id)
        lines, fields = self._read_archived(match_id, private)
        if not lines:
            raise self._missing(match_id)
        return fold(match_id, None, lines, fields)._replace(archived=True), lines

    def _missing(self, match_id: str) -> RefusedError:
        """Says "not found" only if that is certain, which it is not while the archive is absent."""
        archived_count = keys.archived(keys.bucket_of(match_id))
        if self._archive.is_marked() or not self._redis.exists(archived_count):
            return no_such_match()
        return RefusedError(Code.UNAVAILABLE, "This match may be in the archive, which is missing.")

    def _read_archived(
        self, match_id: str, private: list[bytes]
    ) -> tuple[list[bytes], dict[str, str]]:
        """`private` is what Redis has kept of the match's private hash."""
        foreign = {FOREIGN_FIELD: "1"} if self._archive.is_foreign(match_id) else {}
        lines = self._archive.read(match_id)
        return lines, _as_dict(private) | foreign if lines else {}

    def _stream_values(self, match_id: str, first_id: str, last_id: str) -> list[bytes]:
        rows: Any = self._redis.xrange(keys.log(match_id), first_id, last_id)
        return [next(iter(fields.values())) for _, fields in rows]

    @contextmanager
    def _setting_aside_if_damaged(self, match_id: str) -> Iterator[None]:
        try:
            try:
                yield
            except ResponseError as error:
                if not _is_wrong_type(error):
                    raise
                raise DamagedLogError("One of its keys holds another kind of value.") from None
        except DamagedLogError as error:
            self.cache.discard(match_id)
            with suppress(RedisError):
                self._set_aside.add(match_id, str(error))
            raise


def round_trips(entry_counts: Mapping[str, int]) -> Iterator[list[str]]:
    """Splits match ids into groups, each ending with the one that fills a round trip."""
    group, entries = [], 0
    for match_id, count in entry_counts.items():
        group.append(match_id)
        entries += count
        if entries >= ENTRIES_PER_ROUND_TRIP:
            yield group
            group, entries = [], 0
    if group:
        yield group


def no_such_match() -> RefusedError:
    return NotFoundError("There is no match with this id.")


def _is_wrong_type(error: RedisError) -> bool:
    return isinstance(error, ResponseError) and "WRONGTYPE" in str(error)


def _lines_after(known: Match | None, lines: list[bytes]) -> list[bytes]:
    """The lines that follow `known`, or all of them if its last entry is not in this log."""
    # A line ends with "hash":"<64 digits>"}.
    if known and known.seq + 1 < len(lines) and lines[known.seq][-66:-2] == known.hash.encode():
        return lines[known.seq + 1 :]
    return lines


def _as_dict(flat: list[bytes]) -> dict[str, str]:
    texts = [part.decode(errors="replace") for part in flat]
    return dict(zip(texts[::2], texts[1::2], strict=True))
