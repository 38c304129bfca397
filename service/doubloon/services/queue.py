"""Entering the queue for rated matches, and leaving it."""

from collections.abc import Sequence
from typing import Any

from doubloon.games import Json, current_games
from doubloon.matches.command_schemas import seat_count_error
from doubloon.matches.match import DEFAULT_AI_LEVEL
from doubloon.services.caller import new_token
from doubloon.services.context import Context
from doubloon.services.creation import require_room
from doubloon.services.validation import invalid
from doubloon.store.log.records import now
from doubloon.store.players.matchmaking import Ticket


def enter_queue(ctx: Context, terms: Json, turn_seconds: int) -> Ticket:
    """Adds a ticket. Sending a ticket's name again, with the same terms, returns that ticket."""
    if why := seat_count_error(current_games()[terms["game"]], terms["seats"]):
        raise invalid({"seats": [why]})
    fill_after, level = terms.get("fill_after"), terms.get("fill_level")
    if fill_after is None and level:
        raise invalid({"fill_level": ["Needs `fill_after`, the seconds to wait for players."]})
    sent = Ticket(
        name=terms.get("ticket") or new_token(),
        player=ctx.caller.require_player(),
        game=terms["game"],
        seats=terms["seats"],
        turn_seconds=turn_seconds,
        fill_after=fill_after,
        fill_level=None if fill_after is None else level or DEFAULT_AI_LEVEL,
        created_at=now(),
        address=ctx.owner.address,
    )
    if terms.get("ticket") and ctx.store.matchmaker.has_ticket(sent):
        ctx.charges.refund_creations()
    else:
        require_room(ctx)
    stored = ctx.store.matchmaker.add_ticket(sent)
    _require_same_terms(stored, sent)
    return stored


def list_tickets(ctx: Context) -> list[Ticket]:
    return ctx.store.matchmaker.waiting_tickets(ctx.caller.require_player())


def withdraw_tickets(ctx: Context, filters: Sequence[tuple[str, Any]]) -> int:
    """Withdraws the caller's tickets that match every (field, value) filter, and counts them."""

    def matches(ticket: Ticket) -> bool:
        fields = {"ticket": ticket.name, **ticket._asdict()}
        return all(value in (None, fields[field]) for field, value in filters)

    return ctx.store.matchmaker.withdraw(list(filter(matches, list_tickets(ctx))))


def _require_same_terms(stored: Ticket, sent: Ticket) -> None:
    other_game = (stored.game, stored.seats) != (sent.game, sent.seats)
    other_ais = (stored.fill_after, stored.fill_level) != (sent.fill_after, sent.fill_level)
    if other_game or (other_ais and sent.fill_level):
        fill = f"{stored.fill_level} AIs after {stored.fill_after} s" if stored.fill_level else ""
        used = f"{stored.game} with {stored.seats} seats and {fill or 'no AIs'}"
        raise invalid({"ticket": [f"You have used it for {used}."]})
