"""Reads match logs and appends to them, keeping the latest folds in memory."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any

import orjson
from redis import Redis

from doubloon.matches import replay
from doubloon.matches.entries import MATCH_ID, Entry, decode, encode
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import keys
from doubloon.store.agenda import agenda_changes
from doubloon.store.connection import script
from doubloon.store.listing import listing_changes
from doubloon.store.outbox import Work, due_work, outbox_changes
from doubloon.store.records import Draft, Record

CACHED_MATCHES = 2000
# Every lost race means that somebody else's entry went in, so this is a guard and no more.
MOST_ATTEMPTS = 100


class DamagedLogError(Exception):
    """A stored log was changed from outside, or is a newer version's."""


class Logs:
    def __init__(self, redis: Redis, announce: Callable[[Work], None]) -> None:
        self._redis = redis
        self._announce = announce
        self._read = script(redis, "news", "read")
        self._append = script(redis, "news", "now", "append")
        self._cache: OrderedDict[str, Record] = OrderedDict()

    def load(self, match_id: str) -> Record:
        """The match as of the log's head."""
        if not MATCH_ID.fullmatch(match_id):
            raise no_such_match()
        known = self._cache.get(match_id)
        news = self._read(_keys(match_id), _head(known))
        return self._catch_up(match_id, known, news)

    def cached(self, match_id: str) -> Record | None:
        """The match as this process last saw it, which may be out of date."""
        return self._cache.get(match_id)

    def lines(self, match_id: str, after: int, until: int) -> list[bytes]:
        """The encoded entries past `after`, up to and including `until`."""
        if until <= after:
            return []
        rows: Any = self._redis.xrange(keys.log(match_id), f"{after + 1}-1", f"{until}-1")
        return [fields[b"entry"] for _, fields in rows]

    def entries(self, match_id: str, after: int, until: int) -> list[Entry]:
        return [decode(line) for line in self.lines(match_id, after, until)]

    def dump(self, match_id: str) -> tuple[list[bytes], dict[str, str]]:
        """The encoded entries and the private hash at one moment, unfolded and so even if damaged.

        Both are empty if there is no such match.
        """
        if not MATCH_ID.fullmatch(match_id):
            return [], {}
        lines, private = self._read(_keys(match_id), _head(None)) or ([], [])
        return lines, _as_dict(private)

    def whole(self, match_id: str) -> list[bytes]:
        """The encoded entries, even of a log that is too damaged to fold."""
        lines, _ = self.dump(match_id)
        if not lines:
            raise no_such_match()
        return lines

    def begin(self, draft: Draft) -> bool:
        """Stores a new match's draft, unless its id is taken."""
        return not self._commit(draft)

    def update(self, match_id: str, plan: Callable[[Draft], None]) -> Draft:
        """Appends what `plan` adds to a draft of the match, planning again if the log moved on.

        The cached match is tried first, so a move costs one round trip. A refusal or an empty
        plan stands only once it has been made on the log's head.
        """
        cached = self.cached(match_id)
        record = cached or self.load(match_id)
        checked = cached is None
        for _ in range(MOST_ATTEMPTS):
            draft = Draft(record, record.secret)
            try:
                plan(draft)
            except RefusedError:
                if checked:
                    raise
                record = self.load(match_id)
            else:
                if draft.changed:
                    news = self._commit(draft)
                    if not news:
                        return draft
                    record = self._catch_up(match_id, record, news)
                elif checked:
                    return draft
                else:
                    record = self.load(match_id)
            checked = True
        raise RefusedError(Code.UNAVAILABLE, "The match is changing too fast. Try again.")

    def _commit(self, draft: Draft) -> Any:
        """None once the draft is in the log; else the news that its base had missed."""
        before, match = draft.base.match if draft.base else None, draft.match
        agendas = agenda_changes(before, match)
        changes = [
            *outbox_changes(before, match),
            *listing_changes(before, match),
            *agendas.values(),
            *draft.repairs,
        ]
        plan = {
            "topics": [match.id, *agendas],
            "channel": keys.WAKE_CHANNEL,
            "over": match.over,
            "private": draft.private,
            "sets": [(change.action, change.member, str(change.score)) for change in changes],
        }
        news = self._append(
            [*_keys(match.id), *(change.key for change in changes)],
            [*_head(draft.base), orjson.dumps(plan), *map(encode, draft.entries)],
        )
        if not news:
            self._remember(draft.record)
            if work := due_work(match):
                self._announce(work)
        return news

    def _catch_up(self, match_id: str, known: Record | None, news: Any) -> Record:
        if news is None and known:
            return self._remember(known)
        if news is None or not news[0]:
            self._cache.pop(match_id, None)
            raise no_such_match()
        lines, private = news
        try:
            entries = [decode(line) for line in lines]
            match = replay(entries, known.match if known and entries[0]["seq"] else None)
        except Exception as error:
            # A fold trusts its log, and may fail in any way.
            cause = f"{type(error).__name__}: {error}"
            raise DamagedLogError(f"Its log does not replay ({cause}).") from error
        return self._remember(Record(match, _as_dict(private)))

    def _remember(self, record: Record) -> Record:
        self._cache.pop(record.match.id, None)
        self._cache[record.match.id] = record
        if len(self._cache) > CACHED_MATCHES:
            self._cache.popitem(last=False)
        return record


def _keys(match_id: str) -> list[str]:
    return [keys.log(match_id), keys.private(match_id)]


def _as_dict(flat: list[bytes]) -> dict[str, str]:
    texts = [part.decode() for part in flat]
    return dict(zip(texts[::2], texts[1::2], strict=True))


def _head(known: Record | None) -> tuple[int, str]:
    return (known.match.seq, known.match.hash) if known else (-1, "")


def no_such_match() -> RefusedError:
    return RefusedError(Code.NOT_FOUND, "There is no match with this id.")
