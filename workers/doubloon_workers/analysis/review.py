"""Weighs single entries: what their dice brought, and what their move cost."""

from collections.abc import Callable
from functools import partial, reduce
from random import Random
from typing import Any

from doubloon.games import AnyGame, Chance, Move
from doubloon.games.toolkit import scored
from doubloon.matches import Match
from doubloon.matches.entries import Entry
from doubloon_workers.ai.search import after
from doubloon_workers.analysis.chances import expected

Choose = Callable[[AnyGame, Any, str, int], Move]
"""From a game, a state, a level and a seed."""

# A turn that is longer than this is judged where it has got to.
MOST_MOVES_AHEAD = 40
# The same for every line, so that two which meet go on alike.
LINE_SEED = 0


def luck(before: Match, entry: Entry, chances: list[float]) -> list[float]:
    """By seat, how far the entry's draws put `chances` above the average of all possible draws."""
    game, command = before.game, entry["command"]

    def happen(chance: Chance) -> Any:
        moved = (
            before.state if entry["by"] == "server" else after(game, before.state, command, chance)
        )
        return scored(game, moved, chance)

    usual = expected(before, happen, Random(entry["seq"]))
    return [real - average for real, average in zip(chances, usual, strict=True)]


def chance_with(before: Match, move: Move, choose: Choose) -> float:
    """The mover's winning chance if the expert plays the rest of the turn after `move`.

    It is judged before the dice, and by the same samples of them for every move.
    """
    assert before.turn is not None
    return expected(before, partial(_turn, before, move, choose), Random(before.seq))[before.turn]


def _turn(before: Match, move: Move, choose: Choose, chance: Chance) -> Any:
    """The state at the end of a turn that goes on with `move`."""
    game, state, seat = before.game, before.state, before.turn
    assert seat is not None
    for _ in range(MOST_MOVES_AHEAD):
        events = game.decide(state, seat, move, chance)
        state = reduce(game.evolve, events, state)
        if game.turn(state) != seat or any(event["type"] == "turn_started" for event in events):
            break
        move = choose(game, state, "expert", LINE_SEED)
    return scored(game, state, chance)
