"""Each seat's winning chance at any point of a match."""

from collections.abc import Callable
from functools import partial
from math import fsum
from random import Random
from typing import Any

from doubloon.games import Chance
from doubloon.games.toolkit import rank, scored
from doubloon.matches import Match
from doubloon_workers.ai import part
from doubloon_workers.ai.estimate import win_shares
from doubloon_workers.ai.search import outcomes

# Chance with more outcomes than this is sampled.
MOST_OUTCOMES = 12


def winning_chances(match: Match) -> list[float]:
    """By seat, adding up to 1. They follow from the position, whoever holds the seats."""
    if match.result:
        return win_shares(match.result["ranks"])
    if match.game.turn(match.state) is None:
        return expected(match, partial(scored, match.game, match.state), Random(0))
    return _estimate(match, match.state)


def expected(match: Match, happen: Callable[[Chance], Any], rng: Random) -> list[float]:
    """The chances, on average, in the state that `happen` gives, where no scoring is due."""
    possible = outcomes(happen, MOST_OUTCOMES, rng)
    weighed = [[odds * own for own in _estimate(match, state)] for odds, state in possible]
    return [fsum(own) for own in zip(*weighed, strict=True)]


def _estimate(match: Match, state: Any) -> list[float]:
    game, seats = match.game, range(len(match.seats))
    staying = [seat not in match.resigned for seat in seats]
    if ranks := game.ranks(state):
        return win_shares(rank([(staying[seat], -ranks[seat]) for seat in seats]))
    estimator = part(game.id, "chances")
    odds = estimator(state) if estimator else [1.0 for _ in seats]
    odds = [max(own, 1e-12) * stays for own, stays in zip(odds, staying, strict=True)]
    total = fsum(odds)
    return [own / total for own in odds]
