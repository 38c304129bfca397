"""Decides a tournament's events. Each function returns the next, or raises RefusedError."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from doubloon.games import Json
from doubloon.games.toolkit import pluralize
from doubloon.matches.clocks import DAY_SECONDS
from doubloon.matches.players import AI_PREFIX, player_id
from doubloon.matches.refusals import Code, NotFoundError, RefusedError
from doubloon.tournaments import swiss
from doubloon.tournaments.entries import VERSION
from doubloon.tournaments.terms import (
    MAX_ENTRANTS,
    MAX_MATCHES,
    MAX_OPEN_ENTRIES,
    MAX_TIMES_ENTERED,
    OPEN_DAYS,
    SWISS,
    matches_for,
    rounds_for,
)
from doubloon.tournaments.tournament import Seating, Status, Tournament

WITHDRAWERS = ("player", "organiser", "operator")
CANCEL_REASONS = ("organiser", "operator", "too_few_entrants", "never_started")


def create(tournament_id: str, organiser: str, terms: Json) -> Json:
    """`terms` has `game`, `rules`, `options` and every field of `terms.term_fields`."""
    head = {"type": "created", "version": VERSION, "tournament": tournament_id}
    return {**head, "organiser": organiser, **terms}


def enter(tournament: Tournament, name: str) -> Json:
    _require_open(tournament)
    if name in tournament.removed:
        raise RefusedError(Code.FORBIDDEN, f"The organiser has removed {name}.")
    if tournament.allowed and player_id(name) not in tournament.allowed:
        raise RefusedError(Code.FORBIDDEN, f"{name} is not on this tournament's list of players.")
    if tournament.times_entered[name] >= MAX_TIMES_ENTERED:
        detail = f"{name} has entered and withdrawn {MAX_TIMES_ENTERED} times, the limit."
        raise RefusedError(Code.FORBIDDEN, detail)
    if tournament.seq >= MAX_OPEN_ENTRIES:
        detail = f"Players have entered and left it {MAX_OPEN_ENTRIES:,} times, the limit."
        raise RefusedError(Code.TOURNAMENT_FULL, detail)
    entrants = len(tournament.tallies) + 1
    if entrants > MAX_ENTRANTS or matches_for(tournament.terms, entrants) > MAX_MATCHES:
        raise full(entrants - 1)
    return {"type": "entered", "name": name}


def withdraw(tournament: Tournament, name: str, by: str) -> Json:
    """After the start, the entrant keeps their results, and forfeits what is left of the round."""
    _require_unfinished(tournament)
    if name.startswith(AI_PREFIX) or name not in tournament.active:
        raise NotFoundError(f"{name} is not a player in this tournament.")
    return {"type": "withdrew", "name": name, "by": by}


def start(tournament: Tournament, drawn_order: Sequence[str]) -> Json:
    _require_open(tournament)
    if not can_start(tournament):
        entered = pluralize(len(tournament.tallies), "entrant")
        detail = f"It has {entered}, and a table takes {tournament.terms['seats']}."
        raise RefusedError(Code.TOO_FEW_ENTRANTS, detail)
    rounds = rounds_for(tournament.terms, len(drawn_order))
    return {"type": "started", "entrants": [*drawn_order], "rounds": rounds}


def can_start(tournament: Tournament) -> bool:
    return bool(len(tournament.tallies) >= tournament.terms["seats"])


def open_until(tournament: Tournament) -> int:
    """When an open tournament starts by itself, or else is cancelled."""
    starts_at: int | None = tournament.terms["starts_at"]
    return (
        tournament.created_at + 1000 * DAY_SECONDS * OPEN_DAYS if starts_at is None else starts_at
    )


def cancel(tournament: Tournament, reason: str) -> Json:
    _require_unfinished(tournament)
    return {"type": "cancelled", "reason": reason}


def is_between_rounds(tournament: Tournament) -> bool:
    return tournament.status is Status.RUNNING and not (tournament.live or tournament.unplayed)


def after_round(tournament: Tournament) -> Json:
    """Pairs the next round, or finishes. It finishes early if too few are left for a table."""
    active, seats, tallies = tournament.active, tournament.terms["seats"], tournament.tallies
    if tournament.round == tournament.rounds or len(active) < seats:
        rows = (row._asdict().items() for row in tournament.standings())
        # An entry holds no floats, so a fraction is written like "7/3".
        exact = [{k: str(v) if isinstance(v, Fraction) else v for k, v in row} for row in rows]
        return {"type": "finished", "standings": exact}
    if tournament.terms["format"] == SWISS:
        ranked = sorted(active, key=lambda name: -tallies[name].score(seats))
        tables, byes = swiss.pair(ranked, tallies, seats)
    else:
        tables, byes = [*combinations(active, seats)], []
    number = tournament.round + 1
    return {"type": "paired", "round": number, "tables": [*map(list, tables)], "byes": byes}


def playable(tournament: Tournament) -> Iterator[Seating]:
    """This round's matches that can begin now, all at once, within `max_concurrent`."""
    most, seats = tournament.terms["max_concurrent"], tournament.terms["seats"]
    free, taken, chosen = set(tournament.ready), Counter[str](), set()
    for name in tournament.ready:
        if name not in free or len(free) < seats:
            continue
        for seating in filter(free.issuperset, tournament.unplayed[name]):
            if seating not in chosen:
                chosen.add(seating)
                taken.update(seating)
                free -= {it for it in seating if tournament.busy[it] + taken[it] == most}
                yield seating
                if name not in free:
                    break
        # No other match of this entrant's can begin now.
        free.discard(name)


def invite(seating: Seating) -> Json:
    """`entries.chain` adds the match's id."""
    return {"type": "invited", "seats": [*seating]}


def annul(match_id: str) -> Json:
    """For a live match that can have no result. It is played again, under a new id."""
    return {"type": "annulled", "match": match_id}


def _require_open(tournament: Tournament) -> None:
    _require_unfinished(tournament)
    if tournament.status is not Status.OPEN:
        raise RefusedError(Code.TOURNAMENT_STARTED, "The tournament has started.")


def _require_unfinished(tournament: Tournament) -> None:
    if tournament.over:
        raise over(tournament)


def full(entrants: int) -> RefusedError:
    limits = f"{MAX_ENTRANTS:,} entrants and {MAX_MATCHES:,} matches"
    detail = f"It is full at {entrants:,} entrants: a tournament has at most {limits}."
    return RefusedError(Code.TOURNAMENT_FULL, detail)


def over(tournament: Tournament) -> RefusedError:
    return RefusedError(
        Code.TOURNAMENT_OVER, f"The tournament is over: it was {tournament.status}."
    )
