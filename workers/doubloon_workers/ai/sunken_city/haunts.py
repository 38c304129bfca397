"""Where the ghost can go, and what he sinks on the way."""

from typing import NamedTuple

from doubloon.games.sunken_city.lake import Area
from doubloon_workers.ai.sunken_city.board import RIM, cells_of
from doubloon_workers.ai.sunken_city.position import Position

_NEXT = {cell: list(cells_of(rim)) for cell, rim in RIM.items() if cell.bit_count() == 1}


class Haunt(NamedTuple):
    position: Position
    """With no ghost steps left."""
    path: tuple[Area, ...]


def haunts(position: Position) -> list[Haunt]:
    """The shortest way to each outcome, shortest first. The first leaves him where he is."""
    still = position._replace(ghost_steps=0)
    after = {position.board.covered: still}
    found = [Haunt(still, ())]
    seen = {(position.ghost, position.board.covered)}
    for here, path in found:
        if len(path) == position.ghost_steps:
            break
        under = here.board.whole(here.ghost)
        for cell in _NEXT[here.ghost]:
            covered = here.board.covered & ~(0 if cell & under else under)
            if (cell, covered) not in seen:
                seen.add((cell, covered))
                if covered not in after:
                    after[covered] = here.sunk(under)
                found.append(Haunt(after[covered]._replace(ghost=cell), (*path, cell)))
    return found
