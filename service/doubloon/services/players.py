"""What is left to do once a player has been deleted."""

from contextlib import suppress

from doubloon.matches.players import player_id
from doubloon.matches.refusals import RefusedError
from doubloon.services import play
from doubloon.store.store import Store


def leave_everything(store: Store, player: str) -> int:
    """Withdraws their tickets and gives up their seats, and says in how many matches."""
    store.matchmaker.withdraw(store.matchmaker.waiting_tickets(player))
    agenda, left = store.active_matches(player), 0
    for match in store.readable([*agenda.live, *agenda.invitations]):
        seat = match.players[player_id(player)]
        leave = play.decline if seat in match.reserved_seats else play.resign
        # It may have ended meanwhile.
        with suppress(RefusedError):
            leave(store.events, match.id, seat)
            left += 1
    return left
