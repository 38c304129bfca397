"""A rematch: one new match for all holders of a match that is over, with the seats moved on."""

import secrets
from collections.abc import Callable

from doubloon.games import Json
from doubloon.matches import Match, commands
from doubloon.matches.chance import SECRET_BYTES
from doubloon.matches.match import holder_of
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import creation, invitations
from doubloon.services.caller import Caller, derived_token
from doubloon.services.context import Context
from doubloon.services.seats import Joined
from doubloon.services.validation import invalid
from doubloon.store.log.draft import Draft
from doubloon.store.log.records import Record, tokens_in
from doubloon.store.rematches import new_rematch_id

NO_TOKENS = "The match has been archived without its tokens, so a guest cannot claim a seat."
ABSENT_GUEST = "A guest never took their seat, so it cannot be kept for them. Create a new match."


def require_seat(ctx: Context, match_id: str) -> int:
    try:
        return ctx.caller.require_seat(match_id).number
    except RefusedError as refusal:
        if refusal.code is Code.MATCH_OVER:
            raise RefusedError(Code.FORBIDDEN, NO_TOKENS) from None
        raise


def rematch(ctx: Context, match_id: str, seat: int, before_creating: Callable[[], None]) -> Joined:
    """Seats the holder of `seat` in the rematch, which the first to ask creates.

    It is safe to repeat. `before_creating` raises if the caller may not create a match.
    """
    old = ctx.store.events.load(match_id)
    if not old.match.over:
        raise not_over(old.match)
    new_seat = (seat + 1) % len(old.match.seats)
    while not old.match.rematch:
        before_creating()
        if created := _create(ctx, old, new_seat):
            return created
        # Another holder has got in first.
        ctx.charges.refund_creations()
        old = ctx.store.events.load(match_id)
    return _join(ctx, old.match.rematch, new_seat)


def not_over(match: Match) -> RefusedError:
    detail = f"A rematch is for a match that is over, and this one is {match.status}."
    return RefusedError(Code.MATCH_NOT_OVER, detail)


def _create(ctx: Context, old: Record, own_seat: int) -> Joined | None:
    """Returns None if the match has a rematch by now."""
    match, secret = old.match, secrets.token_bytes(SECRET_BYTES)
    seats = _seats(ctx, old, own_seat)
    ctx.charges.charge({"matches": 1})
    creation.charge_daily_matches(ctx)
    for seat in seats:
        if seat["kind"] == "player" and "reserved" in seat:
            invitations.check_limits(ctx, seat["name"])
    creation.require_room(ctx)
    # It is neither rated, as only the queue's matches are, nor seeded, as the old dice are known.
    command = commands.create(
        new_rematch_id(match.id),
        match.game,
        seats,
        match.options,
        secret,
        listed=match.listed,
        turn_seconds=match.clock.seconds if match.clock else None,
        on_timeout=match.on_timeout,
        join_seconds=match.join_seconds,
    )
    draft = Draft(None, secret, ctx.owner)
    draft.execute(command)
    draft.set_creator(ctx.caller.player)
    draft.link_as_rematch_of(match.id)
    _add_token(ctx, draft, own_seat)
    return _joined(ctx, draft.record, own_seat) if ctx.store.events.create(draft) else None


def _seats(ctx: Context, old: Record, own_seat: int) -> list[Json]:
    """The old seats moved on by one. Those of the other guests and players are reserved."""
    seats, with_tokens = old.match.seats, tokens_in(old.private).values()
    if any(it["kind"] == "guest" and n not in with_tokens for n, it in enumerate(seats)):
        raise invalid({"id": [NO_TOKENS if old.archived else ABSENT_GUEST]})
    if deleted := ctx.store.players.deleted(old.match.player_names):
        raise invalid({"id": [f"Its player {min(deleted)} has been deleted."]})
    moved = [holder_of(seat) for seat in (seats[-1], *seats[:-1])]
    for number, seat in enumerate(moved):
        if seat["kind"] in ("guest", "player") and number != own_seat:
            seat["reserved"] = True
    return moved


def _join(ctx: Context, match_id: str, seat: int) -> Joined:
    """A rematch that was aborted before the caller came is returned as it is."""

    def change(draft: Draft) -> None:
        if seat in draft.match.reserved_seats and not draft.match.over:
            holder = draft.match.seats[seat]
            draft.execute(commands.join(seat, holder.get("name"), holder["kind"]))
            _add_token(ctx, draft, seat)

    return _joined(ctx, ctx.store.events.update(match_id, change).record, seat)


def _add_token(ctx: Context, draft: Draft, seat: int) -> None:
    """A player's token lasts as long as their key, as one that they get by joining does."""
    holder, key_hash = draft.match.seats[seat], None
    if holder["kind"] == "player":
        key_hash = ctx.caller.key_hash
        assert key_hash
    draft.add_token(_token(ctx, draft.match), seat, key_hash)


def _joined(ctx: Context, record: Record, seat: int) -> Joined:
    token = _token(ctx, record.match)
    token_works = Caller(ctx.store, token).find_seat(record) == seat
    return Joined(record.match, seat, token if token_works else None)


def _token(ctx: Context, match: Match) -> str:
    assert ctx.caller.credential
    return derived_token(ctx.caller.credential, match.id)
