"""Reads match logs and appends to them, keeping the latest folds in memory."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import orjson
from redis import Redis, RedisError, ResponseError

from doubloon.matches import Match
from doubloon.matches.entries import MATCH_ID, Entry, decode, encode
from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.group_commit import Steps, Trips
from doubloon.store import keys
from doubloon.store.indexes.lists import list_changes
from doubloon.store.indexes.updates import index_changes
from doubloon.store.log import compaction
from doubloon.store.log.append_plan import append_plan
from doubloon.store.log.archive import Archive
from doubloon.store.log.cache import DamagedLogError, fold
from doubloon.store.log.records import FOREIGN_FIELD, Draft, Record, SetChange
from doubloon.store.lua import load_script
from doubloon.store.operations.metrics import Metrics
from doubloon.store.work.outbox import Work, due_work
from doubloon.store.work.set_aside import SetAside

CACHED_MATCHES = 2000
# Every lost race means that somebody else's entry went in, so this is a guard and no more.
MOST_ATTEMPTS = 100


class EventStore:
    def __init__(
        self,
        redis: Redis,
        trips: Trips,
        notify_workers: Callable[[Work, str], None],
        archive: Archive,
        set_aside: SetAside,
        metrics: Metrics,
    ) -> None:
        self._redis = redis
        self.trips = trips
        self._notify_workers = notify_workers
        self._archive = archive
        self._set_aside = set_aside
        self._metrics = metrics
        self._read = load_script(redis, "log/lua/read.lua")
        self._append = load_script(redis, "log/lua/append.lua")
        self._remove = load_script(redis, "log/lua/remove.lua")
        self._pack = load_script(redis, "log/lua/compact.lua")
        self._cache: OrderedDict[str, Record] = OrderedDict()

    def load(self, match_id: str) -> Record:
        """The match as of the log's head."""
        return self.trips.run(self.loading(match_id))

    def loading(self, match_id: str) -> Steps[Record]:
        if not MATCH_ID.fullmatch(match_id):
            raise no_such_match()
        known = self._cache.get(match_id)
        with self._watching_for_damage(match_id):
            news = yield self._read, _keys(match_id), _head(known)
            return self._catch_up(match_id, known, news)

    def load_afresh(self, match_id: str) -> Record:
        """From its first entry, and so with all of its log checked."""
        self._cache.pop(match_id, None)
        return self.load(match_id)

    def cached(self, match_id: str) -> Record | None:
        """The match as this process last saw it, which may be out of date."""
        return self._cache.get(match_id)

    def lines(self, match_id: str, after: int, until: int) -> list[bytes]:
        """The encoded entries past `after`, up to and including `until`."""
        if until <= after:
            return []
        rows: Any = self._redis.xrange(keys.log(match_id), f"{after + 1}-1", f"{until}-1")
        if rows:
            return _first_values(rows)
        ends = compaction.chunk_id(after + 1), compaction.chunk_id(until)
        if chunks := _first_values(self._redis.xrange(keys.log(match_id), *ends)):
            with self._watching_for_damage(match_id):
                first = (after + 1) % compaction.CHUNK_ENTRIES
                return compaction.unpacked(chunks)[first : first + until - after]
        return self.whole(match_id)[after + 1 : until + 1]

    def entries(self, match_id: str, after: int, until: int) -> list[Entry]:
        return [decode(line) for line in self.lines(match_id, after, until)]

    def dump(self, match_id: str) -> tuple[list[bytes], dict[str, str]]:
        """The encoded entries and the private hash at one moment, unfolded and so even if damaged.

        Both are empty if there is no such match.
        """
        if not MATCH_ID.fullmatch(match_id):
            return [], {}
        with self._watching_for_damage(match_id):
            lines, private, is_packed = self._read(_keys(match_id), _head(None)) or ([], [], 0)
            lines = compaction.unpacked(lines) if is_packed else lines
            return (lines, _as_dict(private)) if lines else self._read_archived(match_id)

    def whole(self, match_id: str) -> list[bytes]:
        """The encoded entries, even of a log that is too damaged to fold."""
        lines, _ = self.dump(match_id)
        if not lines:
            raise self._missing(match_id)
        return lines

    def begin(self, draft: Draft) -> bool:
        """Stores a new match's draft, unless its id or its reservation is taken."""
        return not self.trips.run(self._committing(draft))

    def update(self, match_id: str, plan: Callable[[Draft], None]) -> Draft:
        """Appends what `plan` adds to a draft of the match, planning again if the log moved on.

        The cached match is tried first, so a move costs one round trip. A refusal or an empty
        plan stands only once it has been made on the log's head.
        """
        return self.trips.run(self.updating(match_id, plan))

    def updating(self, match_id: str, plan: Callable[[Draft], None]) -> Steps[Draft]:
        cached = self.cached(match_id)
        record = cached or (yield from self.loading(match_id))
        checked = cached is None
        for _ in range(MOST_ATTEMPTS):
            draft = Draft(record, record.secret)
            try:
                plan(draft)
            except RefusedError:
                if checked:
                    raise
                record = yield from self.loading(match_id)
            else:
                if draft.changed and not record.archived:
                    if not (news := (yield from self._committing(draft))):
                        return draft
                    self._metrics.count("conflicts")
                    with self._watching_for_damage(match_id):
                        record = self._catch_up(match_id, record, news)
                elif checked:
                    return draft
                else:
                    record = yield from self.loading(match_id)
            checked = True
        raise RefusedError(Code.UNAVAILABLE, "The match is changing too fast. Try again.")

    def pack(self, match: Match) -> None:
        """Its lines stay as they are, to the byte."""
        log, outbox = _keys(match.id), keys.outbox(keys.bucket_of(match.id), Work.COMPACT)

        def call_off(draft: Draft) -> None:
            draft.repairs = [] if draft.match.over else [SetChange(outbox, "remove", match.id)]

        if not match.over:
            # A failover has lost its ending. Nothing could be appended to a packed log.
            self.update(match.id, call_off)
            return
        lines, _, is_packed = self._read(log, _head(None)) or ([], [], 0)
        if not is_packed and (len(lines) != match.seq + 1 or any(b"\n" in it for it in lines)):
            # It was damaged or taken away after it was cached, and this says which.
            self.load_afresh(match.id)
            self._redis.zrem(outbox, match.id)
            return
        chunks = {} if is_packed else compaction.packed(lines)
        self._pack(
            [*log, outbox],
            [match.seq, match.hash, match.id, *(part for it in chunks.items() for part in it)],
        )

    def is_packed(self, match_id: str) -> bool:
        return bool(self._redis.xrange(keys.log(match_id), compaction.chunk_id(0), count=1))

    def remove(self, match_id: str, record: Record | None, *, to_archive: bool = False) -> bool:
        """False if the log has moved on from `record`. Without one, the indexes stay as they are.

        A match that goes to the archive stays in the lists.
        """
        bucket = keys.bucket_of(match_id)
        changes, players = index_changes(None, record) if record else ([], [])
        kept = list_changes(None, record) if record and to_archive else []
        asked = keys.outbox_by_owner(bucket, Work.ANALYSIS)
        places = [
            *((change.key, change.member) for change in changes if change not in kept),
            *((keys.outbox(bucket, work), match_id) for work in Work),
            *((asked, it.decode()) for it, _ in self._redis.zscan_iter(asked, f"*-{match_id}")),
        ]
        plan = {
            "match": match_id,
            "topics": [match_id, *players],
            "channel": keys.APPEND_CHANNEL,
            "archived": to_archive,
            "members": [member for _, member in places],
        }
        own = [
            keys.set_aside(bucket),
            keys.archived(bucket),
            keys.analysis(match_id),
            keys.live_blocks(bucket),
        ]
        head = _head(None if record and record.archived else record)
        self._cache.pop(match_id, None)
        names = [*_keys(match_id), *own, *(key for key, _ in places)]
        return bool(self._remove(names, [*head, orjson.dumps(plan)]))

    def _committing(self, draft: Draft) -> Steps[Any]:
        """None once the draft is in the log; else the news that its base had missed."""
        match, record = draft.match, draft.record
        names, plan = append_plan(draft, record, _keys(match.id))
        terms = [*_head(draft.base), keys.APPEND_CHANNEL, match.id, plan]
        try:
            news = yield self._append, names, [*terms, *map(encode, draft.entries)]
        except ResponseError:
            with self._watching_for_damage(match.id):
                raise
        if not news:
            self._remember(record)
            self._metrics.count_entries(match.game.id, draft.decided)
            if (work := due_work(match)) and not record.foreign:
                self._notify_workers(work, match.id)
        return news

    def _catch_up(self, match_id: str, known: Record | None, news: Any) -> Record:
        if news is None and known:
            return self._remember(replace(known, archived=False) if known.archived else known)
        if news and news[0]:
            lines, private, is_packed = news
            base = known.match if known else None
            if is_packed:
                lines = _lacking(base, compaction.unpacked(lines))
            return self._remember(fold(match_id, base, lines, _as_dict(private)))
        if known and known.archived and self._archive.holds(match_id):
            return self._remember(known)
        self._cache.pop(match_id, None)
        lines, kept = self._read_archived(match_id)
        if not lines:
            raise self._missing(match_id)
        return self._remember(replace(fold(match_id, None, lines, kept), archived=True))

    def _missing(self, match_id: str) -> RefusedError:
        """Without the archive, as when it is not mounted, nobody can say that it is gone."""
        counter = keys.archived(keys.bucket_of(match_id))
        if self._archive.is_marked() or not self._redis.exists(counter):
            return no_such_match()
        return RefusedError(Code.UNAVAILABLE, "This match may be in the archive, which is missing.")

    def _read_archived(self, match_id: str) -> tuple[list[bytes], dict[str, str]]:
        lines = self._archive.read(match_id)
        return lines, {FOREIGN_FIELD: "1"} if self._archive.is_foreign(match_id) else {}

    @contextmanager
    def _watching_for_damage(self, match_id: str) -> Iterator[None]:
        try:
            try:
                yield
            except ResponseError as error:
                if "WRONGTYPE" not in str(error):
                    raise
                raise DamagedLogError("One of its keys holds another kind of value.") from None
        except DamagedLogError as error:
            self._cache.pop(match_id, None)
            with suppress(RedisError):
                self._set_aside.add(match_id, str(error))
            raise

    def _remember(self, record: Record) -> Record:
        self._cache.pop(record.match.id, None)
        self._cache[record.match.id] = record
        if len(self._cache) > CACHED_MATCHES:
            self._cache.popitem(last=False)
        return record


@lru_cache(CACHED_MATCHES)
def _keys(match_id: str) -> tuple[str, str]:
    return keys.log(match_id), keys.private(match_id)


def _first_values(rows: Any) -> list[bytes]:
    return [next(iter(fields.values())) for _, fields in rows]


def _lacking(known: Match | None, lines: list[bytes]) -> list[bytes]:
    """All of them, unless the log has the entry that is known."""
    if known and known.seq + 1 < len(lines) and lines[known.seq][-66:-2] == known.hash.encode():
        return lines[known.seq + 1 :]
    return lines


def _as_dict(flat: list[bytes]) -> dict[str, str]:
    texts = [part.decode(errors="replace") for part in flat]
    return dict(zip(texts[::2], texts[1::2], strict=True))


def _head(known: Record | None) -> tuple[int, str]:
    return (known.match.seq, known.match.hash) if known else (-1, "")


def no_such_match() -> RefusedError:
    return RefusedError(Code.NOT_FOUND, "There is no match with this id.")
