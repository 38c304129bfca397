"""Deleting players, matches and tournaments."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from doubloon.games import Json
from doubloon.games.registry import MissingGameError
from doubloon.matches.players import player_id
from doubloon.matches.refusals import NotFoundError, RefusedError
from doubloon.services import seats
from doubloon.store import Store
from doubloon.store.log.cache import DamagedLogError
from doubloon.tournaments import rules
from doubloon.tournaments.tournament import Tournament


def delete_player(store: Store, name: str) -> tuple[str, int] | None:
    """Revokes the player's key, removes their webhook and tickets, and gives up their seats.

    They leave their unfinished tournaments, and those that they organise are cancelled.
    Returns their name as it was registered and how many matches they left, or None if there is no
    such player. Running it again finishes a run that was interrupted.
    """
    account = store.players.delete(name)
    if account is None:
        return None
    store.webhooks.delete(account.name)
    _leave_tournaments(store, account.name)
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


def seats_in_missing_games(store: Store, name: str) -> Counter[str]:
    """Counts the player's matches that cannot be left yet, by what must be installed for that."""
    active = store.active_matches(name)
    outcomes = store.events.load_all([*active.live, *active.invitations])
    return Counter(str(it) for it in outcomes if isinstance(it, MissingGameError))


def delete_matches(store: Store, match_ids: Iterable[str], games: Iterable[str] = ()) -> set[str]:
    """Returns the ids that were found. Rebuilds the ratings of their games, and of `games`."""
    deleted, to_rebuild, rated_games = set(), set(games), store.ratings.games()
    for match_id in match_ids:
        _annul(store, match_id)
        found, rated_in = store.removal.delete(match_id, rated_games)
        # These go last, as anything may add to them until the log is gone.
        store.rematches.unlink(match_id)
        store.feed.remove(match_id)
        store.deliveries.remove_match(match_id)
        to_rebuild |= rated_in
        if found:
            deleted.add(match_id)
    for game in to_rebuild:
        store.ratings.rebuild(game)
    return deleted


def delete_tournament(store: Store, tournament_id: str) -> set[str] | None:
    """Returns the ids of its matches that it deleted too, or None if there is no such tournament.

    The log goes last, so that running it again finishes a run that was interrupted. Of a damaged
    log, it finds no match.
    """

    def cancel(tournament: Tournament) -> list[Json]:
        return [] if tournament.over else [rules.cancel(tournament, "operator")]

    match_ids: list[str] = []
    with suppress(NotFoundError, DamagedLogError):
        match_ids += store.tournaments.update(tournament_id, cancel).matches
    # No worker is to create any of them meanwhile.
    store.tournament_work.drop(tournament_id)
    deleted = delete_matches(store, match_ids)
    return deleted if store.tournament_maintenance.remove(tournament_id) else None


def find_tournaments_of(store: Store, name: str) -> tuple[list[str], list[str]]:
    """Returns the tournaments that a player has organised, and the others whose logs name them."""
    organised, naming = [], []
    for tournament_id in store.tournament_maintenance.ids():
        with suppress(NotFoundError, DamagedLogError):
            tournament = store.tournaments.load(tournament_id)
            if tournament.organiser == name:
                organised.append(tournament_id)
            elif name in tournament.times_entered or player_id(name) in (tournament.allowed or ()):
                naming.append(tournament_id)
    return organised, naming


def _leave_tournaments(store: Store, name: str) -> None:
    def leave(tournament: Tournament) -> list[Json]:
        if tournament.organiser == name:
            return [rules.cancel(tournament, "operator")]
        return [rules.withdraw(tournament, name, "operator")]

    for tournament_id in store.tournament_lists.all_of_player(name):
        # It may be over, or the player may have left it.
        with suppress(RefusedError, DamagedLogError):
            store.tournaments.update(tournament_id, leave)


def _annul(store: Store, match_id: str) -> None:
    """A tournament that still waits for this match plays it again."""

    def annul(tournament: Tournament) -> list[Json]:
        return (
            [rules.annul(match_id)] if match_id in tournament.live and not tournament.over else []
        )

    try:
        candidates = filter(None, [store.events.load_for_upkeep(match_id).match.tournament])
    except (NotFoundError, DamagedLogError):
        # A log that is damaged or lost does not say whose it is.
        candidates = filter(None, store.tournament_maintenance.ids())
    for tournament_id in candidates:
        with suppress(NotFoundError, DamagedLogError):
            store.tournaments.update(tournament_id, annul)


def find_matches_of(
    store: Store, name: str, match_ids: Iterable[str]
) -> tuple[list[str], list[str]]:
    """Returns the matches whose logs name the player, and those that are too damaged to tell."""
    found, damaged = [], []
    for match_id in match_ids:
        try:
            record = store.events.load_for_upkeep(match_id)
        except NotFoundError:
            continue
        except DamagedLogError:
            damaged.append(match_id)
            continue
        # A fork's log starts with its parent's, so it names the parent's players too.
        match = record.match
        holders = [*match.seats, *(seat for it in match.ancestors for seat in it.seats)]
        players = {player_id(seat["name"]) for seat in holders if seat["kind"] == "player"}
        players |= {player_id(match.created_by)} if match.created_by else set()
        if player_id(name) in players and not record.foreign:
            found.append(match_id)
    return found, damaged
