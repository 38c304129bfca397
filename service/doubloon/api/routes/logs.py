"""Routes that read a match's log: in pages, as a stream, or whole."""

from flask import Response, request

from doubloon.api import sse
from doubloon.api.operation import Operation, Routes
from doubloon.api.parsing import read_query
from doubloon.api.replies import entries_json, json_reply, text_reply
from doubloon.api.schemas import queries, replies
from doubloon.api.state import current_context
from doubloon.games.fields import MAX_SAFE_INTEGER
from doubloon.logfiles.writer import escape_non_ascii, to_ndjson
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import logs, matches
from doubloon.services.validation import validated

NDJSON = "application/x-ndjson"
LAST_EVENT_ID = "Last-Event-ID"

routes = Routes("logs", "The log is the only truth about a match, and it holds no secrets.")


@routes.serve(
    Operation(
        "GET",
        "/v1/matches/{id}/events",
        replies.ENTRIES,
        query=queries.EVENTS,
        errors=[Code.MATCH_OVER],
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
    ctx = current_context()
    match = matches.get_match(ctx, id)
    query = read_query(queries.EVENTS)
    after: int = query["after"]
    stream_after = query.get("lastEventId", after)
    if resumed := request.headers.get(LAST_EVENT_ID):
        stream_after = validated(queries.STREAM_HEADERS, {LAST_EVENT_ID: resumed})[LAST_EVENT_ID]
    if _wants_stream():
        if "lastEventId" in query and not resumed and sse.has_ended(match, stream_after):
            # Where fetch gives a 204 no body, as in Node, the polyfill would reconnect for ever.
            raise RefusedError(Code.MATCH_OVER, "The match is over, and has no further entry.")
        return sse.stream(ctx, match, stream_after, query["text"])
    until = min(match.seq, after + query["limit"])
    page = entries_json(ctx, match, logs.read_entries(ctx, match, after, until), query["text"])
    response = json_reply({**page, "next": until if until < match.seq else None})
    response.data = escape_non_ascii(response.data)
    return response


@routes.serve(Operation("GET", "/v1/matches/{id}/log", text_reply=NDJSON))
def get_log(id: str) -> Response:
    """Download the whole log

    One entry a line. Folding its events gives the match.
    """
    response = text_reply(to_ndjson(logs.download(current_context(), id)), NDJSON)
    response.headers["Content-Disposition"] = f'inline; filename="{id}.ndjson"'
    return response


def _wants_stream() -> bool:
    """Whether the Accept header names the stream's type. `*/*` gets JSON."""
    accepted = request.accept_mimetypes
    return any(
        kind.partition(";")[0].lower() == sse.MEDIA_TYPE
        and quality > 0
        and quality >= accepted["application/json"]
        for kind, quality in accepted
    )
