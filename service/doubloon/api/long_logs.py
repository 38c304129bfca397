"""What it costs a client to have a log read, replayed or audited."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from doubloon.api import context
from doubloon.api.pacing import paced
from doubloon.logfiles.decoder import CHUNK_BYTES, GZIP_MAGIC, MAX_LOG_BYTES, in_chunks
from doubloon.logfiles.reader import decompress_log, parse_log
from doubloon.matches import Match
from doubloon.matches.entries import Entry, decode

Item = TypeVar("Item")

SHORT_ENTRIES = 1000
# Auditing an entry takes about as long as replaying so many.
AUDIT_COST = 10
CHUNK_COST = 100
# A chunk of gzip data may hold thousands of empty members, which take time but unpack to nothing.
GZIP_CHUNK_COST = 1000


def is_archived(match_id: str) -> bool:
    """For a match that has just been loaded."""
    record = context.current().store.events.cached(match_id)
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
    return paced(map(decode, context.current().store.events.lines(match_id, -1, seq)))


def sent_entries(content: bytes) -> Iterator[Any]:
    """Reserves the largest file's cost, and refunds what was not used once it is decompressed."""
    allowances = context.current().allowances
    allowances.owe("entries", CHUNK_COST * (MAX_LOG_BYTES // CHUNK_BYTES))
    if content.startswith(GZIP_MAGIC):
        allowances.owe("entries", GZIP_CHUNK_COST * (len(content) // CHUNK_BYTES))
    data, truncated = decompress_log(paced(in_chunks(content)))
    allowances.owe("entries", -CHUNK_COST * ((MAX_LOG_BYTES - len(data)) // CHUNK_BYTES))
    return parse_log(paced(in_chunks(data)), truncated=truncated)


def audited(items: Iterable[Item]) -> Iterator[Item]:
    allowances = context.current().allowances
    for item in paced(items):
        allowances.owe("entries", AUDIT_COST)
        yield item
