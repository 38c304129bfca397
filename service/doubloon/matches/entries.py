"""The log's entries and their hash chain. This is a stored format: see docs/log-format.md."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict, cast

import orjson

from doubloon.games import Event, Json

NEWEST_FORMAT = 2
# Four times the longest match that we have seen, and within what an audit reads.
MAX_LOG_ENTRIES = 50_000
NO_HASH = "0" * 64
ENDING_EVENTS = ("match_finished", "match_aborted")
# A hash, a commitment or a secret.
HEX_32_BYTES = re.compile(r"[0-9a-f]{64}")
MATCH_ID = re.compile(r"[a-z2-7]{24}")
MAX_NONCE_LENGTH = 64
NONCE = re.compile(f"[ -~]{{0,{MAX_NONCE_LENGTH}}}")
MAX_MESSAGE_LENGTH = 400
GARBLED_NAME_HINT = (
    "A shell redirect or an editor may have garbled a non-ASCII name: "
    "if so, download or export the file again."
)
SEVERAL_LOGS_HINT = (
    "`doubloon audit FILE` checks them all, and `doubloon replay FILE --match ID` replays one."
)
# The lists of matches sort by 13 digits, which last until the year 2286.
TIMESTAMP_LIMIT = 10**13
# OpenSSL copies one faster than it makes one.
_BLANK = hashlib.sha256()

By = Literal["player", "ai", "clock", "server"]


class Entry(TypedDict):
    seq: int
    at: int
    seat: int | None
    by: By
    command: Json
    nonce: str
    draws: list[list[int]]
    events: list[Event]
    deadline: NotRequired[int]
    """In an entry by the clock, and in no other."""
    prev: str
    hash: str


FIELDS = tuple(field for field in Entry.__annotations__ if field in Entry.__required_keys__)


class UnreadableLogError(ValueError):
    """What was given is no log, or none that this version can judge. The message says why."""

    def __init__(self, cause: str) -> None:
        super().__init__(printable(cause))


class LogTooLargeError(UnreadableLogError):
    """The message names the limit."""


class SeveralLogsError(UnreadableLogError):
    """What was given for one match's log is a data set or a backup."""

    def __init__(self, cause: str = f"The file holds several matches. {SEVERAL_LOGS_HINT}") -> None:
        super().__init__(cause)


def printable(message: str) -> str:
    """One short line that is safe in a terminal, though it may quote a stranger's file."""
    clipped = (
        message if len(message) <= MAX_MESSAGE_LENGTH else f"{message[:MAX_MESSAGE_LENGTH]}..."
    )
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in clipped)


def canonical(value: object) -> bytes:
    """The RFC 8785 form, in which 1 differs from true, as it does not in Python.

    Sorted keys suffice for that form, as entries hold no floats, no integer past 2^53 and only
    ASCII keys.
    """
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER)


def entry_hash(entry: Mapping[str, object]) -> str:
    content = dict(entry)
    content.pop("hash", None)
    digest = _BLANK.copy()
    digest.update(canonical(content))
    return digest.hexdigest()


def has_valid_hash(entry: Mapping[str, object]) -> bool:
    try:
        return entry_hash(entry) == entry.get("hash")
    except TypeError:
        return False


def ends_match(entry: Any) -> bool:
    """Whether an entry, however malformed, claims to be its match's last."""
    match entry:
        case {"events": [*_, {"type": kind}]}:
            return kind in ENDING_EVENTS
    return False


def in_stored_order(entry: Mapping[str, Any]) -> Entry:
    """The store looks for the hash at a line's end."""
    return cast(Entry, {field: entry[field] for field in Entry.__annotations__ if field in entry})


def encode(entry: Entry) -> bytes:
    """One line of a log, without its newline."""
    return orjson.dumps(entry)


def decode(line: bytes) -> Entry:
    entry: Entry = orjson.loads(line)
    return entry
