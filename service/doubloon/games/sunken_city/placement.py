"""The cells on which a house or a street can be raised."""

from doubloon.games.sunken_city.lake import (
    BIT,
    CELLS,
    CENTRE,
    HOUSE_SITES,
    NEIGHBOURS,
    SIZE,
    STREET_DIRS,
    STREETS,
    SURROUNDINGS,
    VILLAGES,
    Area,
    Cell,
    Village,
    area_of,
)
from doubloon.games.sunken_city.state import State

_HOUSE_SITES = area_of(HOUSE_SITES)
_STREET_SITES = area_of(CELLS) & ~BIT[CENTRE]
_ABOVE_LAST_ROW = area_of(STREETS["south"])


def _streets_closing(gap: Cell, corner: Cell) -> dict[str, Area]:
    """By direction, the cells from which a street covers `gap` and leaves `corner` as water."""
    return {
        direction: area_of(
            cell
            for cell, street in STREETS[direction].items()
            if street.area & BIT[gap] and not street.area & BIT[corner]
        )
        for direction in STREET_DIRS
    }


# The key is one of a village's approaches, and the value the streets that close the other.
_CLOSING_STREETS = {
    village.approaches & ~BIT[gap]: _streets_closing(gap, village.corner)
    for village in VILLAGES
    for gap in NEIGHBOURS[village.corner].values()
}


def house_room(state: State) -> Area:
    blocked = state.covered | BIT[state.ghost]
    for piece in state.pieces:
        if piece.number:
            blocked |= SURROUNDINGS[piece.cell]
    return _HOUSE_SITES & ~blocked


def street_room(state: State) -> dict[str, Area]:
    """By direction, the cells from which a street can be laid."""
    free = _STREET_SITES & ~(state.covered | BIT[state.ghost])
    # Bits run down each column, so the cell to the south is 1 bit on, and that to the east SIZE.
    east = free & (free >> SIZE)
    south = free & (free >> 1) & _ABOVE_LAST_ROW
    for village in state.setup.villages:
        if walls := walling_streets(state, village):
            east, south = east & ~walls["east"], south & ~walls["south"]
    return {"east": east, "south": south}


def street_directions(state: State) -> list[str]:
    """The directions in which a street fits somewhere."""
    return [direction for direction, room in street_room(state).items() if room]


def walling_streets(state: State, village: Village) -> dict[str, Area]:
    """By direction, the cells from which a street would wall the village in. Empty if none would.

    A village is walled in if its corner is water and both cells beside the corner are covered.
    """
    return _CLOSING_STREETS.get(state.covered & (BIT[village.corner] | village.approaches), {})
