"""Converts positions to a policy's observations, and moves to and from its actions."""

import operator
from collections.abc import Mapping
from functools import cache
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from doubloon.games import AnyGame, IllegalMoveError, Move
from doubloon.games.encoding import SupportsEncoding, one_hot
from doubloon.games.toolkit import seats_from
from doubloon.matches.entries import canonical
from doubloon.training.checks import checked_move
from doubloon.training.position import Position, reward

Observation = dict[str, NDArray[Any]]


def observe(position: Position, seat: int | None = None) -> Observation:
    """The `observation` and `action_mask` of `seat`, or of the seat to move if it is left out."""
    if seat is None:
        seat = position.turn
    seats, ranks = range(position.seats), position.ranks
    if seat is None or seat not in seats:
        raise ValueError(f"Name the seat that observes, from 0 to {seats[-1]}.")
    order = seats_from(seat, len(seats))
    numbers = [
        *_encoded(position.game).features(position.native, seat),
        *one_hot(seat, seats),
        *one_hot(position.turn, order),
        *(reward(ranks, other) if ranks else 0.0 for other in order),
    ]
    actions = _actions(position.game, len(seats), seat)
    mask = np.zeros(len(actions), np.int8)
    if seat == position.turn:
        mask[[actions[canonical(move)] for move in position.legal_moves]] = 1
    return {"observation": np.array(numbers, np.float32), "action_mask": mask}


def to_action(position: Position, move: Mapping[str, Any]) -> int:
    """The action by which the seat to move makes `move`, whether or not it is legal now."""
    actions = _actions(position.game, position.seats, _mover(position))
    action = actions.get(canonical(checked_move(position.game, move)))
    if action is None:
        raise IllegalMoveError(f"{move} is never legal for seat {position.turn}")
    return action


def to_move(position: Position, action: SupportsIndex) -> Move:
    """The move that the seat to move makes by `action`, whether or not it is legal now."""
    moves = _moves(position.game, position.seats, _mover(position))
    if not isinstance(action, SupportsIndex) or not 0 <= operator.index(action) < len(moves):
        raise ValueError(f"An action is a whole number from 0 to {len(moves) - 1}, not {action!r}.")
    return dict(moves[action])


def _mover(position: Position) -> int:
    if position.turn is None:
        raise IllegalMoveError("the game is over")
    return position.turn


@cache
def _encoded(game: AnyGame) -> SupportsEncoding[Any]:
    if not isinstance(game, SupportsEncoding):
        raise NotImplementedError(
            f"{game.name} has no environment, as it lacks `actions` and `features`. "
            "docs/adding-a-game.md says how to add them."
        )
    return game


@cache
def _moves(game: AnyGame, seats: int, seat: int) -> list[Move]:
    return _encoded(game).actions(seats, seat)


@cache
def _actions(game: AnyGame, seats: int, seat: int) -> dict[bytes, int]:
    return {canonical(move): action for action, move in enumerate(_moves(game, seats, seat))}
