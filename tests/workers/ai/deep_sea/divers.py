from doubloon.games.deep_sea.state import Chip
from tests.games.deep_sea.positions import diver

_CHIPS = {9: Chip(3, 9), 14: Chip(4, 14)}


def with_points(points, *place, **fields):
    """A diver who has banked one chip, of 9 or 14 points."""
    return diver(*place, score=points, banked=(_CHIPS[points],), **fields)
