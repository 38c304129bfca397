"""The logs in a file of several matches: a data set or a backup."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from doubloon.logfiles.backups import Damage, Saved, read_saved
from doubloon.matches.audit import Report
from doubloon.matches.audit.auditor import audit_as_one
from doubloon.matches.audit.boundaries import match_of, starts_log
from doubloon.matches.entries import LogTooLargeError, UnreadableLogError

Logs = Iterator[Saved | Damage]


def read_logs(chunks: Iterable[bytes]) -> Logs:
    """Raises UnreadableLogError where it cannot go on, after giving all that it has read."""
    held: Saved | None = None
    try:
        for item in read_saved(chunks):
            if held and isinstance(item, Saved) and not (item.id or starts_log(item.entries[0])):
                # A `seq` was changed to 0. That entry must fail the log that it belongs to.
                held.entries.append(item.entries[0])
                continue
            if held:
                yield held
            held = item if isinstance(item, Saved) else None
            if isinstance(item, Damage):
                yield item
    except UnreadableLogError:
        if held:
            yield held
        raise
    if held:
        yield held


def read_if_several(chunks: Iterable[bytes]) -> Logs | None:
    """As `read_logs`, or None if the file does not begin as a data set or a backup does."""
    logs = read_logs(chunks)
    try:
        start = list(islice(logs, 2))
    except LogTooLargeError:
        return None
    plain = [item for item in start if isinstance(item, Saved) and not item.id]
    one_match = len(plain) == len(start) and len({match_of(it.entries) for it in plain}) == 1
    return None if one_match else chain(start, logs)


def id_of(saved: Saved) -> str | None:
    return saved.id or match_of(saved.entries)


def audit_saved(saved: Saved) -> Report:
    """Holds a backup's log to its id, length and secret too. Raises UnreadableLogError."""
    cut = saved.length not in (None, len(saved.entries))
    # The secret is that of the last entry, and a reseed or fork may be among the missing ones.
    expected = {} if cut else {"match_id": saved.id, "secret": saved.secret}
    report = audit_as_one(saved.entries, **expected)
    if cut and report.valid:
        held = len(saved.entries)
        raise UnreadableLogError(f"The backup holds {held} of its {saved.length} entries.")
    return report
