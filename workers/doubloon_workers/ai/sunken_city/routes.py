"""The casual player's cheapest routes, over the pieces that stand and those that could."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from doubloon.games.sunken_city.lake import BIT, HOUSES, SIZE, STREETS, Area, Piece
from doubloon.games.sunken_city.state import State
from doubloon_workers.ai.sunken_city.board import CELL, Board, board_of, house_sites, street_sites

# What a piece that has yet to be raised adds to a route, in steps.
RAISE_COST = 1.2

_EAST, _SOUTH = (
    {BIT[cell]: street for cell, street in STREETS[way].items()} for way in ("east", "south")
)


class Route(NamedTuple):
    cost: float
    pieces: tuple[Piece, ...]
    """In walking order. Some may have yet to be raised."""


class PossiblePieces(NamedTuple):
    """The pieces that stand, and the cells where others could be raised."""

    standing: tuple[Piece, ...]
    board: Board
    east: Area
    south: Area
    sites: Area
    number: int
    """The house that would rise on a site."""


def possible_pieces(state: State, seat: int) -> PossiblePieces:
    """Returns what stands, every street that could, and the best house left on every site."""
    board, ghost = board_of(state.pieces), BIT[state.ghost]
    east, south = street_sites(board, ghost, len(state.adventurers)) if any(state.piles) else (0, 0)
    hidden = state.adventurers[seat].hidden
    number = max(state.supply_houses, key=lambda number: (number in hidden, number), default=0)
    sites = house_sites(board) & ~ghost if number else 0
    return PossiblePieces(state.pieces, board, east, south, sites, number)


@lru_cache(maxsize=16)
def routes(possible: PossiblePieces, start: Area, goals: Area) -> dict[Piece, Route]:
    """Returns the cheapest route to each piece whose first cell is in `goals`, in the order found.

    Routes begin with a piece that covers a cell of `start`. An empty cell in `goals` stands for a
    new house.
    """
    pieces, board, east, south, sites, number = possible
    standing = {BIT[piece.cell]: piece for piece in pieces}
    unreached, sites = sum(standing), sites & goals
    goals &= unreached | sites
    found: dict[Piece, Route] = {}
    frontier: list[tuple[float, int, tuple[Piece, ...]]] = []
    way: tuple[Piece, ...] = ()
    cost, near, unseen, order = 0.0, start, -1, 0
    while goals:
        # A piece costs the same from every side, so the first route to touch it is the best.
        if fresh := near & unseen:
            unseen ^= fresh
            west, north = fresh >> SIZE, fresh >> 1
            walked, raised = cost + 1, cost + (1 + RAISE_COST)
            old = (fresh | west & board.east | north & board.south) & unreached
            new_east, new_south = (fresh | west) & east, (fresh | north) & south
            unreached, east, south = unreached ^ old, east ^ new_east, south ^ new_south
            for cells, named, price in (
                (old, standing, walked),
                (new_east, _EAST, raised),
                (new_south, _SOUTH, raised),
            ):
                while cells:
                    cell = cells & -cells
                    cells ^= cell
                    piece = named[cell]
                    if named is standing and cell & goals:
                        found[piece] = Route(price, (*way, piece))
                    if piece.rim & unseen:
                        order += 1
                        heappush(frontier, (price, order, (*way, piece)))
            cells = fresh & sites
            goals &= ~(old | cells)
            while cells:
                cell = cells & -cells
                cells ^= cell
                house = HOUSES[number][CELL[cell]]
                found[house] = Route(raised, (*way, house))
        if not frontier:
            break
        cost, _, way = heappop(frontier)
        near = way[-1].rim
    return found
