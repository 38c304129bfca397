"""The endgame: who can reach the last sailboat, and who would win by taking it."""

from collections.abc import Sequence

from doubloon.games.vigo.board import COURSES
from doubloon.games.vigo.scoring import final_count
from doubloon.games.vigo.state import State
from doubloon.games.vigo.tiles import LAST_SAILBOAT_BONUS, SAILBOAT_POINTS
from doubloon_workers.ai.vigo.evaluation import Evaluator
from doubloon_workers.ai.vigo.hands import score_if_built

REACH = tuple(tuple(square for line in lines.values() for square in line) for lines in COURSES)
"""For each square, the squares within one sail."""

# The value in points of winning or losing at once.
WIN_VALUE = 700


def totals(state: State) -> list[float]:
    """Returns each seat's final score if play stopped now."""
    return [it.score + final_count(it.held, seat) for seat, it in enumerate(state.players)]


def totals_if_built(state: State) -> list[float]:
    """Returns each seat's final score if it built its best chest and play then stopped."""
    return [it.score + score_if_built(it.held, seat) for seat, it in enumerate(state.players)]


def closing_margin(scores: Sequence[float], seat: int) -> float:
    """Returns the margin by which the seat would win if it took the last sailboat."""
    rival = max(score for other, score in enumerate(scores) if other != seat)
    return scores[seat] + SAILBOAT_POINTS + LAST_SAILBOAT_BONUS - rival


def sailboat_squares(state: State) -> list[int]:
    return [square for square, tile in enumerate(state.board) if tile and tile.kind == "sailboat"]


def closing_odds(evaluator: Evaluator, seat: int, square: int | None) -> float:
    """The odds that the seat can take the last sailboat next turn. `square` is None if unknown."""
    state = evaluator.state
    ship = state.players[seat].ship
    leaps = "dolphin" in evaluator.hands[seat]
    if square is None:
        return min(1, (1 + leaps) / len(state.unseen))
    return leaps or ship is None or square in REACH[ship]


def rival_closing_odds(
    evaluator: Evaluator, seat: int, scores: Sequence[float], square: int | None
) -> float:
    """The odds that a rival ends the game and wins, before the seat moves again."""
    safe = 1.0
    for rival in evaluator.rivals(seat):
        if closing_margin(scores, rival) > 0:
            safe *= 1 - closing_odds(evaluator, rival, square)
    return 1 - safe
