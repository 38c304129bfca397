"""The AI players. Each is given the public state and a random source of its own, no more.

A game's players are the functions named for their level in the module named for the game:
`casual` in `my_game.py` for the game `my-game`. Where there is none, the AI moves at random.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from doubloon.games import AnyGame, Move

__all__ = ["choose_move"]

Player = Callable[[Any, list[Move], Random], Move]


def choose_move(game: AnyGame, state: Any, level: str, rng: Random) -> Move:
    """A legal move for the seat whose turn it is. The same state and seed give the same move."""
    moves = game.legal_moves(state)
    if len(moves) == 1:
        return moves[0]
    return _player(game.id, level)(state, moves, rng)


def _random(state: Any, moves: list[Move], rng: Random) -> Move:
    return rng.choice(moves)


@cache
def _player(game_id: str, level: str) -> Player:
    module = f"{__name__}.{game_id.replace('-', '_')}"
    if level == "random" or find_spec(module) is None:
        return _random
    player: Player = getattr(import_module(module), level)
    return player
