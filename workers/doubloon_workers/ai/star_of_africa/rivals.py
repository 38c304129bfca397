"""Predicts the rivals' moves, assuming that they head for nearby tokens."""

from doubloon.games.star_of_africa.state import Player
from doubloon_workers.ai.star_of_africa.home_odds import HORIZON, turns_home
from doubloon_workers.ai.star_of_africa.tokens import TURNS_TRYING, Tokens
from doubloon_workers.ai.star_of_africa.travel import ALL_PLACES, TOKEN_PRICE, money_of, node_of

MAX_TARGETS = 3
"""How many of the nearest tokens a rival may head for."""
# A token's appeal falls with this power of the turns to it. Each 1000 of fares adds FARE_TURNS.
APPEAL_EXPONENT = 5
FARE_TURNS = 0.6
# Each further stop multiplies a tour's odds by ODDS_DECAY. A tour ends below MIN_ODDS.
ODDS_DECAY = 0.9
MIN_ODDS = 0.08


def claims(tokens: Tokens, rivals: list[Player]) -> list[tuple[float, float]]:
    """Returns, by place, the odds that a rival soon turns its token, and after how many turns."""
    odds, turns_by_odds = [0.0] * len(ALL_PLACES), [0.0] * len(ALL_PLACES)

    def follow(node: int, money: int, elapsed: float, sure: float, visited: list[int]) -> None:
        ways = [trip for trip in tokens.nearest(node, money) if trip.place not in visited][
            :MAX_TARGETS
        ]
        appeals = [(turns + FARE_TURNS * price) ** -APPEAL_EXPONENT for _, turns, price in ways]
        total = sum(appeals)
        for (place, turns, price), appeal in zip(ways, appeals, strict=True):
            own = sure * appeal / total
            due = elapsed + turns + (0 if money > price else TURNS_TRYING)
            odds[place] += own
            turns_by_odds[place] += own * due
            if round(own, 6) > MIN_ODDS:
                follow(place, max(1, money - price), due, own * ODDS_DECAY, [*visited, place])

    for rival in rivals:
        follow(node_of(rival), money_of(rival), rival.misses_turn, 1, [])
    return [
        (min(own, 1), total / own if own else 0)
        for own, total in zip(odds, turns_by_odds, strict=True)
    ]


def turns_by_visa(tokens: Tokens, rival: Player) -> float:
    """Returns how soon a rival could be home if a nearby token were a visa."""
    money = money_of(rival)
    return min(
        (
            turns + turns_home(max(0, money - price - TOKEN_PRICE), tokens.sea_rules)[place]
            for place, turns, price in tokens.nearest(node_of(rival), money)[:MAX_TARGETS]
        ),
        default=HORIZON,
    )
