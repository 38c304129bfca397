"""What the holder of a seat does."""

from collections.abc import Callable
from contextlib import closing, suppress

from flask import Response

from doubloon.api import context
from doubloon.api.bodies import read_body
from doubloon.api.creating import require_room_to_grow
from doubloon.api.long_poll import turn_of
from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import json_reply, match_with_entries, shown
from doubloon.api.schemas import queries, replies, requests
from doubloon.api.validation import command_from, read_query, validated
from doubloon.matches import Match
from doubloon.matches.entries import Entry
from doubloon.matches.players import player_id
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import play
from doubloon.services.caller import Caller
from doubloon.store import StoreError
from doubloon.store.log.cache import DamagedLogError
from doubloon.store.log.event_store import EventStore

routes = Routes("playing", "Take a seat and play it.")


@routes.serve(
    Operation(
        "POST",
        "/v1/matches/{id}/join",
        replies.JOINED_MATCH,
        query=queries.TEXT,
        body=requests.JOIN,
        credentials="optional",
        errors=[Code.MATCH_OVER, Code.MATCH_FULL],
    )
)
def join_match(id: str) -> Response:
    """Take a seat

    With a player's key, you get the seat that is kept for you, or else the first open one. Without,
    you get the first open one as a guest. With a key or your own `token`, you can safely send the
    request again if its reply is lost.
    """
    store, caller = context.current().store, context.caller()
    logs = store.events
    # A missing match and wrong credentials come before any fault in the request.
    caller.seat_or_spectator(logs.load(id))
    body = validated(requests.JOIN, read_body())
    query = read_query(queries.TEXT)
    if caller.credential and caller.player:
        token = body.get("token") or play.token_from_key(caller.credential, id)
        record = play.join_as_player(logs, id, caller.player, caller.credential, token)
        match, seat = record.match, record.match.players[player_id(caller.player)]
        admitted = Caller(store, token).seat_or_none(record) == seat
    else:
        token, admitted = body.get("token") or play.new_token(), True
        match, seat = play.join(logs, id, body.get("name"), token)
    place = {"seat": seat, "token": token if admitted else None}
    return json_reply(shown(match, query["text"]) | place)


@routes.serve(
    Operation(
        "POST",
        "/v1/matches/{id}/decline",
        replies.CHANGED_MATCH,
        query=queries.TEXT,
        body=requests.EMPTY,
        credentials="key",
        errors=[Code.FORBIDDEN, Code.MATCH_OVER],
    )
)
def decline_match(id: str) -> Response:
    """Decline the seat that is kept for you

    The match is aborted.
    """
    return _leave(id, play.decline)


@routes.serve(
    Operation(
        "POST",
        "/v1/matches/{id}/moves",
        replies.CHANGED_MATCH,
        query=queries.MOVE,
        body=requests.NEW_MOVE,
        credentials="seat",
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
    logs = shared.store.events
    caller = context.caller()
    game, seat = caller.seat_in(id)
    body = validated(requests.NEW_MOVE, read_body())
    query = read_query(queries.MOVE)
    order = command_from(body, game, seat)
    require_room_to_grow(id)
    if not query["wait"]:
        match, entries = play.move(logs, id, order, body.get("seq"))
    else:
        # Held first, and errors ignored after: a move that went in must be answered 200.
        with closing(shared.holds.take(id, player=caller.known_player)) as hold:
            match, entries = play.move(logs, id, order, body.get("seq"))
            if not match.over and not match.awaits(seat):
                with suppress(StoreError, RefusedError, DamagedLogError):
                    later = hold.until(turn_of(seat), query["wait"])
                    match, entries = later, entries + logs.entries(id, match.seq, later.seq)
    return json_reply(match_with_entries(match, entries, query["text"]))


@routes.serve(
    Operation(
        "POST",
        "/v1/matches/{id}/resign",
        replies.CHANGED_MATCH,
        query=queries.TEXT,
        body=requests.EMPTY,
        credentials="seat",
        errors=[Code.MATCH_OVER],
    )
)
def resign_match(id: str) -> Response:
    """Resign

    Your seat ranks last, and an AI plays it on while two others remain; with one left, the match
    finishes at once. Of two who resign, the later ranks higher. A waiting match is aborted.
    Resigning again while the match goes on changes nothing, and gives no `entries`.
    """
    return _leave(id, play.resign)


def _leave(
    match_id: str, act: Callable[[EventStore, str, int], tuple[Match, list[Entry]]]
) -> Response:
    _, seat = context.caller().seat_in(match_id)
    validated(requests.EMPTY, read_body())
    query = read_query(queries.TEXT)
    match, entries = act(context.current().store.events, match_id, seat)
    return json_reply(match_with_entries(match, entries, query["text"]))
