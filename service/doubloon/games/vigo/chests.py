"""What may go in a chest, and what a chest scores."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from doubloon.games.vigo.tiles import IN_CHEST, KEY_FOR, LOCK_POINTS, PIECES, TREASURES, Tile

CHEST_SIZES = (4, 6, 8, 10)


class Appraisal(NamedTuple):
    keys: list[Tile]
    worth: int
    multiplier: int

    @property
    def points(self) -> int:
        return self.worth * self.multiplier


def pieces_among(tiles: Iterable[Tile]) -> list[Tile]:
    return [tile for tile in tiles if tile.kind in PIECES]


def largest_chest(pieces: int) -> int:
    """The size of the largest chest that this many pieces can make, or 0."""
    for size in reversed(CHEST_SIZES):
        if size <= pieces:
            return size
    return 0


def appraise(pieces: Sequence[Tile], held: Iterable[Tile], seat: int) -> Appraisal:
    """Values a chest of `pieces`, together with the keys in `held` that fit its locks."""
    kinds = [piece.kind for piece in pieces]
    fitting = [KEY_FOR[kind] for kind in kinds if kind in KEY_FOR]
    keys = [tile for tile in held if tile.kind in fitting]
    worth = sum(IN_CHEST.of(kind, seat) for kind in kinds) + LOCK_POINTS * len(keys)
    return Appraisal(keys, worth, max(1, *map(kinds.count, TREASURES)))
