"""Counts the saved treasures and ranks the adventurers."""

from doubloon.games.protocol import Chance, Event
from doubloon.games.sunken_city.state import State
from doubloon.games.toolkit import rank


def score(state: State, chance: Chance) -> list[Event]:
    ranking_keys = [
        (len(adventurer.saved), sum(adventurer.saved)) for adventurer in state.adventurers
    ]
    counts: list[Event] = [
        {"type": "treasures_counted", "seat": seat, "count": count, "value": value}
        for seat, (count, value) in enumerate(ranking_keys)
    ]
    return [*counts, {"type": "adventurers_ranked", "ranks": rank(ranking_keys)}]
