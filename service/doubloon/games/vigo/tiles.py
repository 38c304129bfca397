"""The 108 tiles, and what they are worth."""

from typing import Literal, NamedTuple

COLOURS = ("red", "blue", "green", "yellow", "white", "purple")
"""The players' colours, by seat."""
BROWN = "brown"
TREASURES = ("crown", "necklace", "diamond", "ring", "coin", "goblet")
PLAYABLE = ("pirate", "dolphin", "wave")
SAILBOATS = 6
MAX_HELD = 9

SAILBOAT_POINTS = 10
LAST_SAILBOAT_BONUS = 60
LOCK_POINTS = 40
HELD_PIRATE_POINTS = -50


class PiecePoints(NamedTuple):
    own: int
    other: int
    brown: int

    def of(self, kind: str, seat: int) -> int:
        colour = KINDS[kind].colour
        if colour == BROWN:
            return self.brown
        return self.own if colour == COLOURS[seat] else self.other


IN_CHEST = PiecePoints(own=40, other=20, brown=10)
STILL_HELD = PiecePoints(own=20, other=10, brown=5)


class Kind(NamedTuple):
    category: Literal["event", "key", "piece"]
    copies: int
    colour: str | None = None
    lock: bool = False
    treasure: str | None = None


# A draw is an index into the tiles in this order, so stored logs depend on the order.
KINDS = {
    **{event: Kind("event", 6) for event in PLAYABLE},
    "sailboat": Kind("event", SAILBOATS),
    **{f"{colour}_key": Kind("key", 1, colour) for colour in COLOURS},
    **{f"{colour}_lock": Kind("piece", 1, colour, lock=True) for colour in COLOURS},
    **{f"{colour}_piece": Kind("piece", 5, colour) for colour in COLOURS},
    "empty": Kind("piece", 6, BROWN),
    **{treasure: Kind("piece", 6, BROWN, treasure=treasure) for treasure in TREASURES},
}

ALL_TILES = tuple(name for name, kind in KINDS.items() for _ in range(kind.copies))
PIECES = frozenset(name for name, kind in KINDS.items() if kind.category == "piece")
KEY_FOR = {f"{colour}_lock": f"{colour}_key" for colour in COLOURS}


class Tile(NamedTuple):
    """A tile that has been seen. Its id is the square it started on."""

    id: int
    kind: str
