"""Winning chances: a share of the tokens until the diamond is found, and then a race."""

from itertools import pairwise
from math import exp2, log, prod
from operator import truediv
from pathlib import Path
from typing import NamedTuple

from doubloon.games.star_of_africa.board import HOMES, destinations
from doubloon.games.star_of_africa.rules import wins_at_home
from doubloon.games.star_of_africa.state import State
from doubloon_workers.ai.search import best
from doubloon_workers.ai.star_of_africa.course import (
    AT,
    TOKEN_PRICE,
    money_of,
    reached,
    stand_of,
)
from doubloon_workers.ai.star_of_africa.homeward import HORIZON, home_within, turns_home
from doubloon_workers.ai.star_of_africa.tokens import TURNS_TRYING, Field
from doubloon_workers.ai.weights import Estimator

# A seat's claim to a token falls with this power of the rounds to it.
CLAIM = 3
HUNT_STOPS = 3
# No race is quite lost.
SLIMMEST = 0.002
# The thousands that are worth half of a fortune.
COMFORT = 5
# With robbing, the odds that the diamond's holder keeps it for a turn, and the turns to a visa.
UNROBBED = 0.93
TURNS_TO_VISA = 8


class Features(NamedTuple):
    """The first four count until the diamond is found, and the rest from then on."""

    territory: float = 0
    """The log of the seat's share of the tokens, if each goes mostly to whoever is nearest."""
    first_pick: float = 0
    """How soon the seat turns its next token, times the odds that this is the diamond."""
    purse: float = 0
    turns_from_home: float = 0
    race_odds: float = 0
    """The log of the odds of getting home first, with the diamond or a visa."""
    hunting: float = 0
    """Whether the seat has neither."""


class Traveller(NamedTuple):
    stand: int
    money: int
    delay: float
    """In rounds, until the seat's next turn."""
    arriving: bool = False
    """Whether the token here can still be turned in the turn in hand."""


def features(state: State) -> list[Features]:
    field = Field(state)
    travellers = [_traveller(state, field, seat) for seat in range(len(state.players))]
    if not state.diamond_found:
        return _search_features(field, travellers)
    if state.options.robbing:
        return [Features(race_odds=log(odds)) for odds in _robbing_odds(state, field, travellers)]
    return [
        Features(race_odds=log(odds + SLIMMEST), hunting=not wins_at_home(state, player))
        for player, odds in zip(state.players, _race_odds(state, field, travellers), strict=True)
    ]


def _traveller(state: State, field: Field, seat: int) -> Traveller:
    """A seat that has rolled is taken to have made its likeliest move."""
    assert state.turn is not None
    player, seats = state.players[seat], len(state.players)
    money = money_of(player)
    if state.phase == "setup":
        return Traveller(AT[player.spot or HOMES[0]], money, (seats - 1) / seats / 2)
    if seat != state.turn or state.phase == "action":
        delay = (seat - state.turn) % seats / seats + player.misses_turn
        return Traveller(stand_of(player), money, delay)
    if state.travel is None:
        return Traveller(stand_of(player), money, 1, arriving=True)

    def promise(end: int) -> float:
        if wins_at_home(state, player):
            return -turns_home(money, field.passage)[end]
        ways = field.nearest(end, money)
        return -ways[0].turns if ways and end not in field.places else 0

    end = best((reached(player, to) for to in destinations(player.spot, *state.travel)), promise)
    return Traveller(end, money + field.prize_at(end), 1, arriving=True)


def _search_features(field: Field, travellers: list[Traveller]) -> list[Features]:
    pulls = []
    for stand, money, delay, arriving in travellers:
        own = dict.fromkeys(field.places, float(HORIZON) ** -CLAIM)
        for place, turns, price in field.nearest(stand, money):
            wait = delay + turns - (arriving and place == stand)
            own[place] = (wait + (0 if money > price else TURNS_TRYING)) ** -CLAIM
        pulls.append(list(own.values()))
    totals = [sum(column) for column in zip(*pulls, strict=True)]
    tokens = len(totals)
    return [
        Features(
            territory=log(sum(map(truediv, own, totals)) / tokens),
            first_pick=pow(max(own), 1 / CLAIM) / tokens,
            purse=1 - exp2(-traveller.money / COMFORT),
            turns_from_home=turns_home(traveller.money, field.passage)[traveller.stand],
        )
        for own, traveller in zip(pulls, travellers, strict=True)
    ]


def _race_odds(state: State, field: Field, travellers: list[Traveller]) -> list[float]:
    """Plays the seats' odds of being home against each other, turn by turn."""
    arrivals = [
        home_within(traveller.stand, traveller.money, field.passage)
        if wins_at_home(state, player)
        else _home_by_visa(field, traveller)
        for player, traveller in zip(state.players, travellers, strict=True)
    ]
    turns = sorted(
        (traveller.delay + turn, seat, turn)
        for seat, traveller in enumerate(travellers)
        for turn in range(HORIZON + 1)
    )
    wins, away = [0.0] * len(travellers), [1.0] * len(travellers)
    for _, seat, turn in turns:
        if (now := away[seat] - (1 - arrivals[seat][turn])) > 0:
            wins[seat] += now * prod(away) / away[seat]
            away[seat] -= now
            if away[seat] < SLIMMEST:
                break
    total = sum(wins)
    return [own / total for own in wins]


def _home_by_visa(field: Field, traveller: Traveller) -> list[float]:
    """By number of turns, the odds that a tour of the nearest tokens brings a visa home."""
    stand, money, _, arriving = traveller
    within, visited = [0.0] * (HORIZON + 1), set[int]()
    elapsed, wanting = -float(arriving and stand in field.places), 1.0
    for _ in range(HUNT_STOPS if field.visas else 0):
        trip = next((it for it in field.nearest(stand, money) if it.place not in visited), None)
        if trip is None:
            break
        stand, money = trip.place, money - trip.price
        elapsed += trip.turns + (0 if money else TURNS_TRYING)
        found = wanting * min(1, field.visas / (len(field.places) - len(visited)))
        home = home_within(stand, max(0, money - TOKEN_PRICE), field.passage)
        whole, part = divmod(elapsed, 1)
        for turn, (sooner, later) in enumerate(pairwise(home), int(whole) + 1):
            if turn <= HORIZON:
                within[turn] += found * (part * sooner + (1 - part) * later)
        wanting -= found
        visited.add(stand)
    return within


def _robbing_odds(state: State, field: Field, travellers: list[Traveller]) -> list[float]:
    """The holder wins if left alone, and a robbery leaves the match open to all."""
    holder = next(seat for seat, player in enumerate(state.players) if player.diamond)
    stand, money, *_ = travellers[holder]
    turns = turns_home(money, field.passage)[stand]
    safe = pow(UNROBBED, turns + (0 if state.players[holder].visa else TURNS_TO_VISA))
    open_to_all = max(1 - safe, SLIMMEST) / len(travellers)
    return [open_to_all + safe * player.diamond for player in state.players]


chances = Estimator(Features._fields, features, Path(__file__).with_name("chances.json"))
