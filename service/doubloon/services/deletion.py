"""Deleting players and matches."""

from collections.abc import Iterable
from contextlib import suppress

from doubloon.matches.players import player_id
from doubloon.matches.refusals import RefusedError
from doubloon.services import seats
from doubloon.store import Store
from doubloon.store.log.cache import DamagedLogError


def delete_player(store: Store, name: str) -> tuple[str, int] | None:
    """Revokes the player's key, removes their webhook and tickets, and gives up their seats.

    Returns their name as it was registered and how many matches they left, or None if there is no
    such player. Running it again finishes a run that was interrupted.
    """
    account = store.players.delete(name)
    if account is None:
        return None
    store.webhooks.delete(account.name)
    store.matchmaker.withdraw(store.matchmaker.waiting_tickets(account.name))
    active, left = store.active_matches(account.name), 0
    for match in store.events.load_readable([*active.live, *active.invitations]):
        seat = match.players[player_id(account.name)]
        leave = seats.decline if seat in match.reserved_seats else seats.resign
        # The match may have ended meanwhile.
        with suppress(RefusedError):
            leave(store, match.id, seat)
            left += 1
    return account.name, left


def delete_matches(store: Store, match_ids: Iterable[str], games: Iterable[str] = ()) -> set[str]:
    """Returns the ids that were found. Rebuilds the ratings of their games, and of `games`."""
    deleted, to_rebuild = set(), set(games)
    for match_id in match_ids:
        # The links are found through the match, so they go first. What an append adds goes last.
        store.rematches.unlink(match_id)
        found, rated_in = store.removal.delete(match_id)
        store.feed.remove(match_id)
        store.deliveries.remove_match(match_id)
        to_rebuild |= rated_in
        if found:
            deleted.add(match_id)
    for game in to_rebuild:
        store.ratings.rebuild(game)
    return deleted


def find_matches_of(
    store: Store, name: str, match_ids: Iterable[str]
) -> tuple[list[str], list[str]]:
    """Returns the matches whose logs name the player, and those that are too damaged to tell."""
    found, damaged = [], []
    for match_id in match_ids:
        try:
            record = store.events.load(match_id)
        except RefusedError:
            continue
        except DamagedLogError:
            damaged.append(match_id)
            continue
        # A fork's log starts with its parent's, so it names the parent's players too.
        match = record.match
        holders = [*match.seats, *(seat for it in match.ancestors for seat in it.seats)]
        players = {player_id(seat["name"]) for seat in holders if seat["kind"] == "player"}
        if player_id(name) in players and not record.foreign:
            found.append(match_id)
    return found, damaged
