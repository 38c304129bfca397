"""Guesses at what the other travellers will do, taking them to make for tokens close by."""

from doubloon.games.star_of_africa.state import Player
from doubloon_workers.ai.star_of_africa.course import ALL_PLACES, TOKEN_PRICE, money_of, stand_of
from doubloon_workers.ai.star_of_africa.homeward import HORIZON, turns_home
from doubloon_workers.ai.star_of_africa.tokens import TURNS_TRYING, Field

CHOICES = 3
"""How many of the nearest tokens a rival may make for."""
# A token's pull falls with this power of the turns to it, counting each 1000 of fares as THRIFT.
PULL = 5
THRIFT = 0.6
# How much less sure each further stop of a tour is. Tours are followed until they are UNLIKELY.
FORESIGHT = 0.9
UNLIKELY = 0.08


def claims(field: Field, rivals: list[Player]) -> list[tuple[float, float]]:
    """By place, the odds that a rival soon turns its token, and after how many turns if so."""
    odds, turns_by_odds = [0.0] * len(ALL_PLACES), [0.0] * len(ALL_PLACES)

    def follow(stand: int, money: int, elapsed: float, sure: float, visited: list[int]) -> None:
        ways = [trip for trip in field.nearest(stand, money) if trip.place not in visited][:CHOICES]
        pulls = [(turns + THRIFT * price) ** -PULL for _, turns, price in ways]
        total = sum(pulls)
        for (place, turns, price), pull in zip(ways, pulls, strict=True):
            own = sure * pull / total
            due = elapsed + turns + (0 if money > price else TURNS_TRYING)
            odds[place] += own
            turns_by_odds[place] += own * due
            if round(own, 6) > UNLIKELY:
                follow(place, max(1, money - price), due, own * FORESIGHT, [*visited, place])

    for rival in rivals:
        follow(stand_of(rival), money_of(rival), rival.misses_turn, 1, [])
    return [
        (min(own, 1), total / own if own else 0)
        for own, total in zip(odds, turns_by_odds, strict=True)
    ]


def turns_by_visa(field: Field, rival: Player) -> float:
    """How soon a rival could be home, were a token close by a visa."""
    money = money_of(rival)
    return min(
        (
            turns + turns_home(max(0, money - price - TOKEN_PRICE), field.passage)[place]
            for place, turns, price in field.nearest(stand_of(rival), money)[:CHOICES]
        ),
        default=HORIZON,
    )
