"""Splits a file of several matches into its logs, for `doubloon audit` and `doubloon replay`."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from doubloon.logfiles.backups import Damage, Saved, SavedTournament, read_saved
from doubloon.matches import Match
from doubloon.matches.audit import Report
from doubloon.matches.audit.auditor import Auditor
from doubloon.matches.audit.boundaries import match_of, starts_log
from doubloon.matches.entries import LogTooLargeError, UnreadableLogError

Logs = Iterator[Saved | SavedTournament | Damage]


def read_logs(chunks: Iterable[bytes]) -> Logs:
    """Like `read_saved`, but skips other records, and a changed `seq` does not start a new log."""
    pending: Saved | None = None
    try:
        for item in read_saved(chunks):
            if pending and isinstance(item, Saved) and not (item.id or starts_log(item.entries[0])):
                # This entry's `seq` was changed to 0. It stays in its log, to fail that audit.
                pending.entries.append(item.entries[0])
                continue
            if pending:
                yield pending
            pending = item if isinstance(item, Saved) else None
            if isinstance(item, SavedTournament | Damage):
                yield item
    except UnreadableLogError:
        if pending:
            yield pending
        raise
    if pending:
        yield pending


def read_if_several(chunks: Iterable[bytes]) -> Logs | None:
    """Like `read_logs`, but returns None unless the file begins as one of several matches does."""
    logs = read_logs(chunks)
    try:
        start = list(islice(logs, 1))
        if not (start and isinstance(start[0], SavedTournament)):
            start += islice(logs, 1)
    except LogTooLargeError:
        return None
    plain = [item for item in start if isinstance(item, Saved) and not item.id]
    one_match = len(plain) == len(start) and len({match_of(it.entries) for it in plain}) == 1
    return None if one_match else chain(start, logs)


def id_of(saved: Saved) -> str | None:
    return saved.id or match_of(saved.entries)


def audit_saved(saved: Saved) -> tuple[Report, Match | None]:
    """Audits a log, and checks a backup's id, length and secret. Raises UnreadableLogError.

    Also returns the match, if the log is valid.
    """
    truncated = saved.length not in (None, len(saved.entries))
    # The id and secret apply to the last entry, and a missing fork or reseed would change them.
    expected = {} if truncated else {"match_id": saved.id, "secret": saved.secret}
    auditor = Auditor()
    auditor.add_all(saved.entries)
    report = auditor.finish(**expected)
    if truncated and report.valid:
        found = len(saved.entries)
        raise UnreadableLogError(f"The backup holds {found} of its {saved.length} entries.")
    return report, auditor.match
