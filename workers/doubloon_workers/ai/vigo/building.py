"""The end of a turn: which pieces to build with, which to keep and which to drop."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from doubloon.games.vigo.chests import CHEST_SIZES, appraise, pieces_among
from doubloon.games.vigo.scoring import final_count
from doubloon.games.vigo.state import MAX_IDLE_ROUNDS
from doubloon.games.vigo.tiles import IN_CHEST, KEY_FOR, LOCK_POINTS, MAX_HELD, TREASURES, Tile
from doubloon_workers.ai.search import best
from doubloon_workers.ai.vigo.ending import (
    STAKE,
    closing_margin,
    closing_odds,
    sailboat_squares,
    threat,
    totals,
    totals_if_built,
)
from doubloon_workers.ai.vigo.hands import FULL_CHEST
from doubloon_workers.ai.vigo.outlook import Outlook

# With so few turns left, a chest may be worth building before the hand is full.
FEW_TURNS = 4


class Finish(NamedTuple):
    kept: Sequence[Tile]
    chest: Sequence[Tile] = ()
    points: int = 0
    dropped: Tile | None = None


def best_finish(
    outlook: Outlook, seat: int, held: Sequence[Tile], begun: Sequence[Tile] = ()
) -> Finish:
    """What to do with `held` after sailing. A chest that is `begun` has to be completed."""
    finishes = []
    if begun or len(held) >= MAX_HELD or outlook.turns < FEW_TURNS or outlook.sailboats == 1:
        finishes += [_building(chest, held, seat) for chest in _chests(outlook, seat, held, begun)]
    if not begun:
        finishes += _without_building(held)
    if len(finishes) == 1:
        return finishes[0]
    fresh_start = outlook.worth([], seat)

    def merit(finish: Finish) -> float:
        kept = outlook.worth([tile.kind for tile in finish.kept], seat)
        # The next chest's prospects are no reason to hurry this one: they will keep.
        early = outlook.style.patience * fresh_start * len(finish.chest) / FULL_CHEST
        return finish.points + kept - early + _closing_worth(outlook, seat, finish)

    return best(finishes, merit)


def _without_building(held: Sequence[Tile]) -> list[Finish]:
    if len(held) <= MAX_HELD:
        return [Finish(held)]
    one_of_each = {tile.kind: tile for tile in held}.values()
    return [Finish([it for it in held if it != tile], dropped=tile) for tile in one_of_each]


def _building(chest: Sequence[Tile], held: Sequence[Tile], seat: int) -> Finish:
    appraisal = appraise(chest, held, seat)
    kept = [tile for tile in held if tile not in chest and tile not in appraisal.keys]
    return Finish(kept, chest, appraisal.points)


def _chests(
    outlook: Outlook, seat: int, held: Sequence[Tile], begun: Sequence[Tile]
) -> list[list[Tile]]:
    """Each size round each group of treasures, filled with the richest pieces or the poorest."""
    counts = Counter([tile.kind for tile in held])
    promise = {
        kind: counts[kind] + more for kind, more in zip(TREASURES, outlook.supply, strict=True)
    }

    def points(piece: Tile) -> int:
        return IN_CHEST.of(piece.kind, seat) + LOCK_POINTS * (KEY_FOR.get(piece.kind) in counts)

    loose = [piece for piece in pieces_among(held) if piece not in begun]
    loose.sort(key=lambda piece: promise.get(piece.kind, 0))
    richest = sorted(loose, key=points, reverse=True)
    # A chest of odds and ends makes room, and saves the good pieces for a larger multiplier.
    largest = max(TREASURES, key=promise.__getitem__)
    poorest = sorted(loose, key=lambda piece: (piece.kind == largest, points(piece)))
    queues = [poorest, richest]
    for group in TREASURES:
        if counts[group] > 1:
            queues += [sorted(it, key=lambda piece: piece.kind != group) for it in queues[:2]]
    chests = [
        [*begun, *queue][:size]
        for queue in queues
        for size in reversed(CHEST_SIZES)
        if len(begun) <= size <= len(begun) + len(loose)
    ]
    return list({frozenset(chest): chest for chest in chests}.values())


def _closing_worth(outlook: Outlook, seat: int, finish: Finish) -> float:
    """Play stops at once, so only points in the bank fend off the end or let the seat force it."""
    state = outlook.state
    if outlook.sailboats > 1 and state.idle_rounds < MAX_IDLE_ROUNDS:
        return 0
    total = state.players[seat].score + finish.points + final_count(finish.kept, seat)
    if state.idle_rounds >= MAX_IDLE_ROUNDS:
        return total
    now, later = totals(state), totals_if_built(state)
    now[seat] = later[seat] = total
    square = next(iter(sailboat_squares(state)), None)
    loses = threat(outlook, seat, now, square)
    wins = closing_odds(outlook, seat, square) * (closing_margin(later, seat) > 0)
    # A rival's win is final, while the seat's own could still come a turn later.
    return STAKE * ((1 - loses) * wins - 2 * loses)
