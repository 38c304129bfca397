"""Values a hand: the chest that it can grow into, minus the cost of the turns that takes."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from doubloon.games.vigo.chests import CHEST_SIZES, largest_chest
from doubloon.games.vigo.scoring import final_count
from doubloon.games.vigo.tiles import (
    HELD_PIRATE_POINTS,
    IN_CHEST,
    KEY_FOR,
    KINDS,
    LOCK_POINTS,
    PIECES,
    STILL_HELD,
    TREASURES,
    Tile,
)

Counts = list[int]
"""A hand as counts: one for each treasure in order, and then one for each slot below."""
OWN, OTHER, EMPTY, FITTED_KEY, DOLPHIN, PIRATE, USELESS = range(len(TREASURES), len(TREASURES) + 7)

FULL_CHEST = CHEST_SIZES[-1]
# With this many turns left or more, the end of the game changes no plan.
AMPLE_TURNS = 12
# The share of a chest's points that each turn of waiting risks when the game is about to end.
LATE_RISK = 0.04
# With this many turns to fill a chest, a collector finds half of the treasures it ever would.
HALF_FOUND_TURNS = 2.5

COUNTERPARTS = {**KEY_FOR, **{key: lock for lock, key in KEY_FOR.items()}}
"""Maps each lock to its key, and each key to its lock."""


class Conditions(NamedTuple):
    """The conditions for filling a chest. They are integers, so that plans can be cached."""

    filler: int
    """The points of a typical piece that is still on the board."""
    turn_cost: int
    """The cost of a turn, in points."""
    turns: int


@cache
def slots(seat: int) -> dict[str, int]:
    """Maps each kind to its slot. A key also counts as `FITTED_KEY` if its lock is in the hand."""
    by_points = {IN_CHEST.own: OWN, IN_CHEST.other: OTHER, IN_CHEST.brown: EMPTY}
    return {
        **dict.fromkeys(KINDS, USELESS),
        **{kind: by_points[IN_CHEST.of(kind, seat)] for kind in KINDS if kind in PIECES},
        **{kind: slot for slot, kind in enumerate(TREASURES)},
        "dolphin": DOLPHIN,
        "pirate": PIRATE,
    }


def count_slots(kinds: Sequence[str], seat: int) -> Counts:
    counts, slot_of = [0] * (USELESS + 1), slots(seat)
    for kind in kinds:
        counts[slot_of[kind]] += 1
        if kind in KEY_FOR and KEY_FOR[kind] in kinds:
            counts[FITTED_KEY] += 1
    return counts


def without(kinds: Sequence[str], gone: Iterable[str]) -> list[str]:
    left = list(kinds)
    for kind in gone:
        left.remove(kind)
    return left


def chest_value(
    group: int, supply: float, rest: tuple[int, int, int, int], room: int, conditions: Conditions
) -> float:
    """Values a chest built on `group` like treasures, of which `supply` more can be taken.

    `rest` counts the hand's own, other and brown pieces and fitted keys. The chest and its keys may
    take up `room` places.
    """
    own, other, brown, keys = rest
    # A brown piece can be discarded for a better one, so it counts as half a filled place.
    turns = min(room - group - own - other - keys - brown / 2, conditions.turns)
    if turns <= 0:
        return best_chest_value(group, 0, rest, room, conditions)
    more = min(supply * turns / (turns + HALF_FOUND_TURNS), turns)
    whole = int(more)
    low = best_chest_value(group, whole, rest, room, conditions)
    return low + (more - whole) * (best_chest_value(group, whole + 1, rest, room, conditions) - low)


@lru_cache(maxsize=1 << 16)
def best_chest_value(
    group: int, more: int, rest: tuple[int, int, int, int], room: int, conditions: Conditions
) -> float:
    """Returns the best chest's value, if up to `more` treasures can be added to `group`."""
    own, other, brown, keys = rest
    filler, turn_cost, turns = conditions
    if more:
        best = best_chest_value(group, more - 1, rest, room, conditions)
    else:
        best = (IN_CHEST.own * own + IN_CHEST.other * other + IN_CHEST.brown * (group + brown)) / 2
    treasures = group + more
    multiplier = treasures or 1
    risk = LATE_RISK * (1 - turns / AMPLE_TURNS)
    upgrades = (filler - IN_CHEST.brown) * multiplier > turn_cost
    for size in CHEST_SIZES:
        if not treasures <= size <= room:
            continue
        gaps = size - treasures
        owns = min(own, gaps)
        others = min(other, gaps - owns)
        gaps -= owns + others
        browns = min(brown, max(0, gaps + more - turns) if upgrades else gaps, gaps)
        fetched = more + gaps - browns
        if fetched > turns:
            continue
        used_keys = min(keys, room - size)
        points = multiplier * (
            IN_CHEST.brown * (treasures + browns)
            + IN_CHEST.own * owns
            + IN_CHEST.other * others
            + LOCK_POINTS * used_keys
            + filler * (gaps - browns)
        )
        carried = min(own + other - owns - others, room - size - used_keys)
        best = max(best, points * (1 - risk * fetched) + turn_cost * (carried - fetched))
    return best


def score_if_built(held: Sequence[Tile], seat: int) -> int:
    """Returns a hand's score if its best chest were built at once and the game then ended.

    The best chest is always the largest, which leaves out at most one piece.
    """
    kinds = [tile.kind for tile in held]
    pieces = [kind for kind in kinds if kind in PIECES]
    if not largest_chest(len(pieces)):
        return final_count(held, seat)
    points = {
        kind: IN_CHEST.of(kind, seat) + LOCK_POINTS * (KEY_FOR.get(kind) in kinds)
        for kind in pieces
    }
    worth = sum([points[kind] for kind in pieces])
    groups = [pieces.count(kind) for kind in TREASURES]
    multiplier, penalty = max(1, *groups), HELD_PIRATE_POINTS * kinds.count("pirate")
    if len(pieces) in CHEST_SIZES:
        return worth * multiplier + penalty
    sole = multiplier > 1 and groups.count(multiplier) == 1
    needed = TREASURES[groups.index(multiplier)] if sole else None
    return penalty + max(
        (worth - points[odd]) * (multiplier - (odd == needed)) + STILL_HELD.of(odd, seat)
        for odd in points
    )
