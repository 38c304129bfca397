"""Encodes moves and states for machine learning: a fixed action table and a feature vector."""

from collections import Counter
from functools import cache

from doubloon.games.deep_sea.state import (
    AIR,
    CHIP_VALUES,
    DIE_SIDES,
    DIVES,
    LEVELS,
    STACK_SIZE,
    Diver,
    Item,
    State,
)
from doubloon.games.encoding import fractions_present, one_hot
from doubloon.games.protocol import Move
from doubloon.games.toolkit import seats_from

# A diver with this many items cannot move on any roll, and so cannot reach another item.
MAX_CARRIED = 2 * DIE_SIDES

_CHIPS = Counter(value for level in LEVELS for value in CHIP_VALUES[level])
_MAX_PATH_LENGTH = _CHIPS.total()
_MAX_POINTS = sum(_CHIPS.elements())


def actions(seats: int, seat: int) -> list[Move]:
    return [
        {"type": "roll", "direction": "down"},
        {"type": "roll", "direction": "up"},
        {"type": "take"},
        {"type": "pass"},
        *({"type": "drop", "item": item} for item in range(MAX_CARRIED)),
    ]


def features(state: State, seat: int) -> list[float]:
    order = seats_from(seat, len(state.divers))
    numbers = [
        state.must_carry_to_turn,
        state.air / AIR,
        state.phase == "search",
        *one_hot(state.dive, range(1, DIVES + 1)),
        *one_hot(state.last_aboard, order),
        *_items(state.path, _MAX_PATH_LENGTH),
    ]
    for other in order:
        numbers += _diver(state, state.divers[other])
    return numbers


def _diver(state: State, diver: Diver) -> list[float]:
    underfoot = state.path[diver.position - 1] if diver.position else None
    return [
        diver.position / _MAX_PATH_LENGTH,
        diver.direction == "up",
        diver.aboard,
        len(diver.carrying) / MAX_CARRIED,
        diver.score / _MAX_POINTS,
        *one_hot(diver.position, range(_MAX_PATH_LENGTH + 1)),
        *_item(underfoot),
        *_items(diver.carrying, MAX_CARRIED),
        *fractions_present([chip.value for chip in diver.banked], _CHIPS),
    ]


def _items(items: tuple[Item, ...], slots: int) -> list[float]:
    padded = (*items, *[None] * (slots - len(items)))
    return [number for item in padded for number in _item(item)]


@cache  # Without the cache, a step of the PettingZoo environment takes 70% longer.
def _item(item: Item | None) -> tuple[float, ...]:
    """Encodes an item as a flag for a blank and then each chip's level. None is an unused slot."""
    levels = (*(item or ()), *[None] * STACK_SIZE)[:STACK_SIZE]
    return (item == (), *(flag for level in levels for flag in one_hot(level, LEVELS)))
