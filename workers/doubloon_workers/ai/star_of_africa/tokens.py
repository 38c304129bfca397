"""The face-down tokens as a traveller sees them: how far they are, and what they may hold."""

from collections.abc import Iterator

from doubloon.games.star_of_africa.components import (
    DIE_SIDES,
    GEM_VALUES,
    GOLD_COAST_FACTOR,
    TOKEN_ROLLS,
)
from doubloon.games.star_of_africa.state import State
from doubloon_workers.ai.star_of_africa.travel import (
    AT,
    CAPE_TOWN,
    GOLD_COAST,
    PRIZE,
    THOUSAND,
    sea_rules_in,
)
from doubloon_workers.ai.star_of_africa.trips import Trip, trips

TRY_ODDS = len(TOKEN_ROLLS) / DIE_SIDES
TURNS_TRYING = 1 / TRY_ODDS - 1
"""The turns that a token costs a broke player, after the turn of arrival."""


class Tokens:
    def __init__(self, state: State) -> None:
        self.sea_rules = sea_rules_in(state)
        self.places = {AT[place] for place in state.face_down}
        count = len(state.unturned) or 1
        self.robber_odds = state.unturned.count("robber") / count
        self.blank_odds = state.unturned.count("blank") / count
        self.visas = state.unturned.count("visa")
        self.gems = [
            (state.unturned.count(gem) / count, value // THOUSAND)
            for gem, value in GEM_VALUES.items()
            if gem in state.unturned
        ]
        self.gem_odds = sum(gem in GEM_VALUES for gem in state.unturned) / count
        self._prize = 0 if state.prize_paid else PRIZE
        self._nearest: dict[tuple[int, int], list[Trip]] = {}

    def prize_at(self, node: int) -> int:
        """Returns the money that arriving here pays."""
        return self._prize if node == CAPE_TOWN else 0

    def nearest(self, node: int, money: int) -> list[Trip]:
        """Returns the trips to the face-down tokens, cheapest first."""
        found = self._nearest.get((node, money))
        if found is None:
            found = [trip for trip in trips(node, money, self.sea_rules) if trip[0] in self.places]
            self._nearest[node, money] = found
        return found

    def money_outcomes(self, place: int, money: int) -> Iterator[tuple[float, int]]:
        """Yields each amount of money that turning a token can leave, after its odds."""
        yield 1 - self.gem_odds - self.robber_odds, money
        yield self.robber_odds, 0
        for odds, value in self.gems:
            yield odds, money + value * (GOLD_COAST_FACTOR if place == GOLD_COAST else 1)
