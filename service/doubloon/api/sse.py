"""Streams a match's entries as server-sent events."""

import contextlib
from collections.abc import Iterator
from functools import partial

from flask import Response

from doubloon.api.long_poll import MatchPoll, past
from doubloon.api.state import app_state
from doubloon.logfiles.writer import escape_non_ascii
from doubloon.matches import Match
from doubloon.matches.entries import decode
from doubloon.matches.narration import describe_entry
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import logs
from doubloon.services.context import Context
from doubloon.store import StoreError
from doubloon.store.log.cache import DamagedLogError

MEDIA_TYPE = "text/event-stream"
# This bounds the memory that a stalled reader takes.
ENTRIES_PER_WRITE = 100
# No blank line follows a comment, as some readers would take it for an empty message.
HEARTBEAT = b": heartbeat\n"
# Sent at once, so that the client has its headers before the first entry.
OPENING = b": connected\n"
# A proxy that compresses or buffers a stream holds its entries back.
HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


def has_ended(match: Match, after: int) -> bool:
    return match.over and after >= match.seq


def stream(ctx: Context, match: Match, after: int, text: bool) -> Response:
    if has_ended(match, after):
        # This tells a browser to stop reconnecting. httpx-sse checks even this reply's type.
        return Response(status=204, mimetype=MEDIA_TYPE)
    ctx.charges.charge({"entries": logs.read_cost(ctx, match, match.seq - after)})
    # An archived log goes in one write, as each write would read its whole file again.
    per_write = match.seq + 1 if logs.is_archived(ctx, match) else ENTRIES_PER_WRITE
    poll = MatchPoll(ctx, match.id, "stream")
    writes = _writes(ctx, poll, after, per_write, text, app_state().heartbeat_seconds)
    response = Response(writes, mimetype=MEDIA_TYPE, headers=HEADERS)
    response.call_on_close(poll.close)
    return response


def _writes(
    ctx: Context, poll: MatchPoll, sent: int, per_write: int, text: bool, heartbeat_seconds: float
) -> Iterator[bytes]:
    """`sent` is the seq of the last entry that the client has."""
    yield OPENING
    # On an error the stream just ends. The client gets the error response when it reconnects.
    with contextlib.suppress(StoreError, RefusedError, DamagedLogError):
        while not poll.cancelled:
            record = poll.wait_for(past(sent), heartbeat_seconds)
            until = min(record.match.seq, sent + per_write)
            if until > sent:
                encode = partial(_encode, ctx, record.match, sent, until, text)
                yield poll.watch.shared(record, ("stream", sent, until, text), encode)
                sent = until
            elif record.match.over:
                return
            elif not poll.cancelled:
                yield HEARTBEAT


def _encode(ctx: Context, match: Match, after: int, until: int, text: bool) -> bytes:
    lines = ctx.store.events.lines(match.id, after, until)
    if len(lines) != until - after:
        raise RefusedError(Code.UNAVAILABLE, "The log has changed.")
    return b"".join(ctx.yielding(_events(match, lines, after + 1, text)))


def _events(match: Match, lines: list[bytes], first_seq: int, text: bool) -> Iterator[bytes]:
    for seq, line in enumerate(lines, first_seq):
        # The text comes before its entry, so that a stream cut between the two loses neither.
        if text:
            yield f"event: text\ndata: {describe_entry(match, decode(line))}\n\n".encode()
        yield b"id: %d\ndata: %s\n\n" % (seq, escape_non_ascii(line))
