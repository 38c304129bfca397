"""Reads the entries of one log from its bytes."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from doubloon.logfiles.decoder import TruncatedError, decode, decompress, in_chunks, limit_size
from doubloon.logfiles.scanner import Scanner
from doubloon.logfiles.wrappers import unwrap
from doubloon.matches.entries import (
    FIELDS,
    SEVERAL_LOGS_HINT,
    LogTooLargeError,
    SeveralLogsError,
    UnreadableLogError,
    ends_match,
)

SEVERAL_MATCHES_HINT = (
    "If the file holds several matches, `doubloon audit FILE` checks them at any size."
)


def read_log(content: bytes | Iterable[bytes]) -> Iterator[Any]:
    """Yields the entries of one log as JSON values, which only an audit validates.

    `content` is the bytes, whole or in pieces, as from a file opened with "rb". A truncated file
    yields its whole entries, and so reads as an unfinished log. Raises UnreadableLogError, possibly
    after some entries.
    """
    # Decompressing first refuses a file that is too large before any time is spent on parsing.
    data, truncated = decompress_log(in_chunks(content) if isinstance(content, bytes) else content)
    yield from parse_log(in_chunks(data), truncated=truncated)


def decompress_log(chunks: Iterable[bytes]) -> tuple[bytes, bool]:
    """Returns the file's content, gunzipped if need be, and whether its gzip data was truncated."""
    data = BytesIO()
    try:
        data.writelines(limit_size(decompress(limit_size(chunks))))
    except TruncatedError:
        return data.getvalue(), True
    except LogTooLargeError as error:
        error.add_note(SEVERAL_MATCHES_HINT)
        raise
    return data.getvalue(), False


def parse_log(chunks: Iterable[bytes], *, truncated: bool) -> Iterator[Any]:
    """Yields the entries in what `decompress_log` returned."""
    last = None
    try:
        for number, last in enumerate(unwrap(Scanner(decode(chunks), tournaments=False))):
            if number == 0:
                check_is_log(last)
            yield last
    except TruncatedError:
        truncated = True
    if truncated and (last is None or ends_match(last)):
        where = "before its first entry is whole" if last is None else "after the match's end"
        raise UnreadableLogError(f"The file breaks off {where}.")


def check_is_log(first: Any) -> None:
    """Raises UnreadableLogError, saying what the file is, unless its first value is an entry.

    A value with most of an entry's fields passes, so that an audit reports it as a damaged entry.
    """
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
                f"This is no log: it is a backup of several matches. {SEVERAL_LOGS_HINT}"
            )
        case {"record": "tournament"}:
            raise SeveralLogsError(
                f"This is no match's log: it is a tournament, with its matches. {SEVERAL_LOGS_HINT}"
            )
        case {"id": str(), "organiser": _} | {"standings": list()}:
            what = "it describes a tournament, whose logs are at /v1/tournaments/ID/logs"
        case _:
            what = "its first JSON value is no entry"
    raise UnreadableLogError(f"This is no log: {what}.")
