"""The rules of travel in numbers: where a traveller can stand, and what a turn can do from there.

Money is counted in thousands throughout the expert.
"""

from functools import cache
from typing import NamedTuple

from doubloon.games import Move
from doubloon.games.star_of_africa import board, components
from doubloon.games.star_of_africa.board import HAZARDS, NAMES, NEIGHBOURS, PLACES, PORTS
from doubloon.games.star_of_africa.components import DIE_SIDES, ESCAPE_ROLLS, SLOW_STEPS
from doubloon.games.star_of_africa.legality import may_work_in
from doubloon.games.star_of_africa.state import Player, State

THOUSAND = 1000
SEA_FARE = components.SEA_FARE // THOUSAND
AIR_FARE = components.AIR_FARE // THOUSAND
TOKEN_PRICE = components.TOKEN_PRICE // THOUSAND
PRIZE = components.CAPE_TOWN_PRIZE // THOUSAND
# Enough to fly home from anywhere, so the tables stop here.
RICH = 15


class Stand(NamedTuple):
    """A spot, with whatever else but money decides how a traveller can leave it."""

    spot: str
    slow: bool = False
    ticket: bool = False


STANDS = (
    *(Stand(spot) for spot in NAMES if spot in PLACES),
    *(Stand(spot) for spot in NAMES if spot not in PLACES),
    *(Stand(spot, slow=True) for spot in NEIGHBOURS["sea"] if spot not in PLACES),
    *(Stand(spot, ticket=True) for spot in NAMES if spot in PORTS),
)
"""A stand is known by its index here. The places come first."""

INDEX = {stand: index for index, stand in enumerate(STANDS)}
AT = {spot: INDEX[Stand(spot)] for spot in NAMES}
ALL_PLACES = range(len(PLACES))
HOMES = tuple(AT[home] for home in board.HOMES)
CAPE_TOWN = AT[board.CAPE_TOWN]
GOLD_COAST = AT[board.GOLD_COAST]
SLAVE_COAST = AT[board.SLAVE_COAST]

Throws = tuple[tuple[float, tuple[int, ...]], ...]
"""For each fall of the die, its odds and the stands that the traveller may then choose among."""


class Departure(NamedTuple):
    move: Move
    price: int
    throws: Throws


class Passage(NamedTuple):
    """How a broke traveller can go to sea."""

    free_sailing: bool
    workplaces: frozenset[str]


def passage_in(state: State) -> Passage:
    # The rule tells only islands from the mainland, so one mainland port stands for them all.
    workplaces = PORTS if may_work_in(state, board.CAPE_TOWN) else frozenset(board.ISLANDS)
    options = state.options
    return Passage(options.free_sailing, workplaces if options.work_passage else frozenset())


def stand_of(player: Player) -> int:
    return INDEX[Stand(player.spot, player.voyage == "slow" and at_sea(player.spot), player.ticket)]


def reached(player: Player, spot: str) -> int:
    """The stand of a player who ends the move in hand on `spot`."""
    return INDEX[Stand(spot, player.voyage == "slow" and at_sea(spot))]


def money_of(player: Player) -> int:
    return player.money // THOUSAND


def at_sea(spot: str) -> bool:
    return spot not in PLACES and spot in NEIGHBOURS["sea"]


@cache
def throws(spot: str, by: str, *, slow: bool = False) -> Throws:
    def ends(steps: int) -> tuple[int, ...]:
        spots = board.destinations(spot, by, steps)
        return tuple(INDEX[Stand(to, slow and to not in PLACES)] for to in spots)

    if spot in HAZARDS:
        held = (1 - len(ESCAPE_ROLLS) / DIE_SIDES, (INDEX[Stand(spot, slow)],))
        return (*((1 / DIE_SIDES, ends(roll)) for roll in ESCAPE_ROLLS), held)
    if slow:
        return ((1, ends(SLOW_STEPS)),)
    return tuple((1 / DIE_SIDES, ends(roll)) for roll in range(1, DIE_SIDES + 1))


def departures(stand: int, money: int, passage: Passage) -> tuple[Departure, ...]:
    """Every way to spend a turn but on a token."""
    return _departures(stand, min(money, AIR_FARE), passage)


@cache
def _departures(stand: int, money: int, passage: Passage) -> tuple[Departure, ...]:
    spot, slow, ticket = STANDS[stand]
    found = []
    if spot in NEIGHBOURS["land"]:
        found.append(Departure({"type": "travel", "by": "land"}, 0, throws(spot, "land")))
    sail = {"type": "travel", "by": "sea"}
    if at_sea(spot) or ticket:
        found.append(Departure(sail, 0, throws(spot, "sea", slow=slow)))
    elif spot in PORTS and (money or passage.free_sailing):
        found.append(Departure(sail, min(money, SEA_FARE), throws(spot, "sea", slow=not money)))
    if money >= AIR_FARE:
        for to in NEIGHBOURS["air"].get(spot, ()):
            found.append(Departure({"type": "fly", "to": to}, AIR_FARE, ((1, (AT[to],)),)))
    if spot in passage.workplaces and not (money or ticket):
        found.append(Departure({"type": "work"}, 0, ((1, (INDEX[Stand(spot, ticket=True)],)),)))
    return tuple(found)
