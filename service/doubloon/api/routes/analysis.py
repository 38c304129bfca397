"""What decided a match."""

from contextlib import closing
from functools import partial

from flask import Response

from doubloon.api import context
from doubloon.api.creating import owner_of
from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import json_reply
from doubloon.api.schemas import analysis, queries
from doubloon.api.validation import invalid, read_query
from doubloon.games import Json
from doubloon.matches import Status
from doubloon.matches.refusals import Code, RefusedError

NOTE = (
    "These are estimates, from a model fitted to matches between AIs. "
    "They know the position, and not who is playing."
)
PENDING_HEADERS = {"Retry-After": "1"}

routes = Routes("analysis", "Winning chances, costly moves and luck.")


@routes.serve(
    Operation(
        "GET",
        "/v1/matches/{id}/analysis",
        analysis.ANALYSIS,
        pending_reply=analysis.PENDING,
        query=queries.ANALYSIS,
    )
)
def get_analysis(id: str) -> Response:
    """Get the analysis of a finished match

    The first request sets a worker to it, and the answer is 202 until that is done.
    """
    shared = context.current()
    match = shared.store.events.load(id).match
    query = read_query(queries.ANALYSIS)
    if match.status is not Status.FINISHED:
        raise invalid(
            {"id": [f"Only a finished match is analysed, and this one is {match.status}."]}
        )
    ask = partial(shared.store.analyses.request, id, owner_of(context.caller().player))
    progress = ask()
    if query["wait"] and not progress.settled:
        with closing(shared.holds.take(id)) as hold:
            progress = hold.poll(ask, lambda it: it.settled, query["wait"])
    if progress.report:
        return json_reply(ready(id, progress.report))
    if progress.failed:
        raise RefusedError(Code.INTERNAL_ERROR, "The analysis failed. The server's log says why.")
    response = json_reply(pending(id, progress.share), 202)
    response.headers.update(PENDING_HEADERS)
    return response


def ready(match_id: str, report: Json) -> Json:
    return {"match": match_id, "status": "ready", "estimate": True, "note": NOTE, **report}


def pending(match_id: str, share: float) -> Json:
    return {"match": match_id, "status": "pending", "progress": round(share, 2)}
