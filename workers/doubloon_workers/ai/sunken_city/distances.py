"""Distances from one place, as effort: 1 for each step, and 1 more for each street to raise."""

from functools import lru_cache
from typing import NamedTuple

from doubloon.games.sunken_city.lake import SIZE, Area
from doubloon_workers.ai.sunken_city.board import (
    LAKE,
    MIDDLE,
    RIM,
    STREETS_OVER,
    Board,
    beside,
    cells_of,
    house_sites,
)

# The effort assigned to a place that no street can reach until the ghost has made room.
FAR = 16


class DistanceMap(NamedTuple):
    board: Board
    free: Area
    """Where a street could lie."""
    rings: list[Area]
    """For each effort, the cells that first become adjacent at that effort."""
    to_house: dict[Area, int]
    """The effort of entering each house, and a future house on each open site."""

    def effort(self, piece: Area) -> int:
        """Returns the effort of entering a piece that stands."""
        for effort, ring in enumerate(self.rings, 1):
            if ring & piece:
                return effort
        return FAR

    def gaps(self, piece: Area, spared: Area = 0) -> list[Area]:
        """Returns the streets that the cheapest way to a piece lacks, in walking order.

        Where there is a choice, the streets avoid the cells of `spared`.
        """
        rings, free, streets = self.rings, self.free & ~piece, []
        ring = self.effort(piece) - 1
        while 0 < ring < len(rings):
            rim = RIM[piece]
            if standing := self.board.whole(rings[ring - 1]) & rim:
                piece, ring = self.board.whole(standing & -standing), ring - 1
                continue
            ring -= 2
            ways = [
                street
                for cell in cells_of(rim & free)
                for street in STREETS_OVER[cell]
                if street & rings[ring] and not street & ~free
            ]
            if not ways:
                break
            piece = min(ways, key=lambda street: (street & spared).bit_count())
            free &= ~piece
            streets.append(piece)
        return streets[::-1]


@lru_cache(maxsize=1024)
def distance_map(board: Board, start: Area, ghost: Area = 0) -> DistanceMap:
    """Measures from a place adjacent to the cells of `start`. No street rises under `ghost`."""
    covered, east, south, _ = board
    free = LAKE & ~(covered | MIDDLE | ghost)
    free &= beside(free)
    wanted = _houses_and_sites(board)
    rings: list[Area] = []
    to_house = {}
    unseen, ring, built = LAKE, start, 0
    # This is the expert's innermost loop, so `Board.whole` is inlined.
    while ring or built:
        unseen ^= ring
        rings.append(ring)
        houses = ring & wanted
        while houses:
            house = houses & -houses
            houses ^= house
            to_house[house] = len(rings)
        west, north = (ring | ring >> SIZE) & east, (ring | ring >> 1) & south
        on = ring & covered | west | west << SIZE | north | north << 1 | built
        if built := ring & free:
            built |= free & beside(built)
        ring = unseen & beside(on)
    return DistanceMap(board, free, rings, to_house)


@lru_cache(maxsize=256)
def _houses_and_sites(board: Board) -> Area:
    return sum(board.houses) | house_sites(board)
