"""A match's entries as server-sent events."""

import contextlib
import time
from collections.abc import Iterator

from flask import Response

from doubloon.api import context
from doubloon.api.long_logs import is_archived, read_for
from doubloon.api.long_poll import Hold
from doubloon.api.pacing import paced
from doubloon.logfiles.writer import escape_non_ascii
from doubloon.matches import Match
from doubloon.matches.entries import decode
from doubloon.matches.narration import describe_entry
from doubloon.matches.refusals import RefusedError
from doubloon.store import StoreError
from doubloon.store.log.cache import DamagedLogError

MEDIA_TYPE = "text/event-stream"
# This is all that a reader who has stalled keeps in memory.
ENTRIES_PER_WRITE = 100
# Sent at once, so that the client has its headers before the first entry.
OPENING = b": connected\n\n"
HEARTBEAT = b": heartbeat\n\n"


def stream(match: Match, after: int, text: bool) -> Response:
    if match.over and after >= match.seq:
        # This tells a browser to stop reconnecting.
        return Response(status=204)
    shared = context.current()
    shared.allowances.spend({"entries": read_for(match, match.seq - after)})
    hold = shared.holds.take(match.id, "stream")
    # Or its file would be read again for each write.
    step = match.seq + 1 if is_archived(match.id) else ENTRIES_PER_WRITE
    response = Response(_frames(shared, hold, match.id, after, step, text), mimetype=MEDIA_TYPE)
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(hold.close)
    return response


def frame(seq: int, line: bytes) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (seq, escape_non_ascii(line))


def _frames(
    shared: context.Context, hold: Hold, match_id: str, sent: int, step: int, text: bool
) -> Iterator[bytes]:
    yield OPENING
    # Too late for an error reply: the client reconnects, and gets one then.
    with contextlib.suppress(StoreError, RefusedError, DamagedLogError):
        logs, beat_at = shared.store.events, time.monotonic() + shared.heartbeat_seconds
        while not hold.abandoned:
            if not hold.await_news(beat_at - time.monotonic()):
                yield HEARTBEAT
                beat_at = time.monotonic() + shared.heartbeat_seconds
            elif not hold.abandoned:
                match = hold.fresh(lambda: logs.load(match_id).match)
                while lines := logs.lines(match_id, sent, min(match.seq, sent + step)):
                    yield b"".join(paced(_framed(match, lines, sent + 1, text)))
                    sent += len(lines)
                    if hold.abandoned:
                        return
                if match.over and sent >= match.seq:
                    return


def _framed(match: Match, lines: list[bytes], first: int, text: bool) -> Iterator[bytes]:
    for seq, line in enumerate(lines, first):
        yield (_text_frame(match, line) if text else b"") + frame(seq, line)


def _text_frame(match: Match, line: bytes) -> bytes:
    """Comes before its entry, so that a stream cut between the two loses neither."""
    return f"event: text\ndata: {describe_entry(match, decode(line))}\n\n".encode()
