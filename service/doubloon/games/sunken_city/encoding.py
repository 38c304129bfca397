"""Encodes moves and states for machine learning: a fixed action table and a feature vector."""

from doubloon.games.encoding import many_hot, one_hot, squash
from doubloon.games.protocol import Move
from doubloon.games.sunken_city.lake import (
    BIT,
    CELLS,
    COMPASS,
    HOUSE_NUMBERS,
    STREET_DIRS,
    VILLAGES,
    Area,
)
from doubloon.games.sunken_city.state import (
    CARDS,
    TOKENS,
    TREASURES,
    Budget,
    State,
    treasures_to_find,
)
from doubloon.games.toolkit import seats_from

_ROW_BY_ROW = sorted(CELLS, key=lambda cell: (cell.y, cell.x))
_BITS = [BIT[cell] for cell in _ROW_BY_ROW]
_TYPICAL_ROUNDS = 10
_TYPICAL_COUNT = 3


def actions(seats: int, seat: int) -> list[Move]:
    return [
        *({"type": kind, "x": x, "y": y} for kind in ("place", "step") for x, y in _ROW_BY_ROW),
        *({"type": "card", "card": card} for card in CARDS),
        *({"type": "house", "number": number} for number in HOUSE_NUMBERS),
        *({"type": "street", "dir": way} for way in STREET_DIRS),
        *({"type": "ghost", "dir": way} for way in COMPASS),
        *({"type": kind} for kind in ("waste", "home", "token", "wake", "end")),
    ]


def features(state: State, seat: int) -> list[float]:
    order = seats_from(seat, len(state.adventurers))
    numbers = [1.0 if area & bit else 0.0 for area in _planes(state, order) for bit in _BITS]
    numbers += [
        squash(state.round, _TYPICAL_ROUNDS),
        state.last_round,
        state.supply_tokens / TOKENS,
        *(squash(streets, _TYPICAL_COUNT) for streets in state.piles),
        *_budget(state.budget),
    ]
    for other in order:
        adventurer = state.adventurers[other]
        numbers += [
            adventurer.tokens / TOKENS,
            *one_hot(state.setup.villages[other], VILLAGES),
            *many_hot(adventurer.hand, CARDS),
            *many_hot(adventurer.carried, TREASURES),
            *many_hot(adventurer.saved, TREASURES),
        ]
    return numbers


def _planes(state: State, order: list[int]) -> list[Area]:
    """One grid per feature. The two street grids mark only each street's north or west cell."""
    houses = {piece.number: piece.area for piece in state.pieces if piece.number}
    planes = [
        state.covered,
        BIT[state.ghost],
        *(houses.get(number, 0) for number in HOUSE_NUMBERS),
        *(sum(BIT[one.cell] for one in state.pieces if one.dir == way) for way in STREET_DIRS),
    ]
    for seat in order:
        adventurer = state.adventurers[seat]
        planes += [
            adventurer.on.area if adventurer.on else 0,
            BIT[state.setup.villages[seat].corner],
            sum(piece.area for piece in state.pieces if treasures_to_find(adventurer, piece)),
        ]
    return planes


def _budget(budget: Budget) -> list[float]:
    return [
        *one_hot(budget.card, list(CARDS)),
        *one_hot(budget.placing_house, HOUSE_NUMBERS),
        *one_hot(budget.placing_street, STREET_DIRS),
        *(squash(n, _TYPICAL_COUNT) for n in (budget.raises, budget.steps, budget.ghost_steps)),
        budget.house_raised,
        budget.ghost_woken,
    ]
