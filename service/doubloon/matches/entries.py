"""The log's entries and their hash chain. This is a stored format: see docs/log-format.md."""

import hashlib
from collections.abc import Mapping
from typing import Literal, TypedDict

import orjson

from doubloon.games import Event, Json

FORMAT = 1
NO_HASH = "0" * 64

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
    prev: str
    hash: str


def entry_hash(entry: Mapping[str, object]) -> str:
    """SHA-256 of the entry without `hash`, in RFC 8785 form.

    Sorted keys suffice for that form, as entries hold no floats, no integer past 2^53 and only
    ASCII keys.
    """
    content = dict(entry)
    content.pop("hash", None)
    return hashlib.sha256(orjson.dumps(content, option=orjson.OPT_SORT_KEYS)).hexdigest()


def encode(entry: Entry) -> bytes:
    """One line of a log, without its newline."""
    return orjson.dumps(entry)


def decode(line: bytes) -> Entry:
    entry: Entry = orjson.loads(line)
    return entry
