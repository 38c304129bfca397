"""The game's constants and its state."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from doubloon.games.protocol import Json
from doubloon.games.sunken_city.lake import (
    BIT,
    CENTRE,
    HOUSE_NUMBERS,
    HOUSES,
    VILLAGES,
    Area,
    Cell,
    Piece,
    Village,
)
from doubloon.games.toolkit import quick_replace

CHEST = 12
TREASURES = (*HOUSE_NUMBERS, CHEST)
TOKENS = 8
TOKEN_STEPS = 3
GHOST_STEPS_IN_TERRITORY = 3
PILES = (1, 2, 3, 4, 5, 6)
# The round in which this pile runs out is the last.
CLOSING_PILE = 5


class Card(NamedTuple):
    raises: int
    steps: int


CARDS = {1: Card(0, 7), 2: Card(1, 6), 3: Card(2, 5), 4: Card(2, 4), 5: Card(3, 3), 6: Card(4, 1)}
DICE = {"beige": (1, 2, 2, 3, 3, 4), "black": (0, 1, 2, 2, 3, 3), "purple": (0, 1, 1, 2, 2, 3)}


class Setup(NamedTuple):
    """The components that depend on the number of seats."""

    villages: tuple[Village, ...]
    piles: tuple[int, ...]
    die: str


SETUPS = {
    2: Setup(VILLAGES[::2], (20, 1, 1, 1, 1, 0), "beige"),
    3: Setup(VILLAGES[:3], (23, 1, 1, 1, 1, 0), "black"),
    4: Setup(VILLAGES, (26, 1, 1, 1, 1, 0), "purple"),
}


@quick_replace
class Adventurer(NamedTuple):
    on: Piece | None = None
    """The piece on which the adventurer stands; None in the village."""
    hand: tuple[int, ...] = tuple(CARDS)
    carried: tuple[int, ...] = ()
    saved: tuple[int, ...] = ()
    tokens: int = 0

    @property
    def hidden(self) -> list[int]:
        found = self.carried + self.saved
        return [treasure for treasure in TREASURES if treasure not in found]


@quick_replace
class Budget(NamedTuple):
    """What the mover has done and may still do in this turn."""

    card: int | None = None
    raises: int = 0
    steps: int = 0
    house_raised: bool = False
    placing_house: int | None = None
    placing_street: str | None = None
    ghost_woken: bool = False
    ghost_steps: int = 0

    @property
    def phase(self) -> Literal["card", "act", "place"]:
        if self.card is None:
            return "card"
        return "place" if self.placing_house or self.placing_street else "act"


@quick_replace
class State(NamedTuple):
    adventurers: tuple[Adventurer, ...]
    piles: tuple[int, ...]
    pieces: tuple[Piece, ...]
    """Sorted, so that equal positions are equal states."""
    covered: Area
    """The cells that `pieces` cover."""
    ghost: Cell = CENTRE
    supply_tokens: int = TOKENS
    round: int = 1
    turn: int | None = 0
    budget: Budget = Budget()
    ranks: tuple[int, ...] | None = None

    @property
    def setup(self) -> Setup:
        return SETUPS[len(self.adventurers)]

    @property
    def supply_houses(self) -> list[int]:
        standing = {piece.number for piece in self.pieces}
        return [number for number in HOUSE_NUMBERS if number not in standing]

    @property
    def draw_pile(self) -> int | None:
        for pile in PILES:
            if self.piles[pile - 1]:
                return pile
        return None

    @property
    def discard_pile(self) -> int:
        return min((self.draw_pile or CLOSING_PILE) + 1, PILES[-1])

    @property
    def last_round(self) -> bool:
        return not self.piles[CLOSING_PILE - 1]

    def piece_at(self, cell: Cell) -> Piece | None:
        """The piece that covers a cell of the lake; None on water."""
        return next((piece for piece in self.pieces if piece.area & BIT[cell]), None)

    def with_pieces(self, pieces: Iterable[Piece]) -> "State":
        laid = tuple(sorted(pieces, key=lambda piece: piece.cell))
        return self._replace(pieces=laid, covered=sum(piece.area for piece in laid))


def setup(seats: int, options: Json) -> State:
    first = HOUSES[10][CENTRE]
    return State((Adventurer(),) * seats, SETUPS[seats].piles, (first,), first.area)


def treasures_to_find(adventurer: Adventurer, piece: Piece) -> list[int]:
    """The treasures that the adventurer would find by entering the piece."""
    if not piece.number:
        return []
    inside = (piece.number, CHEST) if piece.cell == CENTRE else (piece.number,)
    found = adventurer.carried + adventurer.saved
    return [treasure for treasure in inside if treasure not in found]
