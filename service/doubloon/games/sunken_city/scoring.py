"""The final count."""

from doubloon.games.protocol import Chance, Event
from doubloon.games.sunken_city.state import State
from doubloon.games.toolkit import rank


def score(state: State, chance: Chance) -> list[Event]:
    merits = [(len(adventurer.saved), sum(adventurer.saved)) for adventurer in state.adventurers]
    counts: list[Event] = [
        {"type": "treasures_counted", "seat": seat, "count": count, "value": value}
        for seat, (count, value) in enumerate(merits)
    ]
    return [*counts, {"type": "adventurers_ranked", "ranks": rank(merits)}]
