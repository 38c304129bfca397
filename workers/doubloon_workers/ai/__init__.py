"""The AI players. Each gets only the public state and a random source of its own.

A game's players are in the module or package named for the game: `my_game` for `my-game`. That
module may define `casual` and `expert`, `FIXED` (simple baseline strategies, by name) and `chances`
(for the analysis). A missing level is played by the next level down.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from doubloon.games import AnyGame, IllegalMoveError, Move
from doubloon_workers.ai.search import Strategy

FALLBACK_LEVEL = {"expert": "casual", "casual": "random"}


def choose_move(game: AnyGame, state: Any, level: str, rng: Random) -> Move:
    """Returns a legal move for the seat to move. The same state and seed give the same move."""
    moves = game.legal_moves(state)
    if len(moves) == 1:
        return moves[0]
    move = strategy_for(game.id, level)(state, list(moves), rng)
    if move not in moves:
        raise IllegalMoveError(f"{level} chose {move!r}, which is not among the legal moves")
    return move


def strategy_for(game_id: str, level: str) -> Strategy[Any]:
    if level == "random":
        return _random
    found: Strategy[Any] | None = ai_attribute(game_id, level)
    return found or strategy_for(game_id, FALLBACK_LEVEL[level])


def fixed_strategies(game_id: str) -> Mapping[str, Strategy[Any]]:
    return ai_attribute(game_id, "FIXED") or {}


@cache
def ai_attribute(game_id: str, name: str) -> Any:
    """Returns the attribute `name` of the game's AI module, or None if either is missing."""
    module = f"{__name__}.{game_id.replace('-', '_')}"
    return find_spec(module) and getattr(import_module(module), name, None)


def _random(state: Any, moves: list[Move], rng: Random) -> Move:
    return rng.choice(moves)
