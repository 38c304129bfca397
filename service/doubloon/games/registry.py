"""The registered games. After a release, changed rules are a new version beside the old one."""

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
    """The newest rules of each game, by id. New matches are played under these."""
    return {game.id: game for game in REGISTERED}


def find_game(game_id: str, rules: int) -> AnyGame:
    """One version of a game's rules. Raises LookupError if this release lacks it."""
    for game in REGISTERED:
        if game.id == game_id and game.rules == rules:
            return game
    raise LookupError(f"this version of Doubloon has no version {rules} of the game {game_id!r}")
