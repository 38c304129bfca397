"""The entries of a tournament's log. They are hashed and chained as a match's are."""

import base64
import hashlib
from collections.abc import Iterable

from doubloon.games import Json
from doubloon.matches.entries import entry_hash

VERSION = 1
RECORD = "tournament"
"""Each entry's `record`, which tells it from a match's entry in a file that has both."""
_FRAME = ("record", "seq", "at", "prev", "hash")


def chain(events: Iterable[Json], seq: int, prev: str, at: int) -> list[Json]:
    """An entry for each event, after the entry that has this `seq` and the hash `prev`."""
    entries = []
    for number, event in enumerate(events, seq + 1):
        entry = {"record": RECORD, "seq": number, "at": at, **event}
        if event["type"] == "invited":
            entry["match"] = derive_match_id(prev, at)
        entry["prev"] = prev
        prev = entry["hash"] = entry_hash(entry)
        entries.append(entry)
    return entries


def derive_match_id(prev: str, at: int) -> str:
    """The id of the match that an `invited` entry begins.

    It depends on the whole log before it, so a receipt for that match also fixes the tournament's
    terms, its entrants and its earlier results.
    """
    return base64.b32encode(hashlib.sha256(f"{prev}:{at}".encode()).digest()[:15]).decode().lower()


def in_stored_order(entry: Json) -> Json:
    """Orders the fields as `chain` does, as the store and readers look at a line's two ends."""
    frame = {key: entry[key] for key in _FRAME[:3]}
    return {**frame, **event_of(entry), "prev": entry["prev"], "hash": entry["hash"]}


def event_of(entry: Json) -> Json:
    return {key: value for key, value in entry.items() if key not in _FRAME}
