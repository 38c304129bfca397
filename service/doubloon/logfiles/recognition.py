"""Tells a damaged log from a file that is no log, and says what such a file is."""

from typing import Any

from doubloon.matches.entries import FIELDS, FOR_SEVERAL, SeveralLogsError, UnreadableLogError


def refuse_if_no_log(first: Any) -> None:
    """`first` is the file's first value. With most of an entry's fields, it is a damaged entry."""
    match first:
        case {"events": [{"type": "match_created"}, *_]}:
            return
        case dict() if 2 * sum(field in first for field in FIELDS) > len(FIELDS):
            return
        case {"code": str(), "detail": str(detail)}:
            what = f'it is a server\'s error reply, "{detail}"'
        case {"id": str(), "legal_moves": _}:
            what = "it is a match, whose log is at /v1/matches/ID/log"
        case {"record": "backup"}:
            raise SeveralLogsError(
                f"This is no log: it is a backup of several matches. {FOR_SEVERAL}"
            )
        case _:
            what = "its first JSON value is no entry"
    raise UnreadableLogError(f"This is no log: {what}.")
