"""The rules of every game, as pure functions: a forward model. See docs/python.md."""

from doubloon.games.protocol import AnyGame, Chance, Event, Game, IllegalMoveError, Json, Move
from doubloon.games.registry import current_games, find_game

__all__ = [
    "AnyGame",
    "Chance",
    "Event",
    "Game",
    "IllegalMoveError",
    "Json",
    "Move",
    "current_games",
    "find_game",
]
