"""The pieces on the lake as bitboards, so that a search can expand from many cells at once.

A cell's bit is `SIZE` places above its western neighbour's, and one above its northern neighbour's.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from doubloon.games.sunken_city.lake import (
    BIT,
    CELLS,
    CENTRE,
    HOUSE_NUMBERS,
    HOUSE_SITES,
    SIZE,
    STREETS,
    SURROUNDINGS,
    Area,
    Piece,
    area_of,
)
from doubloon.games.sunken_city.state import SETUPS
from doubloon.games.toolkit import replace_at

LAKE = area_of(CELLS)
MIDDLE = BIT[CENTRE]
SITES = area_of(HOUSE_SITES)
BELOW_TOP = area_of(cell for cell in CELLS if cell.y > 0)
ABOVE_BOTTOM = area_of(cell for cell in CELLS if cell.y < SIZE - 1)
CELL = {bit: cell for cell, bit in BIT.items()}
AROUND = {0: 0} | {BIT[site]: area for site, area in SURROUNDINGS.items()}
STREET = {street.area: street for lying in STREETS.values() for street in lying.values()}


def cells_of(area: Area) -> Iterator[Area]:
    while area:
        cell = area & -area
        area ^= cell
        yield cell


def beside(area: Area) -> Area:
    """Returns every cell that shares a side with a cell of `area`."""
    across = area << SIZE & LAKE | area >> SIZE
    return across | (area & ABOVE_BOTTOM) << 1 | (area & BELOW_TOP) >> 1


RIM = {area: beside(area) & ~area for area in (*CELL, *STREET)}
STREETS_OVER = {cell: [cell | other for other in cells_of(RIM[cell])] for cell in CELL}


class Board(NamedTuple):
    """The pieces on the lake. A piece is identified by the area that it covers."""

    covered: Area = 0
    east: Area = 0
    """The west cell of each street that lies east."""
    south: Area = 0
    """The north cell of each street that lies south."""
    houses: tuple[Area, ...] = (0,) * (len(HOUSE_NUMBERS) + 1)
    """Each house's cell, by its number; 0 for a house in the supply."""

    def whole(self, cells: Area) -> Area:
        """Returns the whole area of the pieces that cover any of these cells."""
        east = (cells | cells >> SIZE) & self.east
        south = (cells | cells >> 1) & self.south
        return cells & self.covered | east | east << SIZE | south | south << 1

    def toggled(self, piece: Area, number: int = 0) -> "Board":
        """Returns the board with a piece raised, or sunk if it stood. `number` is a house's."""
        covered, east, south, houses = self
        first = piece & -piece
        if number:
            houses = replace_at(houses, number, houses[number] ^ piece)
        elif piece & first << 1:
            south ^= first
        else:
            east ^= first
        return Board(covered ^ piece, east, south, houses)

    def number(self, piece: Area) -> int:
        """Returns the number of a house, or 0 for a street."""
        return 0 if piece in STREET else self.houses.index(piece)


@lru_cache(maxsize=16)
def board_of(pieces: tuple[Piece, ...]) -> Board:
    board = Board()
    for piece in pieces:
        board = board.toggled(piece.area, piece.number or 0)
    return board


def house_sites(board: Board) -> Area:
    """Returns the cells where a house could be raised, ignoring the ghost."""
    blocked = board.covered
    for house in board.houses:
        blocked |= AROUND[house]
    return SITES & ~blocked


def street_sites(board: Board, ghost: Area, seats: int) -> tuple[Area, Area]:
    """Returns the first cells of the streets that could be raised: lying east, and lying south."""
    free = LAKE & ~(board.covered | ghost | MIDDLE)
    east, south = free & free >> SIZE, free & free >> 1 & ABOVE_BOTTOM
    for street in walls(board, seats):
        if STREET[street].dir == "east":
            east &= ~(street & -street)
        else:
            south &= ~(street & -street)
    return east, south


def walls(board: Board, seats: int) -> list[Area]:
    """Returns the streets that would wall in a village."""
    found = []
    for village in SETUPS[seats].villages:
        corner, gap = BIT[village.corner], village.approaches & ~board.covered
        if not corner & board.covered and gap in CELL:
            found += [street for street in STREETS_OVER[gap] if not street & corner]
    return found
