"""A match's log: in pages, as a stream, or whole."""

from flask import Response, request

from doubloon.api import context, sse
from doubloon.api.long_logs import read_for
from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import json_reply, text_reply, told
from doubloon.api.schemas import queries, replies
from doubloon.api.validation import read_query, validated
from doubloon.games.fields import MAX_SAFE_INTEGER
from doubloon.logfiles.writer import escape_non_ascii, to_ndjson

NDJSON = "application/x-ndjson"
LAST_EVENT_ID = "Last-Event-ID"

routes = Routes("logs", "The log is the only truth about a match, and it holds no secrets.")


@routes.serve(
    Operation(
        "GET",
        "/v1/matches/{id}/events",
        replies.ENTRIES,
        query=queries.EVENTS,
        text_reply=sse.MEDIA_TYPE,
        headers=[
            {
                "name": LAST_EVENT_ID,
                "description": "Resumes a stream after this entry. It overrides `after`.",
                "schema": {"type": "integer", "minimum": -1, "maximum": MAX_SAFE_INTEGER},
            }
        ],
        other_replies={204: "A stream was asked for from the end of a match that is over."},
    )
)
def get_events(id: str) -> Response:
    """Read entries, or follow them live

    With `Accept: text/event-stream` the reply is server-sent events: `id` is an entry's `seq` and
    `data` the entry. Comments are heartbeats, and the stream closes after the last entry. With
    `text`, an event named `text` comes before each entry.
    """
    shared = context.current()
    logs = shared.store.events
    match = logs.load(id).match
    query = read_query(queries.EVENTS)
    after = query["after"]
    start = after
    if resumed := request.headers.get(LAST_EVENT_ID):
        start = validated(queries.STREAM_HEADERS, {LAST_EVENT_ID: resumed})[LAST_EVENT_ID]
    if _wants_stream():
        return sse.stream(match, start, query["text"])
    until = min(match.seq, after + query["limit"])
    shared.allowances.spend({"entries": read_for(match, until - after)})
    page = told(match, logs.entries(id, after, until), query["text"])
    response = json_reply({**page, "next": until if until < match.seq else None})
    response.data = escape_non_ascii(response.data)
    return response


@routes.serve(Operation("GET", "/v1/matches/{id}/log", text_reply=NDJSON))
def get_log(id: str) -> Response:
    """Download the whole log

    One entry a line. Folding its events gives the match.
    """
    shared = context.current()
    with shared.downloads.turn():
        lines = shared.store.events.whole(id)
    shared.allowances.owe("entries", len(lines))
    response = text_reply(to_ndjson(lines), NDJSON)
    response.headers["Content-Disposition"] = f'inline; filename="{id}.ndjson"'
    return response


def _wants_stream() -> bool:
    """Only if asked for by name: `*/*` means JSON."""
    accepted = request.accept_mimetypes
    return any(
        kind.partition(";")[0].lower() == sse.MEDIA_TYPE
        and quality > 0
        and quality >= accepted["application/json"]
        for kind, quality in accepted
    )
