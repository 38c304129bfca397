"""How much rating each place gains, in every pattern of ties."""

from itertools import combinations, product
from random import Random

import pytest

from doubloon.games import current_games
from doubloon.matches.players import player_id
from doubloon.matches.ratings import Outcome, Rating, pinned_levels, ratings_after

MAX_SEATS = max(game.max_seats for game in current_games().values())
LEVELS = pinned_levels(current_games()["deep-sea"])


def patterns(seats):
    """Yields every ranking in which each place either ties with the one before it or does not."""
    for ties in product([False, True], repeat=seats - 1):
        ranks = [1]
        for tied in ties:
            ranks.append(ranks[-1] if tied else len(ranks) + 1)
        yield ranks


def gains(ranks, mu, sigma):
    names = [f"P{seat}" for seat in range(len(ranks))]
    before = {player_id(name): Rating(name, mu, sigma) for name in names}
    after = ratings_after(before, Outcome(names, ranks), LEVELS)
    gained = (after[it].mu - 3 * after[it].sigma - (mu - 3 * sigma) for it in before)
    return [24 * it for it in gained]


@pytest.mark.parametrize("seats", range(2, MAX_SEATS + 1))
@pytest.mark.parametrize(("mu", "sigma"), [(25, 25 / 3), (40, 3), (10, 0.5)])
def test_among_equals_a_better_place_gains_more_and_a_tie_the_same(seats, mu, sigma):
    shuffle = Random(seats).shuffle
    for ranks in patterns(seats):
        shuffle(ranks)
        by_place = sorted(zip(ranks, gains(ranks, mu, sigma), strict=True))
        for (better, more), (worse, less) in combinations(by_place, 2):
            assert more == pytest.approx(less) if better == worse else more > less, ranks


def test_two_winners_gain_more_than_the_third():
    assert list(map(round, gains([1, 1, 3, 4], 25, 25 / 3))) == [15, 15, 0, -11]


def test_a_tie_between_newcomers_moves_neither_estimate():
    after = ratings_after({}, Outcome(["Ada", "Bo"], [1, 1]), LEVELS).values()
    assert [(it.mu, it.wins) for it in after] == [(25, 1), (25, 1)]
