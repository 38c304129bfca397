"""The casual player: goes for the nearest token, and later takes the quickest way home."""

from collections.abc import Collection, Iterator
from functools import cache
from heapq import heapify, heappop, heappush
from math import ceil
from random import Random
from typing import NamedTuple

from doubloon.games import Move
from doubloon.games.star_of_africa.board import CAPE_TOWN, HAZARDS, HOMES, NEIGHBOURS, PLACES, Path
from doubloon.games.star_of_africa.components import AIR_FARE, SEA_FARE, SLOW_STEPS
from doubloon.games.star_of_africa.legality import may_work_in
from doubloon.games.star_of_africa.rules import wins_at_home
from doubloon.games.star_of_africa.state import Player, State

AVERAGE_ROLL = 3.5
# A walker wastes some pips by stopping on places.
WALKING_PACE = 3.0
# A boat wastes about half of its last roll, since it must stop in port.
TURNS_TO_DOCK = 0.5
# An escape takes three turns on average, and the last of them moves a little.
TURNS_TRAPPED = 2.5
# How many turns 1000 of money is worth while searching (it buys tokens), and while racing.
SEARCHING_FARE_WEIGHT = 0.35
RACING_FARE_WEIGHT = 0.01


class Leg(NamedTuple):
    """A trip to the next place."""

    place: str
    turns: float
    price: int = 0


def casual(state: State, moves: list[Move], rng: Random) -> Move:
    assert state.turn is not None
    me = state.players[state.turn]
    if state.phase == "setup":
        return rng.choice(moves)
    if robberies := [move for move in moves if move["type"] == "rob"]:
        return max(
            robberies, key=lambda m: (m["take"] == "diamond", state.players[m["seat"]].money)
        )

    searching = is_searching(state, me)
    if searching and {"type": "try_token"} in moves:
        return {"type": "buy_token" if me.money else "try_token"}
    if state.phase == "arrival":
        # A robber token could take the fare home, so only a broke racer has nothing to lose.
        return {"type": "end_turn" if me.money else "try_token"}

    goals = state.face_down if searching else _goals(state, me)
    fare_weight = SEARCHING_FARE_WEIGHT if searching else RACING_FARE_WEIGHT
    # Shuffled, so that players who start together do not all pick the same of two equal ways.
    moves = rng.sample(moves, len(moves))
    return _ambush(state, me, moves) or quickest(state, me, moves, goals, fare_weight) or moves[0]


def _holder(state: State) -> Player | None:
    return next((player for player in state.players if player.diamond), None)


def is_searching(state: State, me: Player) -> bool:
    """Whether turning tokens is the best that is left to do."""
    holder = _holder(state)
    if holder is None:
        return True
    if not state.options.robbing:
        # Even with no visa left to find, gems may raise the rank.
        return not wins_at_home(state, me) and bool(state.face_down)
    return not me.visa and not holder.visa and "visa" in state.unturned


def _goals(state: State, me: Player) -> Collection[str]:
    """Returns the places to head for when not searching."""
    holder = _holder(state)
    assert holder is not None
    if not state.options.robbing or wins_at_home(state, me):
        return HOMES
    if not me.visa and not holder.visa:
        return [CAPE_TOWN]
    if holder.spot in PLACES:
        return [holder.spot]
    return [path[-1] for path in _ways(holder.spot, "sea" if holder.voyage else "land")]


def _ambush(state: State, me: Player, moves: list[Move]) -> Move | None:
    """Returns a move that ends on the diamond's holder, if the diamond can be stolen."""
    holder = _holder(state)
    if holder is None or me.diamond or not state.options.robbing:
        return None
    return next((move for move in moves if move.get("to") == holder.spot), None)


def quickest(
    state: State, me: Player, moves: list[Move], goals: Collection[str], fare_weight: float
) -> Move | None:
    """Returns the first move of the cheapest affordable way to a goal, by Dijkstra's algorithm."""

    def cost(leg: Leg) -> float:
        return leg.turns + fare_weight * leg.price / 1000

    journeys = [
        (cost(leg), index, leg.place, me.money - leg.price)
        for index, move in enumerate(moves)
        for leg in _first_legs(me, move)
    ]
    heapify(journeys)
    richest: dict[str, int] = {}
    while journeys:
        so_far, index, place, money = heappop(journeys)
        if place in goals:
            return moves[index]
        # A later arrival is worth following only if it has more money for fares.
        if money > richest.get(place, -1):
            richest[place] = money
            for leg in _legs(state, place, money):
                heappush(journeys, (so_far + cost(leg), index, leg.place, money - leg.price))
    return None


def _first_legs(me: Player, move: Move) -> list[Leg]:
    match move["type"]:
        case "fly":
            return [Leg(move["to"], 1, AIR_FARE)]
        case "work":
            return _voyages(me.spot, delay=1)
        case "travel" if move["by"] == "land":
            return _walks(me.spot)
        case "travel" if me.ticket:
            return _voyages(me.spot)
        case "travel":
            return _voyages(me.spot, price=min(me.money, SEA_FARE), slow=not me.money)
        case "go" if move["to"] in PLACES:
            return [Leg(move["to"], 0)]
        case "go":
            delay = TURNS_TRAPPED if move["to"] in HAZARDS else 0
            if me.voyage:
                return _voyages(move["to"], delay=delay, slow=me.voyage == "slow")
            return _walks(move["to"], delay=delay)
    return []


def _legs(state: State, place: str, money: int) -> Iterator[Leg]:
    yield from _walks(place)
    if money >= AIR_FARE:
        yield from (Leg(to, 1, AIR_FARE) for to in NEIGHBOURS["air"].get(place, ()))
    if money:
        yield from _voyages(place, price=SEA_FARE)
        return
    if state.options.free_sailing:
        yield from _voyages(place, slow=True)
    if may_work_in(state, place):
        yield from _voyages(place, delay=1)


def _walks(spot: str, *, delay: float = 0) -> list[Leg]:
    return [Leg(path[-1], delay + len(path) / WALKING_PACE) for path in _ways(spot, "land")]


def _voyages(spot: str, *, delay: float = 0, price: int = 0, slow: bool = False) -> list[Leg]:
    return [Leg(path[-1], delay + _turns_at_sea(path, slow), price) for path in _ways(spot, "sea")]


def _turns_at_sea(path: Path, slow: bool) -> float:
    if not slow:
        return len(path) / AVERAGE_ROLL + TURNS_TO_DOCK
    # A slow boat cannot avoid hazards. Counting them from afar keeps it from stalling before one.
    stops = path[SLOW_STEPS - 1 :: SLOW_STEPS]
    return ceil(len(path) / SLOW_STEPS) + TURNS_TRAPPED * sum(stop in HAZARDS for stop in stops)


@cache
def _ways(origin: str, by: str) -> tuple[Path, ...]:
    """Returns the shortest path to the first place in each direction."""
    paths: dict[str, Path] = {origin: ()}
    queue = [origin]
    for here in queue:
        for spot in NEIGHBOURS[by].get(here, ()):
            if spot not in paths:
                paths[spot] = (*paths[here], spot)
                if spot not in PLACES:
                    queue.append(spot)
    return tuple(path for spot, path in paths.items() if path and spot in PLACES)
