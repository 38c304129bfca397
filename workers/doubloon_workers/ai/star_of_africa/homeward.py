"""The exact odds of being home within each number of turns, by road, ship and plane."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter

from doubloon_workers.ai.star_of_africa.course import (
    HOMES,
    RICH,
    STANDS,
    Passage,
    Throws,
    departures,
)

HORIZON = 24
"""In turns. Even a broke traveller is all but sure to be home by then."""
# Stands this sure of getting home are left out of later sweeps, which halves the work.
SURE = 0.9995

Odds = tuple[float, ...]
"""By number of turns, from 0 to HORIZON."""


def home_within(stand: int, money: int, passage: Passage) -> Odds:
    """Each is the most that a traveller with that deadline can get, turning no tokens."""
    return _by_stand(min(money, RICH), passage)[stand]


def turns_home(money: int, passage: Passage) -> list[float]:
    """The expected turns, by stand. A shade too few, as no one route suits every deadline."""
    return _turns_home(min(money, RICH), passage)


@cache
def _turns_home(money: int, passage: Passage) -> list[float]:
    return [round(len(odds) - sum(odds), 6) for odds in _by_stand(money, passage)]


@cache
def _by_stand(money: int, passage: Passage) -> list[Odds]:
    return list(zip(*_by_turns(money, passage), strict=True))


@cache
def _by_turns(money: int, passage: Passage) -> list[list[float]]:
    table = [[float(stand in HOMES) for stand in range(len(STANDS))]]
    ways = {
        stand: [
            (_by_turns(money - price, passage) if price else table, _choices(throws))
            for _, price, throws in departures(stand, money, passage)
        ]
        for stand in range(len(STANDS))
    }
    for turns in range(HORIZON):
        layer = [1.0] * len(STANDS)
        ways = {stand: own for stand, own in ways.items() if table[turns][stand] < SURE}
        for stand, own in ways.items():
            most = 0.0
            for onward, choices in own:
                later, odds = onward[turns], 0.0
                for share, ends in choices:
                    odds += share * max(ends(later))
                if odds > most:
                    most = odds
            layer[stand] = most
        table.append(layer)
    return table


@cache
def _choices(throws: Throws) -> list[tuple[float, Callable[[list[float]], tuple[float, ...]]]]:
    # One end is named twice, as `itemgetter` gives no tuple for a single index.
    return [(share, itemgetter(ends[0], *ends)) for share, ends in throws]
