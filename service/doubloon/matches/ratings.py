"""Computes ratings from a game's rated results, one result at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from doubloon.matches.match import Match
from doubloon.matches.players import player_id, rated_name

# OpenSkill's usual model, Plackett-Luce, divides a gain by the size of a tie, so that a worse place
# could gain more than a win.
_MODEL = BradleyTerryFull()
# These give a scale like Elo's: a newcomer has 1500, with a standard deviation of 200.
NEWCOMER = 1500
POINTS_PER_MU = 200 / _MODEL.sigma


class Rating(NamedTuple):
    name: str
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    matches: int = 0
    wins: int = 0

    @property
    def points(self) -> float:
        """The displayed rating: mu less three sigma, so one lucky match tops no leaderboard."""
        return _skill(self).ordinal(alpha=POINTS_PER_MU, target=NEWCOMER)


class Outcome(NamedTuple):
    """A rated match's result, by seat."""

    names: Sequence[str]
    ranks: Sequence[int]


def outcome_of(match: Match) -> Outcome:
    assert match.result
    return Outcome([rated_name(seat) for seat in match.seats], match.result["ranks"])


def ratings_after(ratings: Mapping[str, Rating], outcome: Outcome) -> dict[str, Rating]:
    """The new ratings of those who played in `outcome`, by player id.

    An AI level that held several seats gets the mean of those seats' ratings, and counts one match.
    """
    before = [ratings.get(player_id(name), Rating(name)) for name in outcome.names]
    teams = _MODEL.rate([[_skill(rating)] for rating in before], list(outcome.ranks))
    seats: defaultdict[Rating, list[int]] = defaultdict(list)
    for seat, rating in enumerate(before):
        seats[rating].append(seat)
    return {
        player_id(rating.name): Rating(
            rating.name,
            fmean(teams[seat][0].mu for seat in held),
            fmean(teams[seat][0].sigma for seat in held),
            rating.matches + 1,
            rating.wins + any(outcome.ranks[seat] == 1 for seat in held),
        )
        for rating, held in seats.items()
    }


def _skill(rating: Rating) -> BradleyTerryFullRating:
    return _MODEL.rating(rating.mu, rating.sigma)
