"""The rules of travel as a graph: where a traveller can be, and where one turn can lead.

The expert counts all money in thousands.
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
MAX_MONEY = 15


class Node(NamedTuple):
    """A spot, with everything except money that decides how a traveller can leave it."""

    spot: str
    slow: bool = False
    ticket: bool = False


NODES = (
    *(Node(spot) for spot in NAMES if spot in PLACES),
    *(Node(spot) for spot in NAMES if spot not in PLACES),
    *(Node(spot, slow=True) for spot in NEIGHBOURS["sea"] if spot not in PLACES),
    *(Node(spot, ticket=True) for spot in NAMES if spot in PORTS),
)
"""All nodes, places first. Other code refers to a node by its index here."""

INDEX = {node: index for index, node in enumerate(NODES)}
AT = {spot: INDEX[Node(spot)] for spot in NAMES}
ALL_PLACES = range(len(PLACES))
HOMES = tuple(AT[home] for home in board.HOMES)
CAPE_TOWN = AT[board.CAPE_TOWN]
GOLD_COAST = AT[board.GOLD_COAST]
SLAVE_COAST = AT[board.SLAVE_COAST]

Rolls = tuple[tuple[float, tuple[int, ...]], ...]
"""For each result of the die, its odds and the nodes that the traveller may then choose among."""


class Departure(NamedTuple):
    move: Move
    price: int
    rolls: Rolls


class SeaRules(NamedTuple):
    """How a broke traveller can go to sea."""

    free_sailing: bool
    workplaces: frozenset[str]


def sea_rules_in(state: State) -> SeaRules:
    # The rule only distinguishes islands from the mainland, so one mainland port represents all.
    workplaces = PORTS if may_work_in(state, board.CAPE_TOWN) else frozenset(board.ISLANDS)
    options = state.options
    return SeaRules(options.free_sailing, workplaces if options.work_passage else frozenset())


def node_of(player: Player) -> int:
    return INDEX[Node(player.spot, player.voyage == "slow" and at_sea(player.spot), player.ticket)]


def reached(player: Player, spot: str) -> int:
    """Returns the node of a player who ends the current move on `spot`."""
    return INDEX[Node(spot, player.voyage == "slow" and at_sea(spot))]


def money_of(player: Player) -> int:
    return player.money // THOUSAND


def at_sea(spot: str) -> bool:
    return spot not in PLACES and spot in NEIGHBOURS["sea"]


@cache
def rolls(spot: str, by: str, *, slow: bool = False) -> Rolls:
    def ends(steps: int) -> tuple[int, ...]:
        spots = board.destinations(spot, by, steps)
        return tuple(INDEX[Node(to, slow and to not in PLACES)] for to in spots)

    if spot in HAZARDS:
        held = (1 - len(ESCAPE_ROLLS) / DIE_SIDES, (INDEX[Node(spot, slow)],))
        return (*((1 / DIE_SIDES, ends(roll)) for roll in ESCAPE_ROLLS), held)
    if slow:
        return ((1, ends(SLOW_STEPS)),)
    return tuple((1 / DIE_SIDES, ends(roll)) for roll in range(1, DIE_SIDES + 1))


def departures(node: int, money: int, sea_rules: SeaRules) -> tuple[Departure, ...]:
    """Returns every way to spend a turn, except on a token."""
    return _departures(node, min(money, AIR_FARE), sea_rules)


@cache
def _departures(node: int, money: int, sea_rules: SeaRules) -> tuple[Departure, ...]:
    spot, slow, ticket = NODES[node]
    found = []
    if spot in NEIGHBOURS["land"]:
        found.append(Departure({"type": "travel", "by": "land"}, 0, rolls(spot, "land")))
    sail = {"type": "travel", "by": "sea"}
    if at_sea(spot) or ticket:
        found.append(Departure(sail, 0, rolls(spot, "sea", slow=slow)))
    elif spot in PORTS and (money or sea_rules.free_sailing):
        found.append(Departure(sail, min(money, SEA_FARE), rolls(spot, "sea", slow=not money)))
    if money >= AIR_FARE:
        for to in NEIGHBOURS["air"].get(spot, ()):
            found.append(Departure({"type": "fly", "to": to}, AIR_FARE, ((1, (AT[to],)),)))
    if spot in sea_rules.workplaces and not (money or ticket):
        found.append(Departure({"type": "work"}, 0, ((1, (INDEX[Node(spot, ticket=True)],)),)))
    return tuple(found)
