"""Commands to a match, each with its author. An accepted command becomes one log entry."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from doubloon.games import AnyGame, Json, Move
from doubloon.matches.chance import commitment
from doubloon.matches.clocks import DEFAULT_TIMEOUT_RULE
from doubloon.matches.entries import By
from doubloon.matches.match import Match


class Command(NamedTuple):
    by: By
    seat: int | None
    body: Json
    nonce: str | None = None
    deadline: int | None = None
    """The missed deadline, in a command by the clock."""


SCORE = Command("server", None, {"type": "score"})
CANCEL = Command("server", None, {"type": "abort", "reason": "cancelled"})
"""For a match whose tournament has been cancelled."""
# A log leaves these out if they have their default, so that it can stay in format 1.
FORMAT_2_TERMS = {"on_timeout": DEFAULT_TIMEOUT_RULE, "join_seconds": None, "tournament": None}


def create(
    match_id: str,
    game: AnyGame,
    seats: Sequence[Json],
    options: Json,
    secret: bytes,
    *,
    listed: bool = True,
    seeded: bool = False,
    rated: bool = False,
    turn_seconds: int | None = None,
    on_timeout: str | None = None,
    join_seconds: int | None = None,
    tournament: str | None = None,
) -> Command:
    given = {"on_timeout": on_timeout, "join_seconds": join_seconds, "tournament": tournament}
    body = {
        "type": "create",
        "match": match_id,
        "game": game.id,
        "rules": game.rules,
        "options": options,
        "seats": list(seats),
        "turn_seconds": turn_seconds,
        **{term: it for term, it in given.items() if it not in (None, FORMAT_2_TERMS[term])},
        "listed": listed,
        "rated": rated,
        "seeded": seeded,
        "commitment": commitment(secret),
    }
    return Command("player", None, body)


def fork(
    match_id: str,
    position: Match,
    seats: Sequence[Json],
    secret: bytes,
    parent: str,
    parent_secret: bytes,
    turn_seconds: int | None = None,
    *,
    listed: bool | None = None,
    on_timeout: str | None = None,
    join_seconds: int | None = None,
) -> Command:
    """The command that forks `parent`, whose state after the last copied entry is `position`.

    `listed` defaults to that of `position`.
    """
    command = create(
        match_id,
        position.game,
        seats,
        position.options,
        secret,
        listed=position.listed if listed is None else listed,
        turn_seconds=turn_seconds,
        on_timeout=on_timeout,
        join_seconds=join_seconds,
    )
    origin = {"type": "fork", "parent": parent, "parent_secret": parent_secret.hex()}
    return command._replace(body=command.body | origin)


def reseed(previous_secret: bytes, secret: bytes) -> Command:
    """Reveals the secret in force and commits to a fresh one, which `next_entry` must be given."""
    body = {
        "type": "reseed",
        "previous_secret": previous_secret.hex(),
        "commitment": commitment(secret),
    }
    return Command("server", None, body)


def holder(name: str | None, kind: str = "guest") -> Json:
    return {"kind": kind} if name is None else {"kind": kind, "name": name}


def join(seat: int | None, name: str | None, kind: str = "guest") -> Command:
    """The command that takes a seat. `seat` is None if none is free, which `decide` refuses."""
    return Command("player", seat, {"type": "join", "holder": holder(name, kind)})


def decline(seat: int) -> Command:
    return Command("player", seat, {"type": "abort", "reason": "declined"})


def withdraw(seat: int) -> Command:
    """For the seat of a player who has left the match's tournament."""
    return Command("server", seat, {"type": "abort", "reason": "withdrawn"})


def enforce_deadline(match: Match, deadline: int, choose: Callable[[Match], Move]) -> Command:
    """The clock's next command after a missed `deadline`: an abort, a move or a resignation.

    More are due for as long as `Match.enforcing_deadline` is true.
    """
    if reason := match.idle_reason:
        return Command("clock", None, {"type": "abort", "reason": reason}, deadline=deadline)
    assert match.clock
    if match.on_timeout == "forfeit":
        return Command("clock", match.turn, {"type": "resign"}, deadline=deadline)
    if match.timed_out is None or match.clock.taken_over:
        return Command("clock", match.turn, choose(match), deadline=deadline)
    return Command("clock", match.timed_out, {"type": "resign"}, deadline=deadline)


def resign(seat: int) -> Command:
    return Command("player", seat, {"type": "resign"})
