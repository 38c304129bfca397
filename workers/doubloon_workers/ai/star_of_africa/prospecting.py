"""The search for the diamond.

It is as likely to be under one token as under another, and waits for whoever turns that one. So the
search is a contest to turn the most tokens, and a plan is a tour of the next few.
"""

from math import exp, exp2, log1p
from statistics import fmean

from doubloon.games.star_of_africa.state import State
from doubloon_workers.ai.star_of_africa.course import (
    ALL_PLACES,
    SLAVE_COAST,
    TOKEN_PRICE,
    money_of,
    stand_of,
)
from doubloon_workers.ai.star_of_africa.homeward import HORIZON, turns_home
from doubloon_workers.ai.star_of_africa.outlook import Outlook
from doubloon_workers.ai.star_of_africa.rivals import claims, turns_by_visa
from doubloon_workers.ai.star_of_africa.style import Style
from doubloon_workers.ai.star_of_africa.tokens import TURNS_TRYING

FIRST_STOPS = 4
"""How many of the nearest tokens are tried as a tour's first stop."""
LATER_STOPS = (3, 2, 2)
"""And as each later one."""
STOPS_KEPT = max(FIRST_STOPS, len(LATER_STOPS) + max(LATER_STOPS))
# The worth that a traveller gathers in a turn, which stands for all that follows a tour.
PACE = 0.3
# With this many tokens left for each seat, money has half of its worth.
FEW_TOKENS = 5
# The last 1000 is worth this much more, as it also buys a proper voyage.
SOLVENCY = 0.2
# A lead of this many turns makes a race home about three times as likely won as lost.
CLEAR_LEAD = 1.7
# How many tokens a hunter can turn before the diamond is home, and the turns to the first.
HUNTED_TOKENS = 2
TURNS_TO_TOKEN = 1.5

Stop = tuple[int, float, float, float, float, int]
"""A token's place and the turns to it; what the wait leaves of any worth; the worth of the fares
and of the token; and the money likely to be left."""


class Prospecting(Outlook):
    def __init__(self, state: State, style: Style) -> None:
        super().__init__(state)
        self._style = style
        self._patience = 1 / (1 + style.haste)
        self._afterwards = PACE / style.haste
        self._spite = style.spite / len(self.rivals)
        tokens_each = len(state.face_down) / len(state.players)
        self._savings = style.savings * tokens_each / (tokens_each + FEW_TOKENS)
        placed = [rival for rival in self.rivals if rival.spot]
        self._claims = claims(self.field, placed)
        self._visa_odds = min(1, HUNTED_TOKENS * self.field.visas / len(state.face_down))
        self._rival_by_visa = min((turns_by_visa(self.field, it) for it in placed), default=HORIZON)
        self._rival_home = fmean(
            [turns_home(money_of(it), self.field.passage)[stand_of(it)] for it in placed] or [0]
        )
        self._soonest = [0.0] * len(ALL_PLACES)
        if self.me.spot:
            for place, turns, _ in self.field.nearest(stand_of(self.me), money_of(self.me)):
                self._soonest[place] = turns - (state.phase != "arrival")
        self._finds: dict[tuple[int, int], tuple[float, int]] = {}
        self._stops: dict[tuple[int, int], list[Stop]] = {}
        self._tours: dict[tuple[int, int], float] = {}

    def resting(self, stand: int, money: int) -> float:
        worth = 0.0
        for place, turns, wait, fare, gain, left in self._next_stops(stand, money)[:FIRST_STOPS]:
            onward = gain * self._share(place, turns) + self._tour_from(place, left)
            worth = max(worth, wait * onward - fare)
        return self._purse(money) + worth

    def turning(self, place: int, money: int) -> float:
        gain, left = self._find(place, money)
        denial = self._spite * self._claims[place][0]
        return self._purse(money) + gain + denial + self._tour_from(place, left)

    def _purse(self, money: int) -> float:
        return money and SOLVENCY + self._savings * (1 - exp2(-money / self._style.comfort))

    def _token(self, place: int, money: int) -> float:
        """A token's worth, given how the race would go if the diamond were found now."""
        style, home = self._style, turns_home(money, self.field.passage)[place]
        overtaken = _race_odds(home - self._rival_by_visa)
        overtaking = _race_odds(self._rival_home - home - TURNS_TO_TOKEN)
        by_visas = self._visa_odds * (style.ambush * overtaking - style.caution * overtaken)
        return exp(-home * log1p(style.homesickness)) + by_visas

    def _find(self, place: int, money: int) -> tuple[float, int]:
        """The worth of turning a token with this much left after paying, and the likely money."""
        if (place, money) not in self._finds:
            gain, mean = self._token(place, money) - self._purse(money), 0.0
            for odds, after in self.field.fortunes(place, money):
                gain += odds * self._purse(after)
                mean += odds * after
            if place == SLAVE_COAST:
                gain -= self.field.blank_odds * PACE
            self._finds[place, money] = gain, round(round(mean, 6))
        return self._finds[place, money]

    def _next_stops(self, stand: int, money: int) -> list[Stop]:
        stops = self._stops.get((stand, money))
        if stops is None:
            stops = self._stops[stand, money] = []
            for place, turns, price in self.field.nearest(stand, money)[:STOPS_KEPT]:
                brought = money - price
                prize = self.field.prize_at(place)
                kept = max(0, brought + prize - TOKEN_PRICE)
                gain, left = self._find(place, kept)
                gain += self._purse(kept) - self._purse(brought)
                turns += 0 if brought + prize else TURNS_TRYING
                fare = self._purse(money) - self._purse(brought)
                stops.append((place, turns, self._patience**turns, fare, gain, left))
        return stops

    def _share(self, place: int, turns: float) -> float:
        """How much of a token's worth is there for one who turns it after this many turns."""
        odds, due = self._claims[place]
        if not odds:
            return 1
        # A rival who needs as many turns tends to get there first, and far guesses are vague.
        ahead = 0.5 + (due - 0.35 - turns) / (0.9 + 0.7 * due)
        return 1 - odds + odds * (1 + self._spite) * (0 if ahead < 0 else min(ahead, 1))

    def _tour_from(self, place: int, money: int) -> float:
        if (place, money) not in self._tours:
            self._tours[place, money] = self._tour(place, money, self._soonest[place], (place,))
        return self._tours[place, money]

    def _tour(self, here: int, money: int, elapsed: float, visited: tuple[int, ...]) -> float:
        """The worth of the best way on from a tour's latest stop, as of the time of that stop."""
        if len(visited) > len(LATER_STOPS):
            return self._afterwards
        tries = LATER_STOPS[len(visited) - 1]
        worth = None
        for place, turns, wait, fare, gain, left in self._next_stops(here, money):
            if place not in visited:
                onward = self._tour(place, left, elapsed + turns, (*visited, place))
                own = wait * (gain * self._share(place, elapsed + turns) + onward) - fare
                if worth is None or own > worth:
                    worth = own
                tries -= 1
                if not tries:
                    break
        return self._afterwards if worth is None else worth


def _race_odds(lead: float) -> float:
    return 1 / (1 + exp(-lead / CLEAR_LEAD))
