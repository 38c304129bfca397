"""The tokens, the prices and the die, and the constant data that the API serves."""

from doubloon.games.star_of_africa.board import BOARD, HOMES, ISLANDS, PORTS, dots

# A draw is an index into the unturned tokens in this order, so stored logs depend on the order.
TOKEN_COUNTS = {
    "diamond": 1,
    "ruby": 2,
    "emerald": 3,
    "topaz": 4,
    "robber": 3,
    "visa": 5,
    "blank": 12,
}
GEM_VALUES = {"ruby": 5000, "emerald": 4000, "topaz": 3000}
GOLD_COAST_FACTOR = 2

STARTING_MONEY = 5000
SEA_FARE = 1000
AIR_FARE = 3000
TOKEN_PRICE = 1000
CAPE_TOWN_PRIZE = 5000
LOOT_PER_PIP = 1000

DIE_SIDES = 6
TOKEN_ROLLS = (4, 5, 6)
ESCAPE_ROLLS = (1, 2)
SLOW_STEPS = 2

DATA = {
    "places": [
        {**place, "port": place["id"] in PORTS, "island": place["id"] in ISLANDS}
        for place in BOARD["places"]
    ],
    "routes": [{**route, "dots": dots(route)} for route in BOARD["routes"]],
    "homes": list(HOMES),
    "tokens": [
        {"token": token, "count": count, "value": GEM_VALUES.get(token, 0)}
        for token, count in TOKEN_COUNTS.items()
    ],
    "prices": {"sea": SEA_FARE, "air": AIR_FARE, "token": TOKEN_PRICE},
    "starting_money": STARTING_MONEY,
    "cape_town_prize": CAPE_TOWN_PRIZE,
    "gold_coast_factor": GOLD_COAST_FACTOR,
    "loot_per_pip": LOOT_PER_PIP,
    "die": list(range(1, DIE_SIDES + 1)),
    "token_rolls": list(TOKEN_ROLLS),
    "escape_rolls": list(ESCAPE_ROLLS),
    "slow_steps": SLOW_STEPS,
}
