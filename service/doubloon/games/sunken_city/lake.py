"""The lake, the villages round it, and every way in which a piece can lie on it."""

from collections.abc import Iterable
from typing import NamedTuple

from doubloon.games.protocol import Json

# "d" is a dark cell, "." a light one and "C" the centre.
ROWS = (
    "....d....",
    "...ddd...",
    "..ddddd..",
    ".dd...dd.",
    "ddd.C.ddd",
    ".dd...dd.",
    "..ddddd..",
    "...ddd...",
    "....d....",
)
SIZE = len(ROWS)
TERRITORY_SIZE = 4
HOUSE_NUMBERS = range(1, 11)
COMPASS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
STREET_DIRS = ("east", "south")


Area = int
"""A set of cells, one bit for each, so that overlapping and touching are a single `&`."""


class Cell(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"

    def towards(self, direction: str) -> "Cell":
        """The next cell, which may be off the lake."""
        dx, dy = COMPASS[direction]
        return Cell(self.x + dx, self.y + dy)


def cell_in(fields: Json) -> Cell:
    """The cell given by the `x` and `y` of a move, an event or a part of the view."""
    return Cell(fields["x"], fields["y"])


CELLS = tuple(Cell(x, y) for x in range(SIZE) for y in range(SIZE))
BIT: dict[Cell, Area] = {cell: 1 << index for index, cell in enumerate(CELLS)}
CENTRE = Cell(4, 4)
HOUSE_SITES = tuple(cell for cell in CELLS if ROWS[cell.y][cell.x] != ".")
NEIGHBOURS = {
    cell: {way: cell.towards(way) for way in COMPASS if cell.towards(way) in BIT} for cell in CELLS
}


def area_of(cells: Iterable[Cell]) -> Area:
    return sum({BIT[cell] for cell in cells})


def _square(centre: Cell, radius: int) -> Area:
    return area_of(c for c in CELLS if max(abs(c.x - centre.x), abs(c.y - centre.y)) <= radius)


SURROUNDINGS = {site: _square(site, 1) for site in HOUSE_SITES}


class Village(NamedTuple):
    name: str
    corner: Cell
    territory: Area
    approaches: Area
    """The two cells beside the corner."""


def _village(name: str, corner: Cell) -> Village:
    territory = _square(corner, TERRITORY_SIZE - 1)
    return Village(name, corner, territory, area_of(NEIGHBOURS[corner].values()))


VILLAGES = (
    _village("NW", Cell(0, 0)),
    _village("NE", Cell(8, 0)),
    _village("SE", Cell(8, 8)),
    _village("SW", Cell(0, 8)),
)


class Piece(NamedTuple):
    """A house or a street at a position on the lake. `HOUSES` and `STREETS` hold them all."""

    cell: Cell
    """The cell that identifies the piece in moves and events: a street's north or west cell."""
    number: int | None
    """The house's number; None for a street."""
    dir: str | None
    """The direction from a street's `cell` to its other cell; None for a house."""
    area: Area
    rim: Area
    """The cells that share a side with the piece."""


def _piece(cell: Cell, number: int | None = None, direction: str | None = None) -> Piece:
    cells = [cell, cell.towards(direction)] if direction else [cell]
    beside = [other for own in cells for other in NEIGHBOURS[own].values() if other not in cells]
    return Piece(cell, number, direction, area_of(cells), area_of(beside))


HOUSES = {n: {cell: _piece(cell, number=n) for cell in HOUSE_SITES} for n in HOUSE_NUMBERS}
STREETS = {
    way: {cell: _piece(cell, direction=way) for cell in CELLS if way in NEIGHBOURS[cell]}
    for way in STREET_DIRS
}
