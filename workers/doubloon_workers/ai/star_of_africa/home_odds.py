"""The exact odds of being home within each number of turns, by road, ship and plane."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter

from doubloon_workers.ai.star_of_africa.travel import (
    HOMES,
    MAX_MONEY,
    NODES,
    Rolls,
    SeaRules,
    departures,
)

HORIZON = 24
"""The most turns considered. Even a broke traveller is almost sure to be home by then."""
# Nodes that are this sure of getting home are left out of later passes, which halves the work.
SURE = 0.9995

Odds = tuple[float, ...]
"""A probability for each number of turns, from 0 to HORIZON."""


def home_within(node: int, money: int, sea_rules: SeaRules) -> Odds:
    """Returns the best odds of being home by each deadline, without turning any tokens."""
    return _by_node(min(money, MAX_MONEY), sea_rules)[node]


def turns_home(money: int, sea_rules: SeaRules) -> list[float]:
    """Returns the expected turns by node: slightly too few, as no route suits every deadline."""
    return _turns_home(min(money, MAX_MONEY), sea_rules)


@cache
def _turns_home(money: int, sea_rules: SeaRules) -> list[float]:
    return [round(len(odds) - sum(odds), 6) for odds in _by_node(money, sea_rules)]


@cache
def _by_node(money: int, sea_rules: SeaRules) -> list[Odds]:
    return list(zip(*_by_turns(money, sea_rules), strict=True))


@cache
def _by_turns(money: int, sea_rules: SeaRules) -> list[list[float]]:
    table = [[float(node in HOMES) for node in range(len(NODES))]]
    ways = {
        node: [
            (_by_turns(money - price, sea_rules) if price else table, _choices(rolls))
            for _, price, rolls in departures(node, money, sea_rules)
        ]
        for node in range(len(NODES))
    }
    for turns in range(HORIZON):
        layer = [1.0] * len(NODES)
        ways = {node: own for node, own in ways.items() if table[turns][node] < SURE}
        for node, own in ways.items():
            most = 0.0
            for onward, choices in own:
                later, odds = onward[turns], 0.0
                for share, ends in choices:
                    odds += share * max(ends(later))
                if odds > most:
                    most = odds
            layer[node] = most
        table.append(layer)
    return table


@cache
def _choices(rolls: Rolls) -> list[tuple[float, Callable[[list[float]], tuple[float, ...]]]]:
    # The first index is repeated, because `itemgetter` returns no tuple for a single index.
    return [(share, itemgetter(ends[0], *ends)) for share, ends in rolls]
