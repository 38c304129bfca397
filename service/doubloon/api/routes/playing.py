"""Routes for one seat of a match: join, decline, move, resign and rematch."""

from contextlib import closing, suppress

from flask import Response, request

from doubloon.api import checks
from doubloon.api.long_poll import MatchPoll, turn_of
from doubloon.api.operation import Operation, Routes
from doubloon.api.parsing import read_body, read_query
from doubloon.api.replies import appended_json, json_reply, lines_json, match_json, receipt_json
from doubloon.api.schemas import queries, replies, requests
from doubloon.api.state import app_state, current_context
from doubloon.games import Json
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import matches, moves, rematches, seats
from doubloon.services.context import Context
from doubloon.services.moves import Appended
from doubloon.services.seats import Joined
from doubloon.services.validation import validated
from doubloon.store import StoreError
from doubloon.store.log.cache import DamagedLogError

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
    ctx = current_context()
    # A missing match and wrong credentials are reported before any fault in the request.
    matches.get_match_and_seat(ctx, id)
    body = validated(requests.JOIN, read_body())
    text = read_query(queries.TEXT)["text"]
    return _joined_reply(ctx, seats.join(ctx, id, body.get("name"), body.get("token")), text)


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

    The match is aborted. In a tournament you forfeit it instead, and the others must still join.
    """
    ctx = current_context()
    seat, text = _parse_without_body(ctx, id)
    return json_reply(appended_json(ctx, seats.decline(ctx.store, id, seat), text))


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
    ctx = current_context()
    seat = ctx.caller.require_seat(id)
    body = validated(requests.NEW_MOVE, read_body())
    query = read_query(queries.MOVE)
    body["receipt"] = query["receipt"]
    if query["wait"]:
        # Open the long poll first: that can be refused, which must not happen to a stored move.
        with closing(MatchPoll(ctx, id, player=ctx.caller.known_player)) as poll:
            appended = moves.make_move(ctx, seat, body)
            reply = _at_next_turn(ctx, poll, appended, seat.number, query)
    else:
        appended = moves.make_move(ctx, seat, body)
        reply = appended_json(ctx, appended, query["text"])
    return json_reply(reply | receipt_json(ctx, appended, body))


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
    ctx = current_context()
    seat, text = _parse_without_body(ctx, id)
    return json_reply(appended_json(ctx, seats.resign(ctx.store, id, seat), text))


@routes.serve(
    Operation(
        "POST",
        "/v1/matches/{id}/rematch",
        replies.JOINED_MATCH,
        query=queries.TEXT,
        body=requests.EMPTY,
        credentials="seat",
        errors=[Code.MATCH_NOT_OVER],
    )
)
def rematch(id: str) -> Response:
    """Play again

    Every holder of a seat gets the same new match, with the same terms and each seat moved on by
    one. It starts once they have all asked. You can safely send the request again.
    """
    ctx = current_context()
    seat = rematches.require_seat(ctx, id)
    validated(requests.EMPTY, read_body())
    text = read_query(queries.TEXT)["text"]

    def require_access() -> None:
        # A player has needed the access key to register, and can get matches from the queue anyway.
        if not ctx.caller.key_hash and (refusal := checks.access_refusal(app_state(), request)):
            raise refusal

    return _joined_reply(ctx, rematches.rematch(ctx, id, seat, require_access), text)


def _joined_reply(ctx: Context, joined: Joined, text: bool) -> Response:
    match, seat, token = joined
    return json_reply({**match_json(ctx, match, text), "seat": seat, "token": token})


def _at_next_turn(
    ctx: Context, poll: MatchPoll, appended: Appended, seat: int, query: Json
) -> Json:
    """The reply with the entries up to the seat's next turn, or the move's alone if that fails."""
    match, entries = appended
    if not match.over and not match.awaits(seat):
        with suppress(StoreError, RefusedError, DamagedLogError):
            later = poll.wait_for(turn_of(seat), query["wait"]).match
            lines = ctx.store.events.lines(match.id, entries[0]["seq"] - 1, later.seq)
            view = match_json(ctx, later, query["text"])
            return view | lines_json(ctx, later, lines, query["text"])
    return appended_json(ctx, appended, query["text"])


def _parse_without_body(ctx: Context, match_id: str) -> tuple[int, bool]:
    """Returns the caller's seat and the query's `text`, and refuses a body that has any field."""
    seat = ctx.caller.require_seat(match_id)
    validated(requests.EMPTY, read_body())
    return seat.number, read_query(queries.TEXT)["text"]
