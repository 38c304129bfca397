"""Successful replies."""

from collections.abc import Sequence

import orjson
from flask import Response

from doubloon.games import Json
from doubloon.matches import Match, match_view
from doubloon.matches.entries import Entry
from doubloon.matches.narration import describe_entry


def json_reply(body: Json, status: int = 200, media_type: str = "application/json") -> Response:
    # The newline keeps a shell's prompt off the end of curl's output.
    content = orjson.dumps(body, option=orjson.OPT_APPEND_NEWLINE)
    return Response(content, status, content_type=media_type)


def told(match: Match, entries: Sequence[Entry], text: bool) -> Json:
    """`entries`, with their `texts` if asked for."""
    texts = {"texts": [describe_entry(match, entry) for entry in entries]} if text else {}
    return {"entries": entries, **texts}


def match_with_entries(match: Match, entries: Sequence[Entry], text: bool) -> Json:
    return {**match_view(match, labels=text), **told(match, entries, text)}
