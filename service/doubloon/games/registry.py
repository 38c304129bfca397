"""The games on offer. After a release, changed rules are a new version beside the old one."""

from doubloon.games.deep_sea import DeepSea
from doubloon.games.protocol import AnyGame
from doubloon.games.star_of_africa import StarOfAfrica
from doubloon.games.sunken_city import SunkenCity
from doubloon.games.vigo import Vigo

# Oldest version first.
REGISTERED: list[AnyGame] = [
    DeepSea(),
    Vigo(),
    SunkenCity(),
    StarOfAfrica(),
]


def current_games() -> dict[str, AnyGame]:
    """By id, the rules under which new matches are played."""
    return {game.id: game for game in REGISTERED}


def find_game(game_id: str, rules: int) -> AnyGame:
    """The rules that a log names, or LookupError."""
    for game in REGISTERED:
        if game.id == game_id and game.rules == rules:
            return game
    raise LookupError(f"this version of Doubloon has no version {rules} of the game {game_id!r}")
