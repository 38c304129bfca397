"""What a client can do to a match, with its tokens and its retries."""

import hmac
import secrets
from typing import NamedTuple

from doubloon.games import AnyGame, Json
from doubloon.matches import Match, commands
from doubloon.matches.chance import SECRET_BYTES, secret_from_seed, secret_in_force
from doubloon.matches.commands import Command
from doubloon.matches.entries import Entry
from doubloon.matches.players import player_id
from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.group_commit import Steps
from doubloon.store.keys import new_match_id
from doubloon.store.log.event_store import EventStore
from doubloon.store.log.idempotency import IdempotentRequest
from doubloon.store.log.records import Draft, Record, token_field
from doubloon.store.owners import NOBODY, Owner


def new_token() -> str:
    return secrets.token_hex(20)


def token_from_key(key: str, match_id: str) -> str:
    """The same each time, so that a player's join is safe to repeat."""
    return hmac.digest(key.encode(), match_id.encode(), "sha256")[:20].hex()


class Creation(NamedTuple):
    """Who asks for a new match."""

    owner: Owner = NOBODY
    request: IdempotentRequest | None = None

    def new_match_id(self) -> str:
        return self.request.new_match_id() if self.request else new_match_id()


class Created(NamedTuple):
    match: Match
    tokens: list[str | None]
    """By seat, for its guests."""


def create(
    logs: EventStore,
    creation: Creation,
    game: AnyGame,
    seats: list[Json],
    options: Json,
    seed: str | None,
    listed: bool,
    turn_seconds: int | None = None,
) -> Created | None:
    """None if a request with the same Idempotency-Key came first."""
    seeded = seed is not None
    secret = secrets.token_bytes(SECRET_BYTES) if seed is None else secret_from_seed(seed)
    command = commands.create(
        creation.new_match_id(),
        game,
        seats,
        options,
        secret,
        listed=listed,
        seeded=seeded,
        turn_seconds=turn_seconds,
    )
    return _begin(logs, Draft(None, secret, creation.owner), command, creation.request)


def fork(
    logs: EventStore,
    creation: Creation,
    parent: list[Entry],
    position: Match,
    seats: list[Json],
    parent_id: str,
    listed: bool,
    turn_seconds: int | None,
) -> Created | None:
    """Like `create`, from a `position` in the whole log of a match that has ended."""
    secret = secrets.token_bytes(SECRET_BYTES)
    parent_secret = secret_in_force(parent, position.seq)
    match_id = creation.new_match_id()
    command = commands.fork(
        match_id, position, seats, secret, parent_id, parent_secret, turn_seconds, listed=listed
    )
    draft = Draft(None, secret, creation.owner)
    draft.take_over(parent[: position.seq + 1], position)
    return _begin(logs, draft, command, creation.request)


def _begin(
    logs: EventStore, draft: Draft, command: Command, request: IdempotentRequest | None
) -> Created | None:
    draft.execute(command)
    guests = [seat["kind"] == "guest" for seat in draft.match.seats]
    if request:
        draft.reservation, tokens = request.reserve(draft.match, guests)
    else:
        tokens = [new_token() if guest else None for guest in guests]
    for seat, token in enumerate(tokens):
        if token:
            draft.admit(token, seat)
    return Created(draft.match, tokens) if logs.begin(draft) else None


def join(logs: EventStore, match_id: str, name: str | None, token: str) -> tuple[Match, int]:
    """Gives `token` the first open seat, unless it has one already."""

    def plan(draft: Draft) -> None:
        if draft.record.seat_of(token) is None:
            seat = draft.match.seat_to_join(commands.holder(name))
            draft.execute(commands.join(seat, name))
            assert seat is not None
            draft.admit(token, seat)

    record = logs.update(match_id, plan).record
    seat = record.seat_of(token)
    assert seat is not None
    return record.match, seat


def join_as_player(logs: EventStore, match_id: str, player: str, key: str, token: str) -> Record:
    """Seats a player unless they are seated. `token` is then good for as long as `key` is."""

    def plan(draft: Draft) -> None:
        match = draft.match
        own = match.players.get(player_id(player))
        if own is None or own in match.reserved_seats:
            seat = match.seat_to_join(commands.holder(player, "player"))
            draft.execute(commands.join(seat, player, "player"))
            assert seat is not None
            draft.admit(token, seat, token_field(key))

    return logs.update(match_id, plan).record


def decline(logs: EventStore, match_id: str, seat: int) -> tuple[Match, list[Entry]]:
    draft = logs.update(match_id, lambda draft: draft.execute(commands.decline(seat)))
    return draft.match, draft.entries


def move(
    logs: EventStore, match_id: str, command: Command, seq: int | None
) -> tuple[Match, list[Entry]]:
    """The match and its entries from the mover's own. `seq` is what the move was chosen from."""
    return logs.trips.run(moving(logs, match_id, command, seq))


def moving(
    logs: EventStore, match_id: str, command: Command, seq: int | None
) -> Steps[tuple[Match, list[Entry]]]:
    def plan(draft: Draft) -> None:
        if seq is None or seq == draft.match.seq:
            draft.execute(command)

    draft = yield from logs.updating(match_id, plan)
    match = draft.match
    if draft.entries or seq is None:
        return match, draft.entries
    if seq < match.first_seq:
        # The next entry is the parent's, and none of this match's seats made it.
        raise stale(seq, match)
    for entry in logs.entries(match_id, seq, min(seq + 1, match.seq)):
        if (entry["by"], entry["seat"], entry["command"]) == (
            command.by,
            command.seat,
            command.body,
        ):
            return match, [entry, *logs.entries(match_id, seq + 1, match.seq)]
    raise stale(seq, match)


def resign(logs: EventStore, match_id: str, seat: int) -> tuple[Match, list[Entry]]:
    """Resigning again while the match goes on changes nothing."""

    def plan(draft: Draft) -> None:
        if draft.match.over or seat not in draft.match.resigned:
            draft.execute(commands.resign(seat))

    draft = logs.update(match_id, plan)
    return draft.match, draft.entries


def stale(seq: int, match: Match) -> RefusedError:
    detail = f"The move is for seq {seq}, but the match is at seq {match.seq}. Read it again."
    return RefusedError(Code.STALE_SEQ, detail, seq=match.seq)
