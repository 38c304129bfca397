"""Calls the use cases directly, without HTTP."""

from doubloon.games import current_games
from doubloon.limits.buckets import Buckets
from doubloon.limits.policy import Policy
from doubloon.services import creation, moves
from doubloon.services.caller import Seat
from doubloon.services.context import Context, Limits
from tests.support.client import GUEST

UNLIMITED = Limits(Policy(no_rate_limit=True), Buckets(slots=16))


def context(store, credential=None):
    return Context(store, UNLIMITED, "192.0.2.1", credential)


def create(store, *seats):
    """Returns the id and the tokens of a new Deep Sea match."""
    terms = {"game": "deep-sea", "seats": [*seats] or [GUEST] * 2, "seed": "s"}
    if any(seat["kind"] == "open" for seat in seats):
        del terms["seed"]
    match, tokens = creation.create_match(context(store), terms, None)
    return match.id, tokens


def seat(match_id, number):
    return Seat(match_id, current_games()["deep-sea"], number)


def move(store, match_id, number, move, seq=None):
    return moves.make_move(context(store), seat(match_id, number), {"move": move, "seq": seq})
