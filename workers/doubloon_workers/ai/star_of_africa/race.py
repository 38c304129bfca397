"""Plans for after the diamond is found: the race home, and the hunt for a visa to join it."""

from itertools import pairwise
from operator import mul

from doubloon.games.star_of_africa.rules import wins_at_home
from doubloon.games.star_of_africa.state import State
from doubloon_workers.ai.star_of_africa.home_odds import HORIZON, home_within
from doubloon_workers.ai.star_of_africa.planner import Planner
from doubloon_workers.ai.star_of_africa.tokens import TRY_ODDS
from doubloon_workers.ai.star_of_africa.travel import (
    SLAVE_COAST,
    TOKEN_PRICE,
    money_of,
    node_of,
)

# The odds, each turn, that the race is not decided in a way that the tables do not foresee.
UNEVENTFUL = 0.95
# The odds that a racing rival is delayed, which keep the expert trying in a hopeless race.
DELAY_ODDS = 0.01
TYPICAL_GEM = 4
HUNT_STOPS = (5, 3, 2)
"""How many of the nearest tokens are tried as each stop of a hunt."""


class RacePlanner(Planner):
    """Values a position by the chance of getting home before any rival."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        still_open = [UNEVENTFUL**turns for turns in range(HORIZON + 1)]
        for rival in self.rivals:
            if wins_at_home(state, rival):
                home = home_within(node_of(rival), money_of(rival), self.tokens.sea_rules)
                for turns in range(rival.misses_turn, HORIZON + 1):
                    still_open[turns] *= 1 - (1 - DELAY_ODDS) * home[turns - rival.misses_turn]
        # The round limit gives the match to the diamond's holder.
        if not self.me.diamond:
            del still_open[state.options.max_rounds - state.round + 1 :]
        # For each number of turns, the odds that the race ends after exactly that many.
        self._deadlines = [now - later for now, later in pairwise([*still_open, 0])]

    def stay_value(self, node: int, money: int) -> float:
        return self.in_time(node, money, 0)

    def reveal_value(self, place: int, money: int) -> float:
        money_outcomes = self.tokens.money_outcomes(place, money)
        worth = sum(odds * self.in_time(place, after, 0) for odds, after in money_outcomes)
        if place == SLAVE_COAST:
            delay = self.in_time(place, money, 0) - self.in_time(place, money, 1)
            worth -= self.tokens.blank_odds * delay
        return worth

    def in_time(self, node: int, money: int, elapsed: int) -> float:
        """Returns the winning chance of a racer who sets off after `elapsed` turns."""
        home = home_within(node, money, self.tokens.sea_rules)
        odds: float = sum(map(mul, home, self._deadlines[elapsed:]))
        return odds


class VisaPlanner(RacePlanner):
    """Values a position by the chance of finding a visa and still getting home first."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._finds: dict[tuple[int, int, int, tuple[int, ...]], float] = {}
        self._races: dict[tuple[int, int, int], float] = {}

    def stay_value(self, node: int, money: int) -> float:
        return self._onward(node, money, 0, ())

    def reveal_value(self, place: int, money: int) -> float:
        return self._find(place, money, 0, ())

    def _onward(self, node: int, money: int, elapsed: int, visited: tuple[int, ...]) -> float:
        ways = [trip for trip in self.tokens.nearest(node, money) if trip.place not in visited]
        worth = 0.0
        for place, turns, price in ways[: HUNT_STOPS[len(visited)]]:
            left = money - price + self.tokens.prize_at(place)
            whole, part = divmod(turns, 1)
            own = (1 - part) * self._reaching(place, left, elapsed + int(whole), visited)
            if part:
                own += part * self._reaching(place, left, elapsed + int(whole) + 1, visited)
            worth = max(worth, own)
        return worth

    def _reaching(self, place: int, money: int, elapsed: int, visited: tuple[int, ...]) -> float:
        trying = TRY_ODDS * self._find(place, money, elapsed, visited)
        if not money:
            return trying + (1 - TRY_ODDS) * TRY_ODDS * self._find(place, 0, elapsed + 1, visited)
        return max(trying, self._find(place, money - TOKEN_PRICE, elapsed, visited))

    def _find(self, place: int, money: int, elapsed: int, visited: tuple[int, ...]) -> float:
        """Values turning a token, given that those `visited` held no visa."""
        key = place, money, elapsed, visited
        worth = self._finds.get(key)
        if worth is None:
            tokens = self.tokens
            visa_odds = min(1, tokens.visas / (len(tokens.places) - len(visited)))
            race = self._races.get(key[:3])
            if race is None:
                race = self._races[key[:3]] = self.in_time(place, money, elapsed)
            worth = visa_odds * race
            # Later stops matter only while there is time to spare.
            if len(visited) + 1 < len(HUNT_STOPS) and round(race, 6) > 2 * DELAY_ODDS * len(
                visited
            ):
                visited = (*visited, place)
                same = self._onward(place, money, elapsed, visited)
                worth += (1 - visa_odds) * same
                if len(visited) == 1:
                    richer = self._onward(place, money + TYPICAL_GEM, elapsed, visited)
                    worth += tokens.gem_odds * (richer - same)
            self._finds[key] = worth
        return worth
