"""Streams a match's entries as server-sent events."""

import contextlib
import time
from collections.abc import Iterator

from flask import Response

from doubloon.api.long_poll import LongPoll
from doubloon.api.state import app_state
from doubloon.logfiles.writer import escape_non_ascii
from doubloon.matches import Match
from doubloon.matches.entries import decode
from doubloon.matches.narration import describe_entry
from doubloon.matches.refusals import RefusedError
from doubloon.services import logs
from doubloon.services.context import Context
from doubloon.store import StoreError
from doubloon.store.log.cache import DamagedLogError

MEDIA_TYPE = "text/event-stream"
# This bounds the memory that a stalled reader takes.
ENTRIES_PER_WRITE = 100
# Sent at once, so that the client has its headers before the first entry.
OPENING = b": connected\n\n"
HEARTBEAT = b": heartbeat\n\n"


def stream(ctx: Context, match: Match, after: int, text: bool) -> Response:
    if match.over and after >= match.seq:
        # This tells a browser to stop reconnecting.
        return Response(status=204)
    ctx.charges.charge({"entries": logs.read_cost(ctx, match, match.seq - after)})
    # An archived log goes in one write, as each write would read its whole file again.
    per_write = match.seq + 1 if logs.is_archived(ctx, match) else ENTRIES_PER_WRITE
    poll = app_state().long_polls.open(ctx, match.id, "stream")
    writes = _writes(ctx, poll, after, per_write, text, app_state().heartbeat_seconds)
    response = Response(writes, mimetype=MEDIA_TYPE, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(poll.close)
    return response


def _writes(
    ctx: Context, poll: LongPoll, sent: int, per_write: int, text: bool, heartbeat_seconds: float
) -> Iterator[bytes]:
    """`sent` is the seq of the last entry that the client has."""
    yield OPENING
    # On an error the stream just ends. The client gets the error response when it reconnects.
    with contextlib.suppress(StoreError, RefusedError, DamagedLogError):
        events, heartbeat_at = ctx.store.events, time.monotonic() + heartbeat_seconds
        while not poll.cancelled:
            if not poll.wait_until_read_is_due(heartbeat_at - time.monotonic()):
                yield HEARTBEAT
                heartbeat_at = time.monotonic() + heartbeat_seconds
            elif not poll.cancelled:
                poll.start_read()
                match = poll.load_match()
                while lines := events.lines(match.id, sent, min(match.seq, sent + per_write)):
                    yield b"".join(ctx.yielding(_events(match, lines, sent + 1, text)))
                    sent += len(lines)
                    if poll.cancelled:
                        return
                if match.over and sent >= match.seq:
                    return


def _events(match: Match, lines: list[bytes], first_seq: int, text: bool) -> Iterator[bytes]:
    for seq, line in enumerate(lines, first_seq):
        # The text comes before its entry, so that a stream cut between the two loses neither.
        if text:
            yield f"event: text\ndata: {describe_entry(match, decode(line))}\n\n".encode()
        yield b"id: %d\ndata: %s\n\n" % (seq, escape_non_ascii(line))
