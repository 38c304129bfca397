"""How far everything is from one place, counting a step as 1 and a street to raise as 1 more."""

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

# The effort of reaching what no street can, until the ghost has made room.
FAR = 16


class Survey(NamedTuple):
    board: Board
    free: Area
    """Where a street could lie."""
    rings: list[Area]
    """By effort, the cells that it first brings one beside."""
    to_house: dict[Area, int]
    """The effort of entering each house, and one on each open site once it has risen."""

    def effort(self, piece: Area) -> int:
        """Of entering a piece that stands."""
        for effort, ring in enumerate(self.rings, 1):
            if ring & piece:
                return effort
        return FAR

    def gaps(self, piece: Area, spared: Area = 0) -> list[Area]:
        """The streets that the cheapest way to a piece lacks, in walking order.

        Where there is a choice, they keep off the cells of `spared`.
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
def survey(board: Board, start: Area, ghost: Area = 0) -> Survey:
    """From beside the cells of `start`. No street rises under `ghost`."""
    covered, east, south, _ = board
    free = LAKE & ~(covered | MIDDLE | ghost)
    free &= beside(free)
    wanted = _houses_and_sites(board)
    rings: list[Area] = []
    to_house = {}
    unseen, ring, built = LAKE, start, 0
    # This is the expert's innermost loop, so `Board.whole` is spelt out.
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
    return Survey(board, free, rings, to_house)


@lru_cache(maxsize=256)
def _houses_and_sites(board: Board) -> Area:
    return sum(board.houses) | house_sites(board)
