"""What the holder of a seat does."""

from contextlib import closing, suppress

from flask import Response

from doubloon.api import context
from doubloon.api.bodies import read_body
from doubloon.api.holding import turn_of
from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import json_reply, match_with_entries
from doubloon.api.schemas import queries, replies, requests
from doubloon.api.validation import read_query, read_token, validated
from doubloon.matches import match_view
from doubloon.matches.orders import Order
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import StoreError, actions

routes = Routes("playing", "Take a seat and play it.")


@routes.serve(
    Operation(
        "POST",
        "/v1/matches/{id}/join",
        replies.JOINED_MATCH,
        query=queries.TEXT,
        body=requests.JOIN,
        errors=[Code.MATCH_OVER, Code.MATCH_FULL],
    )
)
def join_match(id: str) -> Response:
    """Take the first open seat

    Bring your own `token`, and you can safely send the request again if its reply is lost.
    """
    logs = context.current().store.logs
    # A missing match comes before any fault in the request.
    logs.load(id)
    body = validated(requests.JOIN, read_body())
    query = read_query(queries.TEXT)
    token = body.get("token") or actions.new_token()
    match, seat = actions.join(logs, id, body.get("name"), token)
    return json_reply({**match_view(match, labels=query["text"]), "seat": seat, "token": token})


@routes.serve(
    Operation(
        "POST",
        "/v1/matches/{id}/moves",
        replies.CHANGED_MATCH,
        query=queries.MOVE,
        body=requests.NEW_MOVE,
        token="required",
        errors=[Code.STALE_SEQ, Code.MATCH_OVER, Code.NOT_YOUR_TURN, Code.ILLEGAL_MOVE],
    )
)
def make_move(id: str) -> Response:
    """Make a move

    A 200 means that the move is in the log. If the log has moved on from `seq`, the answer is
    `stale_seq`, unless the entry after `seq` is your same move: that is a retry, answered 200 with
    nothing appended, even after the match is over.
    """
    shared = context.current()
    logs = shared.store.logs
    game, seat = actions.authenticate(logs, id, read_token())
    body = validated(requests.NEW_MOVE, read_body())
    query = read_query(queries.MOVE)
    move = validated(game.schemas.move, body["move"], under="move")
    order = Order("player", seat, move, body.get("nonce"))
    if not query["wait"]:
        match, entries = actions.move(logs, id, order, body.get("seq"))
    else:
        # Held first, and errors ignored after: a move that went in must be answered 200.
        with closing(shared.holds.take(id)) as hold:
            match, entries = actions.move(logs, id, order, body.get("seq"))
            if not match.over and not match.awaits(seat):
                with suppress(StoreError, RefusedError):
                    later = hold.until(turn_of(seat), query["wait"])
                    match, entries = later, entries + logs.entries(id, match.seq, later.seq)
    return json_reply(match_with_entries(match, entries, query["text"]))


@routes.serve(
    Operation(
        "POST",
        "/v1/matches/{id}/resign",
        replies.CHANGED_MATCH,
        query=queries.TEXT,
        body=requests.RESIGNATION,
        token="required",
        errors=[Code.MATCH_OVER],
    )
)
def resign(id: str) -> Response:
    """Resign

    Your seat ranks last, and an AI plays it on while two others remain; with one left, the match
    finishes at once. Of two who resign, the later ranks higher. A waiting match is aborted.
    Resigning again while the match goes on changes nothing, and gives no `entries`.
    """
    logs = context.current().store.logs
    _, seat = actions.authenticate(logs, id, read_token())
    validated(requests.RESIGNATION, read_body())
    query = read_query(queries.TEXT)
    match, entries = actions.resign(logs, id, seat)
    return json_reply(match_with_entries(match, entries, query["text"]))
