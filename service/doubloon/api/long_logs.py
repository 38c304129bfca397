"""What it costs a client to have a log read, replayed or audited."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from doubloon.api import context
from doubloon.api.pacing import paced
from doubloon.logfiles.decoding import CHUNK_BYTES, MOST_BYTES
from doubloon.logfiles.reading import read_paced
from doubloon.matches import Match
from doubloon.matches.entries import Entry, decode

Item = TypeVar("Item")

SHORT_ENTRIES = 1000
# Auditing an entry takes about as long as replaying so many.
AUDIT_COST = 10
CHUNK_COST = 100


def is_archived(match_id: str) -> bool:
    """For a match that has just been loaded."""
    record = context.current().store.logs.cached(match_id)
    return record is not None and record.archived


def read_for(match: Match, wanted: int) -> int:
    """The entries that are read to give so many: an archived log is read whole."""
    return match.seq + 1 if wanted > 0 and is_archived(match.id) else max(0, wanted)


def replaying(entries: int) -> AbstractContextManager[None]:
    """Charges for so many entries, and waits for a place if they are many."""
    shared = context.current()
    shared.allowances.spend({"entries": entries})
    return shared.replays.turn() if entries > SHORT_ENTRIES else nullcontext()


def entries_until(match_id: str, seq: int) -> Iterator[Entry]:
    return paced(map(decode, context.current().store.logs.lines(match_id, -1, seq)))


def sent_entries(content: bytes) -> Iterator[Any]:
    """Charges for the largest file, and gives change once this one is unpacked."""
    allowances, most = context.current().allowances, MOST_BYTES // CHUNK_BYTES
    allowances.owe("entries", CHUNK_COST * most)

    def pace(unpacked: Iterable[Item]) -> Iterator[Item]:
        chunks = list(unpacked)
        allowances.owe("entries", CHUNK_COST * (min(len(chunks), most) - most))
        return paced(chunks)

    return read_paced(content, pace)


def audited(items: Iterable[Item]) -> Iterator[Item]:
    allowances = context.current().allowances
    for item in paced(items):
        allowances.owe("entries", AUDIT_COST)
        yield item
