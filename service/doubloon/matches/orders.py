"""Orders: who asks for what. An accepted order becomes one entry."""

from collections.abc import Sequence
from typing import NamedTuple

from doubloon.games import AnyGame, Json
from doubloon.matches.chance import commitment
from doubloon.matches.entries import By
from doubloon.matches.match import Match


class Order(NamedTuple):
    by: By
    seat: int | None
    command: Json
    nonce: str | None = None


SCORE = Order("server", None, {"type": "score"})


def create(
    match_id: str,
    game: AnyGame,
    seats: Sequence[Json],
    options: Json,
    secret: bytes,
    *,
    listed: bool = True,
    seeded: bool = False,
) -> Order:
    command = {
        "type": "create",
        "match": match_id,
        "game": game.id,
        "rules": game.rules,
        "options": options,
        "seats": list(seats),
        "turn_seconds": None,
        "listed": listed,
        "rated": False,
        "seeded": seeded,
        "commitment": commitment(secret),
    }
    return Order("player", None, command)


def fork(
    match_id: str,
    position: Match,
    seats: Sequence[Json],
    secret: bytes,
    parent: str,
    parent_secret: bytes,
) -> Order:
    """`position` is the match `parent` as it was at the last entry that the fork takes over."""
    order = create(match_id, position.game, seats, position.options, secret, listed=position.listed)
    origin = {"type": "fork", "parent": parent, "parent_secret": parent_secret.hex()}
    return order._replace(command=order.command | origin)


def join(seat: int | None, name: str | None) -> Order:
    """`seat` is None if none is open, which `decide` refuses."""
    holder = {"kind": "guest"} if name is None else {"kind": "guest", "name": name}
    return Order("player", seat, {"type": "join", "holder": holder})


def resign(seat: int) -> Order:
    return Order("player", seat, {"type": "resign"})
