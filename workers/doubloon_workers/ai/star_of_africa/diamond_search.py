"""Plans the search for the diamond.

The diamond is equally likely to be under any token, and goes to whoever turns that one. The search
is therefore a contest to turn the most tokens, and a plan is a tour of the next few.
"""

from math import exp, exp2, log1p
from statistics import fmean

from doubloon.games.star_of_africa.state import State
from doubloon_workers.ai.star_of_africa.home_odds import HORIZON, turns_home
from doubloon_workers.ai.star_of_africa.planner import Planner
from doubloon_workers.ai.star_of_africa.rivals import claims, turns_by_visa
from doubloon_workers.ai.star_of_africa.style import Style
from doubloon_workers.ai.star_of_africa.tokens import TURNS_TRYING
from doubloon_workers.ai.star_of_africa.travel import (
    ALL_PLACES,
    SLAVE_COAST,
    TOKEN_PRICE,
    money_of,
    node_of,
)

FIRST_STOPS = 4
"""How many of the nearest tokens are tried as a tour's first stop."""
LATER_STOPS = (3, 2, 2)
"""How many are tried for each later stop."""
STOPS_KEPT = max(FIRST_STOPS, len(LATER_STOPS) + max(LATER_STOPS))
# The value that a traveller gains in an average turn, used for everything after a tour's end.
VALUE_PER_TURN = 0.3
# With this many tokens left for each seat, money has half of its full value.
FEW_TOKENS = 5
# The extra value of the last 1000, which also pays for a voyage at full speed.
LAST_THOUSAND_VALUE = 0.2
# A lead of this many turns makes a race home about three times as likely won as lost.
CLEAR_LEAD = 1.7
# How many tokens a visa hunter can turn before the diamond is home, and the turns to the first.
HUNTED_TOKENS = 2
TURNS_TO_TOKEN = 1.5

Stop = tuple[int, float, float, float, float, int]
"""A tour's stop: (place, turns to it, discount factor, fares' value, token's value, money left)."""


class SearchPlanner(Planner):
    def __init__(self, state: State, style: Style) -> None:
        super().__init__(state)
        self._style = style
        self._discount = 1 / (1 + style.discount_rate)
        self._terminal_value = VALUE_PER_TURN / style.discount_rate
        self._denial = style.denial / len(self.rivals)
        tokens_each = len(state.face_down) / len(state.players)
        self._max_money_value = style.money_value * tokens_each / (tokens_each + FEW_TOKENS)
        placed = [rival for rival in self.rivals if rival.spot]
        self._claims = claims(self.tokens, placed)
        self._visa_odds = min(1, HUNTED_TOKENS * self.tokens.visas / len(state.face_down))
        self._rival_by_visa = min(
            (turns_by_visa(self.tokens, it) for it in placed), default=HORIZON
        )
        self._rival_home = fmean(
            [turns_home(money_of(it), self.tokens.sea_rules)[node_of(it)] for it in placed] or [0]
        )
        self._soonest = [0.0] * len(ALL_PLACES)
        if self.me.spot:
            for place, turns, _ in self.tokens.nearest(node_of(self.me), money_of(self.me)):
                self._soonest[place] = turns - (state.phase != "arrival")
        self._finds: dict[tuple[int, int], tuple[float, int]] = {}
        self._stops: dict[tuple[int, int], list[Stop]] = {}
        self._tours: dict[tuple[int, int], float] = {}

    def stay_value(self, node: int, money: int) -> float:
        worth = 0.0
        for place, turns, discount, fare, gain, left in self._next_stops(node, money)[:FIRST_STOPS]:
            onward = gain * self._share(place, turns) + self._tour_from(place, left)
            worth = max(worth, discount * onward - fare)
        return self._money_value(money) + worth

    def reveal_value(self, place: int, money: int) -> float:
        gain, left = self._find(place, money)
        denial = self._denial * self._claims[place][0]
        return self._money_value(money) + gain + denial + self._tour_from(place, left)

    def _money_value(self, money: int) -> float:
        share = 1 - exp2(-money / self._style.half_value_money)
        return money and LAST_THOUSAND_VALUE + self._max_money_value * share

    def _token_value(self, place: int, money: int) -> float:
        """Values a token, given how the race would go if the diamond were found now."""
        style, home = self._style, turns_home(money, self.tokens.sea_rules)[place]
        overtaken = _race_odds(home - self._rival_by_visa)
        overtaking = _race_odds(self._rival_home - home - TURNS_TO_TOKEN)
        by_visas = self._visa_odds * (style.visa_gain * overtaking - style.visa_risk * overtaken)
        return exp(-home * log1p(style.distance_discount)) + by_visas

    def _find(self, place: int, money: int) -> tuple[float, int]:
        """Returns the value of turning a token with `money` left, and the mean money after it."""
        if (place, money) not in self._finds:
            gain, mean = self._token_value(place, money) - self._money_value(money), 0.0
            for odds, after in self.tokens.money_outcomes(place, money):
                gain += odds * self._money_value(after)
                mean += odds * after
            if place == SLAVE_COAST:
                gain -= self.tokens.blank_odds * VALUE_PER_TURN
            self._finds[place, money] = gain, round(round(mean, 6))
        return self._finds[place, money]

    def _next_stops(self, node: int, money: int) -> list[Stop]:
        stops = self._stops.get((node, money))
        if stops is None:
            stops = self._stops[node, money] = []
            for place, turns, price in self.tokens.nearest(node, money)[:STOPS_KEPT]:
                brought = money - price
                prize = self.tokens.prize_at(place)
                kept = max(0, brought + prize - TOKEN_PRICE)
                gain, left = self._find(place, kept)
                gain += self._money_value(kept) - self._money_value(brought)
                turns += 0 if brought + prize else TURNS_TRYING
                fare = self._money_value(money) - self._money_value(brought)
                stops.append((place, turns, self._discount**turns, fare, gain, left))
        return stops

    def _share(self, place: int, turns: float) -> float:
        """Returns the share of a token's value that is expected to be left after `turns`."""
        odds, due = self._claims[place]
        if not odds:
            return 1
        # A rival who needs as many turns tends to arrive first, and later estimates are less sure.
        ahead = 0.5 + (due - 0.35 - turns) / (0.9 + 0.7 * due)
        return 1 - odds + odds * (1 + self._denial) * (0 if ahead < 0 else min(ahead, 1))

    def _tour_from(self, place: int, money: int) -> float:
        if (place, money) not in self._tours:
            self._tours[place, money] = self._tour(place, money, self._soonest[place], (place,))
        return self._tours[place, money]

    def _tour(self, here: int, money: int, elapsed: float, visited: tuple[int, ...]) -> float:
        """Values the best continuation of a tour, discounted to the time of its latest stop."""
        if len(visited) > len(LATER_STOPS):
            return self._terminal_value
        tries = LATER_STOPS[len(visited) - 1]
        worth = None
        for place, turns, discount, fare, gain, left in self._next_stops(here, money):
            if place not in visited:
                onward = self._tour(place, left, elapsed + turns, (*visited, place))
                own = discount * (gain * self._share(place, elapsed + turns) + onward) - fare
                if worth is None or own > worth:
                    worth = own
                tries -= 1
                if not tries:
                    break
        return self._terminal_value if worth is None else worth


def _race_odds(lead: float) -> float:
    return 1 / (1 + exp(-lead / CLEAR_LEAD))
