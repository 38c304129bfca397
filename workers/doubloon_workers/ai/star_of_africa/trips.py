"""The best way from a stand to each place for the money in hand, in expected turns."""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from doubloon.games.star_of_africa.board import NEIGHBOURS, PLACES
from doubloon_workers.ai.star_of_africa.course import (
    ALL_PLACES,
    AT,
    INDEX,
    RICH,
    STANDS,
    Passage,
    Stand,
    Throws,
    departures,
    throws,
)

# The turns that a traveller would spend to save their last 1000. Each further one counts for less.
THRIFT = 0.8
THRIFT_FADES = 0.85
# The turns to a place count as known once a sweep over the map moves none by more than this.
SETTLED = 0.005
# More turns than any walk or voyage takes.
FAR = 50.0

_SAVINGS = [THRIFT * (1 - THRIFT_FADES**money) / (1 - THRIFT_FADES) for money in range(RICH + 1)]


class Trip(NamedTuple):
    place: int
    turns: float
    price: int


def trips(stand: int, money: int, passage: Passage) -> tuple[Trip, ...]:
    """Cheapest first, counting fares as lost time. Staying put for a token takes a turn."""
    return _trips(stand, min(money, RICH), passage)


@cache
def _trips(stand: int, money: int, passage: Passage) -> tuple[Trip, ...]:
    """Dijkstra's algorithm, in which a leg is a flight, a voyage or a whole walk."""
    here = AT[STANDS[stand].spot]
    found = {here: Trip(here, 1, 0)} if here in ALL_PLACES else {}
    cheapest = [inf] * len(ALL_PLACES)
    queue = [(0.0, stand, 0.0, money)]
    while queue:
        cost, origin, turns, left = heappop(queue)
        if turns:
            if origin in found:
                continue
            found[origin] = Trip(origin, turns, money - left)
        for place, more, price, dearer in _legs(origin, left, passage):
            if cost + dearer < cheapest[place]:
                cheapest[place] = total = round(cost + dearer, 6)
                heappush(queue, (total, place, turns + more, left - price))
    return tuple(found.values())


@cache
def _legs(stand: int, money: int, passage: Passage) -> list[tuple[int, float, int, float]]:
    """Each leg's place, turns and price, and the last two together in turns."""
    return [
        (place, turns, price, turns + _SAVINGS[money] - _SAVINGS[money - price])
        for place, turns, price in _ways_on(stand, money, passage)
    ]


def _ways_on(stand: int, money: int, passage: Passage) -> Iterator[Trip]:
    spot, slow, ticket = STANDS[stand]
    for move, price, _ in departures(stand, money, passage):
        if move["type"] == "fly":
            yield Trip(AT[move["to"]], 1, price)
        elif move["type"] == "work":
            yield from _journeys(spot, "sea", delay=1)
        elif move["by"] == "land":
            yield from _journeys(spot, "land")
        else:
            free = spot in PLACES and not (price or ticket)
            yield from _journeys(spot, "sea", slow=slow or free, price=price)


def _journeys(
    spot: str, by: str, *, slow: bool = False, price: int = 0, delay: int = 0
) -> Iterator[Trip]:
    for place in ALL_PLACES:
        if turns := turns_to(STANDS[place].spot, by, slow).get(spot):
            yield Trip(place, delay + turns, price)


@cache
def turns_to(place: str, by: str, slow: bool) -> dict[str, float]:
    """The expected turns of one walk or voyage to a place, from each spot where one can begin."""
    spots = _approaches(place, by)
    ways = [(spot, INDEX[Stand(spot, slow and spot not in PLACES)]) for spot in spots]
    turns = [FAR] * len(STANDS)
    turns[AT[place]] = 0
    change = FAR
    while change > SETTLED:
        change = 0
        for spot, stand in ways:
            expected = _expected(stand, throws(spot, by, slow=slow), turns)
            change = max(change, turns[stand] - expected)
            turns[stand] = expected
    return {spot: round(turns[stand], 4) for spot, stand in ways}


def _expected(stand: int, falls: Throws, turns: list[float]) -> float:
    total, moving = 1.0, 1.0
    for share, ends in falls:
        if ends == (stand,):
            moving -= share
        else:
            total += share * min(map(turns.__getitem__, ends))
    return total / moving


def _approaches(place: str, by: str) -> list[str]:
    """Nearest first. A boat cannot pass another place."""
    queue, seen = [place], {place}
    for here in queue:
        if by == "land" or here == place or here not in PLACES:
            new = [spot for spot in NEIGHBOURS[by].get(here, ()) if spot not in seen]
            seen.update(new)
            queue += new
    return queue[1:]
