"""Whole matches out of the store and into it, for backups."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, cast

from redis import Redis

from doubloon.logfiles.backups import Saved
from doubloon.matches.audit import Report, audit
from doubloon.matches.entries import FIELDS, MATCH_ID, Entry, UnreadableLogError, canonical, decode
from doubloon.store import keys
from doubloon.store.logs import Logs
from doubloon.store.records import SECRET_FIELD, Draft

KEYS_PER_SCAN = 1000


class Stored(NamedTuple):
    lines: list[bytes]
    secret: str | None
    tokens: dict[str, int]


class Restored(StrEnum):
    ADDED = "added"
    EXTENDED = "brought up to date"
    UNCHANGED = "already there"
    OVERTAKEN = "already there with later moves"


class RestoreError(Exception):
    """A log stays out of the store. The message says why."""


class Archive:
    def __init__(self, redis: Redis, logs: Logs) -> None:
        self._redis = redis
        self._logs = logs

    def match_ids(self) -> list[str]:
        """Of all logs, listed or not. This asks no index."""
        found = self._redis.scan_iter(keys.ALL_LOGS, KEYS_PER_SCAN)
        ids = {key.decode(errors="replace").rpartition(":")[2] for key in found}
        return sorted(filter(MATCH_ID.fullmatch, ids))

    def stored(self, match_id: str) -> Stored:
        lines, private = self._logs.dump(match_id)
        secret = private.pop(SECRET_FIELD, None)
        return Stored(lines, secret, {token: int(seat) for token, seat in private.items()})

    def restore(self, saved: Saved) -> Restored:
        """Audits a log, and appends what the store lacks of it. Nothing is ever replaced."""
        report = _audited(saved)
        assert report.match
        entries = [_in_stored_order(entry) for entry in saved.entries]
        lines, _ = self._logs.dump(report.match)
        for seq, (line, entry) in enumerate(zip(lines, entries, strict=False)):
            if not _same(line, entry):
                raise _different(seq)
        if len(lines) > len(entries):
            return Restored.OVERTAKEN
        if len(lines) < len(entries) and not (report.complete or saved.secret):
            raise RestoreError("It is not over, and only a backup has the secret to play it on.")
        if not lines:
            draft = Draft(None, bytes.fromhex(saved.secret or ""))
            _bring_up_to_date(draft, entries, saved)
            return Restored.ADDED if self._logs.begin(draft) else self.restore(saved)
        self._logs.load(report.match)
        draft = self._logs.update(report.match, lambda it: _bring_up_to_date(it, entries, saved))
        return Restored.EXTENDED if draft.changed else Restored.UNCHANGED


def _audited(saved: Saved) -> Report:
    if saved.length not in (None, len(saved.entries)):
        raise RestoreError(f"The backup holds {len(saved.entries)} of its {saved.length} entries.")
    try:
        report = audit(saved.entries, match_id=saved.id, secret=saved.secret)
    except UnreadableLogError as error:
        raise RestoreError(str(error)) from None
    if report.fault:
        raise RestoreError(f"Its {report.fault}")
    if any(seat >= len(saved.entries[0]["command"]["seats"]) for seat in saved.tokens.values()):
        raise RestoreError("One of its tokens is for a seat that it does not have.")
    return report


def _bring_up_to_date(draft: Draft, entries: Sequence[Entry], saved: Saved) -> None:
    held, head = (draft.base.private, draft.match.seq) if draft.base else ({}, -1)
    # A running server may have moved on since the logs were compared.
    if head >= len(entries):
        return
    if head >= 0 and entries[head]["hash"] != draft.match.hash:
        raise _different(head)
    for entry in entries[head + 1 :]:
        draft.take_over(entry)
    private = {token: str(seat) for token, seat in saved.tokens.items()}
    if saved.secret and not draft.match.over:
        private[SECRET_FIELD] = saved.secret
    draft.private.update({field: value for field, value in private.items() if field not in held})


def _in_stored_order(entry: Entry) -> Entry:
    """news.lua looks for the hash at a line's end."""
    return cast(Entry, {field: entry.get(field) for field in FIELDS})


def _same(line: bytes, entry: Entry) -> bool:
    try:
        return canonical(decode(line)) == canonical(entry)
    except (ValueError, TypeError):
        return False


def _different(seq: int) -> RestoreError:
    return RestoreError(f"The store has another log under its id, which differs at entry {seq}.")
