"""Invitations: seats of a new match that are reserved for players who have yet to join."""

from doubloon.games import Json
from doubloon.matches import Match, Status
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services.context import Context
from doubloon.services.validation import invalid
from doubloon.store.indexes.active_matches import MAX_INVITATIONS, MAX_INVITATIONS_PER_ADDRESS

# Invitations to a player are rate limited only once so many are unanswered.
FREE_INVITATIONS = 200


def reserve_seats(ctx: Context, seats: list[Json]) -> list[Json]:
    """Spells each player's name as it was registered, and invites all but the caller."""
    for number, seat in enumerate(seats):
        if seat["kind"] == "player":
            account = ctx.store.players.find(seat["name"])
            if account is None:
                raise invalid({f"seats.{number}.name": ["There is no player of this name."]})
            seat["name"] = account.name
            if account.name != ctx.caller.player:
                check_limits(ctx, account.name)
                seat["reserved"] = True
    return seats


def list_invitations(ctx: Context, player: str) -> list[Match]:
    invitations = ctx.store.active_matches(player).invitations
    matches = ctx.store.events.load_readable(invitations, ctx.yielding)
    return [match for match in matches if match.status is Status.WAITING]


def check_limits(ctx: Context, player: str) -> None:
    unanswered = len(ctx.store.active_matches(player).invitations)
    if unanswered >= MAX_INVITATIONS:
        raise _too_many(player, f"{MAX_INVITATIONS:,} invitations", "invitations_per_player")
    limit = MAX_INVITATIONS_PER_ADDRESS
    may_be_over = ctx.limits.per_client and unanswered >= limit
    if may_be_over and ctx.store.invitations_from(ctx.owner, player) >= limit:
        raise _too_many(player, f"{limit} invitations from your address", "unanswered_per_address")
    if unanswered >= FREE_INVITATIONS:
        ctx.charges.charge({"invitations": 1}, recipient=player)


def _too_many(player: str, invitations: str, limit: str) -> RefusedError:
    detail = f"{player} has {invitations} to answer, the limit {limit}."
    return RefusedError(Code.RATE_LIMITED, detail, limit=limit)
