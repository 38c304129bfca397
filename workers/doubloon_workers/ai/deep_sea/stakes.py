"""What the points at the end of a dive are worth: mostly, the chance that they win the match."""

from collections.abc import Sequence
from math import exp, sqrt

CHIP_VARIANCE = 1.25
# Small enough that a tie-break decides a finished match.
LEAST_VARIANCE = 0.001
# A logistic curve of this slope is close to the normal distribution's.
SLOPE = 1.7
# So that a match which is as good as won or lost is still played for points.
POINT_WORTH = 0.001
_LONGEST_ODDS = 30.0


def worth_of_result(
    points: Sequence[float], seat: int, unseen: int, dives_left: int, dive_swing: float
) -> float:
    """`unseen` counts the items among the points whose values are only estimates."""
    variance = dives_left * dive_swing * dive_swing + unseen * CHIP_VARIANCE + LEAST_VARIANCE
    slope, own = SLOPE / sqrt(variance), points[seat]
    odds = margin = 0.0
    for theirs in points:
        behind = (theirs - own) * slope
        odds += exp(behind if behind < _LONGEST_ODDS else _LONGEST_ODDS)
        margin += own - theirs
    return 1 / odds + POINT_WORTH * margin / (len(points) - 1)
