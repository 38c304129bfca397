"""Estimates the turns that each seat has left, and whether they are enough to get home."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from doubloon.games.sunken_city.state import CARDS, CLOSING_PILE, TOKEN_STEPS
from doubloon_workers.ai.sunken_city.position import Walker

STREETS_A_TURN = 1.4
# The share of sunk streets that rise again before the end. Only those sunk before the closing pile
# is reached can.
RISING_AGAIN = 0.6
# The range of the number of streets that one turn draws.
DRAW_RANGE = 4.5
# The odds of getting home in a turn whose best card does so with no step or raise to spare.
JUST_ENOUGH = 0.75


class TurnsLeft(NamedTuple):
    turns: float
    """The expected number of turns after the present one."""
    at_least: tuple[float, ...]
    """The odds of at least 0, 1, 2 and 3 more turns."""


@lru_cache(maxsize=1024)
def turns_left(piles: tuple[int, ...], mover: int, seats: int) -> tuple[TurnsLeft, ...]:
    """Returns each seat's turns left, once the mover has made all the remaining raises."""
    early = sum(piles[: CLOSING_PILE - 1])
    streets = early + piles[CLOSING_PILE - 1] + RISING_AGAIN * max(0, early - 2)
    # A round is played if the streets outlast the turns before it.
    rounds = [_outlasts(streets, seats - 1 - mover)]
    while rounds[-1]:
        rounds.append(_outlasts(streets, seats - 1 - mover + seats * len(rounds)))
    found = []
    for seat in range(seats):
        odds = [1.0, *rounds] if seat > mover else rounds
        found.append(TurnsLeft(round(sum(odds), 6), (1.0, *odds, 0.0, 0.0)[:4]))
    return tuple(found)


def _outlasts(streets: float, turns: int) -> float:
    if not (streets and turns):
        return float(streets > 0)
    spare = streets - 0.5 - STREETS_A_TURN * turns
    return min(1.0, max(0.0, 0.5 + spare / (DRAW_RANGE * sqrt(turns))))


def home_in_time(walker: Walker, steps: int, gaps: int, time_left: TurnsLeft) -> float:
    """The odds of enough turns for a way home of `steps`, with `gaps` streets to raise."""
    steps -= TOKEN_STEPS * walker.tokens
    cards = [CARDS[card] for card in walker.hand]
    _, one, two, three = time_left.at_least
    later = two if steps + gaps <= 10 else three
    able = [card for card in cards if card.steps >= steps and card.raises >= gaps]
    if not able:
        return later
    if any(card.steps > steps and card.raises > gaps for card in able):
        return one
    return later + JUST_ENOUGH * (one - later)
