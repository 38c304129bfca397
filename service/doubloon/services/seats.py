"""Taking a seat in a match, and giving it up."""

from typing import NamedTuple

from doubloon.matches import Match, commands
from doubloon.matches.players import player_id
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services.caller import Caller, derived_token, new_token
from doubloon.services.context import Context
from doubloon.services.moves import Appended
from doubloon.store import Store
from doubloon.store.log.draft import Draft
from doubloon.store.log.records import token_field


class Joined(NamedTuple):
    match: Match
    seat: int
    token: str | None
    """None for a player who was seated already, unless it is the token that they got then."""


def join(ctx: Context, match_id: str, guest_name: str | None, token: str | None) -> Joined:
    """Seats the caller as a player if they sent a key, or else as a guest. It is safe to repeat."""
    key, player = ctx.caller.credential, ctx.caller.player
    if key and player:
        token = token or derived_token(key, match_id)
        return _join_as_player(ctx.store, match_id, player, key, token)
    return _join_as_guest(ctx.store, match_id, guest_name, token or new_token())


def decline(store: Store, match_id: str, seat: int) -> Appended:
    """Declining a tournament's match again, while it goes on, changes nothing."""

    def change(draft: Draft) -> None:
        if draft.match.over or seat not in draft.match.forfeited:
            draft.execute(commands.decline(seat))

    draft = store.events.update(match_id, change)
    return Appended(draft.match, draft.entries)


def resign(store: Store, match_id: str, seat: int) -> Appended:
    """Resigning again while the match goes on changes nothing."""

    def change(draft: Draft) -> None:
        if draft.match.over or seat not in draft.match.resigned:
            draft.execute(commands.resign(seat))

    draft = store.events.update(match_id, change)
    return Appended(draft.match, draft.entries)


def _join_as_guest(store: Store, match_id: str, name: str | None, token: str) -> Joined:
    """Gives `token` the first open seat, unless it has a seat already."""

    def change(draft: Draft) -> None:
        if draft.record.seat_of(token) is None:
            seat = draft.match.seat_to_join(commands.holder(name))
            draft.execute(commands.join(seat, name))
            assert seat is not None, "the referee refuses to join a full match"
            draft.add_token(token, seat)

    record = store.events.update(match_id, change).record
    seat = record.seat_of(token)
    assert seat is not None
    return Joined(record.match, seat, token)


def _join_as_player(store: Store, match_id: str, player: str, key: str, token: str) -> Joined:
    """Seats a player unless they are seated already. `token` then works as long as `key` does."""

    def change(draft: Draft) -> None:
        match = draft.match
        own = match.players.get(player_id(player))
        if own in match.forfeited and not match.over:
            raise RefusedError(Code.MATCH_FULL, "You have forfeited your seat in this match.")
        if own is None or own in match.reserved_seats or own in match.forfeited:
            seat = match.seat_to_join(commands.holder(player, "player"))
            draft.execute(commands.join(seat, player, "player"))
            assert seat is not None, "the referee refuses to join a full match"
            draft.add_token(token, seat, token_field(key))

    record = store.events.update(match_id, change).record
    seat = record.match.players[player_id(player)]
    token_works = Caller(store, token).find_seat(record) == seat
    return Joined(record.match, seat, token if token_works else None)
