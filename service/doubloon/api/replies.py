"""Successful replies."""

from collections.abc import Sequence

import orjson
from flask import Response, request

from doubloon.api import context
from doubloon.api.messages import JsonReply
from doubloon.api.pacing import paced
from doubloon.games import Json
from doubloon.matches import Match
from doubloon.matches.entries import Entry
from doubloon.matches.narration import describe_entry
from doubloon.matches.views import live_view

PLAIN_TEXT = "text/plain"


def json_reply(body: Json, status: int = 200, media_type: str = "application/json") -> Response:
    # The newline keeps a shell's prompt off the end of curl's output.
    content = orjson.dumps(body, option=orjson.OPT_APPEND_NEWLINE)
    if status == 200 and media_type == "application/json":
        return JsonReply(content)
    return Response(content, status, content_type=media_type)


def text_reply(content: bytes | str, media_type: str) -> Response:
    """Labelled as plain text on request, for clients that know no rarer type."""
    chosen = request.accept_mimetypes.best_match([media_type, PLAIN_TEXT])
    label = f"{PLAIN_TEXT}; charset=utf-8" if chosen == PLAIN_TEXT else media_type
    return Response(content, content_type=label)


def shown(match: Match, text: bool) -> Json:
    return live_view(match, labels=text, outages=context.current().store.uptime.outages)


def page_of_matches(query: Json, player: str | None, *, unlisted_too: bool = False) -> Response:
    matches, following = context.current().store.newest(
        query["limit"],
        query.get("game"),
        query.get("status"),
        query.get("cursor"),
        player,
        unlisted_too=unlisted_too,
    )
    return json_reply(
        {"matches": [shown(it, query["text"]) for it in paced(matches)], "next": following}
    )


def told(match: Match, entries: Sequence[Entry], text: bool) -> Json:
    """`entries`, with their `texts` if asked for."""
    texts = {"texts": [describe_entry(match, entry) for entry in paced(entries)]} if text else {}
    return {"entries": entries, **texts}


def match_with_entries(match: Match, entries: Sequence[Entry], text: bool) -> Json:
    return {**shown(match, text), **told(match, entries, text)}
