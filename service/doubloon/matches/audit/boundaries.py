"""Finds where one match's log ends and another's begins. Entries may be any JSON values."""

from collections.abc import Iterable, Iterator
from typing import Any

from doubloon.matches.entries import MATCH_ID, SeveralLogsError, UnreadableLogError


def starts_log(entry: Any) -> bool:
    match entry:
        case {"seq": 0, "events": [{"type": "match_created"}, *_]}:
            return True
    return False


def match_id_created_by(entry: Any) -> str | None:
    """The id of the match that an entry creates or forks, if it does."""
    match entry:
        case {"events": [{"type": "match_created" | "match_forked", "match": str(named)}, *_]}:
            return named if MATCH_ID.fullmatch(named) else None
    return None


def match_of(log: list[Any]) -> str | None:
    return next(filter(None, map(match_id_created_by, reversed(log))), None)


def require_one_match(entries: Iterable[Any]) -> Iterator[Any]:
    """Yields the entries, and raises SeveralLogsError if they are logs of different matches.

    A log that starts again as the same match was tampered with, and is yielded so that it fails
    its audit. A fork starts with its parent's entries, so a log's match is known only at its end.
    """
    first: str | None = None
    current: str | None = None

    def end_log() -> None:
        nonlocal first
        first = first or current
        if current != first:
            raise SeveralLogsError

    try:
        for entry in entries:
            if starts_log(entry):
                end_log()
            current = match_id_created_by(entry) or current
            yield entry
    except UnreadableLogError:
        end_log()
        raise
    end_log()
