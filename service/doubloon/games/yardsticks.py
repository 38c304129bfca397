"""The measured strength of a game's AI levels, at which their ratings are pinned."""

from typing import NamedTuple

from doubloon.games.protocol import AnyGame


class Yardsticks(NamedTuple):
    """How often one level beats another at two seats: the low end of the 95% interval.

    `python -m tools.tuning.yardsticks GAME` measures them.
    """

    casual_v_random: float
    expert_v_random: float
    expert_v_casual: float


# Odds of three to one for each step.
UNMEASURED = Yardsticks(0.75, 0.9, 0.75)


def yardsticks_of(game: AnyGame) -> Yardsticks:
    return getattr(game, "yardsticks", UNMEASURED)
