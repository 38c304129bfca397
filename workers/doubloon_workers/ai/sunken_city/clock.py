"""How many more turns each seat will have, judged by the piles of streets."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from doubloon.games.sunken_city.state import CLOSING_PILE

STREETS_A_TURN = 1.4
# A sunk street rises again before the end only while an earlier pile than the closing one is drawn.
RISING_AGAIN = 0.6
# The range of the streets that one turn may draw.
DRAW_RANGE = 4.5


class Clock(NamedTuple):
    turns: float
    """Expected, after the present one."""
    at_least: tuple[float, ...]
    """The odds of that many, from 0 to 3."""


@lru_cache(maxsize=1024)
def clocks(piles: tuple[int, ...], mover: int, seats: int) -> tuple[Clock, ...]:
    """By seat, once the mover has raised all that is owed."""
    early = sum(piles[: CLOSING_PILE - 1])
    streets = early + piles[CLOSING_PILE - 1] + RISING_AGAIN * max(0, early - 2)
    # A round is played if the streets outlast the turns before it.
    rounds = [_outlasts(streets, seats - 1 - mover)]
    while rounds[-1]:
        rounds.append(_outlasts(streets, seats - 1 - mover + seats * len(rounds)))
    found = []
    for seat in range(seats):
        odds = [1.0, *rounds] if seat > mover else rounds
        found.append(Clock(round(sum(odds), 6), (1.0, *odds, 0.0, 0.0)[:4]))
    return tuple(found)


def _outlasts(streets: float, turns: int) -> float:
    if not (streets and turns):
        return float(streets > 0)
    spare = streets - 0.5 - STREETS_A_TURN * turns
    return min(1.0, max(0.0, 0.5 + spare / (DRAW_RANGE * sqrt(turns))))
