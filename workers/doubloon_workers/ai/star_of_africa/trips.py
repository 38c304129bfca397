"""The best way from a node to each place for the money in hand, in expected turns."""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from doubloon.games.star_of_africa.board import NEIGHBOURS, PLACES
from doubloon_workers.ai.star_of_africa.travel import (
    ALL_PLACES,
    AT,
    INDEX,
    MAX_MONEY,
    NODES,
    Node,
    Rolls,
    SeaRules,
    departures,
    rolls,
)

# The turns that a traveller would spend to save their last 1000, and the factor for each further
# 1000.
FARE_WEIGHT = 0.8
FARE_WEIGHT_DECAY = 0.85
# Value iteration stops once a pass over the map changes no estimate by more than this.
TOLERANCE = 0.005
# More turns than any walk or voyage takes.
FAR = 50.0

_SAVINGS = [
    FARE_WEIGHT * (1 - FARE_WEIGHT_DECAY**money) / (1 - FARE_WEIGHT_DECAY)
    for money in range(MAX_MONEY + 1)
]


class Trip(NamedTuple):
    place: int
    turns: float
    price: int


def trips(node: int, money: int, sea_rules: SeaRules) -> tuple[Trip, ...]:
    """Returns trips, cheapest first, counting fares as time. Staying for a token takes a turn."""
    return _trips(node, min(money, MAX_MONEY), sea_rules)


@cache
def _trips(node: int, money: int, sea_rules: SeaRules) -> tuple[Trip, ...]:
    """Dijkstra's algorithm, in which a leg is a flight, a voyage or a whole walk."""
    here = AT[NODES[node].spot]
    found = {here: Trip(here, 1, 0)} if here in ALL_PLACES else {}
    cheapest = [inf] * len(ALL_PLACES)
    queue = [(0.0, node, 0.0, money)]
    while queue:
        cost, origin, turns, left = heappop(queue)
        if turns:
            if origin in found:
                continue
            found[origin] = Trip(origin, turns, money - left)
        for place, more, price, leg_cost in _legs(origin, left, sea_rules):
            if cost + leg_cost < cheapest[place]:
                cheapest[place] = total = round(cost + leg_cost, 6)
                heappush(queue, (total, place, turns + more, left - price))
    return tuple(found.values())


@cache
def _legs(node: int, money: int, sea_rules: SeaRules) -> list[tuple[int, float, int, float]]:
    """Returns each leg's place, turns and price, and its combined cost in turns."""
    return [
        (place, turns, price, turns + _SAVINGS[money] - _SAVINGS[money - price])
        for place, turns, price in _ways_on(node, money, sea_rules)
    ]


def _ways_on(node: int, money: int, sea_rules: SeaRules) -> Iterator[Trip]:
    spot, slow, ticket = NODES[node]
    for move, price, _ in departures(node, money, sea_rules):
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
        if turns := turns_to(NODES[place].spot, by, slow).get(spot):
            yield Trip(place, delay + turns, price)


@cache
def turns_to(place: str, by: str, slow: bool) -> dict[str, float]:
    """The expected turns of one walk or voyage to a place, from each spot where one can begin."""
    spots = _approaches(place, by)
    ways = [(spot, INDEX[Node(spot, slow and spot not in PLACES)]) for spot in spots]
    turns = [FAR] * len(NODES)
    turns[AT[place]] = 0
    change = FAR
    while change > TOLERANCE:
        change = 0
        for spot, node in ways:
            expected = _expected(node, rolls(spot, by, slow=slow), turns)
            change = max(change, turns[node] - expected)
            turns[node] = expected
    return {spot: round(turns[node], 4) for spot, node in ways}


def _expected(node: int, results: Rolls, turns: list[float]) -> float:
    total, moving = 1.0, 1.0
    for share, ends in results:
        if ends == (node,):
            moving -= share
        else:
            total += share * min(map(turns.__getitem__, ends))
    return total / moving


def _approaches(place: str, by: str) -> list[str]:
    """Returns the spots that lead to a place, nearest first. A boat cannot pass another place."""
    queue, seen = [place], {place}
    for here in queue:
        if by == "land" or here == place or here not in PLACES:
            new = [spot for spot in NEIGHBOURS[by].get(here, ()) if spot not in seen]
            seen.update(new)
            queue += new
    return queue[1:]
