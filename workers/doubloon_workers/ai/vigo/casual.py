"""The casual player: remembers tiles, collects like treasures, and then builds a large chest."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from doubloon.games import Move
from doubloon.games.vigo.board import COURSES, LINES
from doubloon.games.vigo.chests import appraise, largest_chest, pieces_among
from doubloon.games.vigo.moves import destination, wave_line
from doubloon.games.vigo.state import MAX_IDLE_ROUNDS, State, sailboats_taken
from doubloon.games.vigo.tiles import (
    KEY_FOR,
    KINDS,
    MAX_HELD,
    PIECES,
    SAILBOAT_POINTS,
    SAILBOATS,
    Tile,
)
from doubloon_workers.ai.vigo.endgame import closing_margin, totals

# The value in points of tiles that add nothing to a chest.
EVENT_VALUES = {"pirate": 45, "dolphin": 45, "wave": 2, "sailboat": SAILBOAT_POINTS}
LONE_KEY = 4
FIRST_TREASURE = 10
# The value of ending the game: positive for the winner, negative for anybody else.
VICTORY = 1000
# The weight of next turn's best tile, which a rival may reach first.
NEXT_TURN_WEIGHT = 0.3
# With this few sailboats left, any turn may be the last.
FEW_SAILBOATS = 1


def casual(state: State, moves: list[Move], rng: Random) -> Move:
    seat = state.turn
    assert seat is not None
    if state.chest:
        return continue_building(state, seat)

    # A pirate comes first, because one still held at the end costs 50.
    if raids := _of_type(moves, "pirate"):
        return _best(raids, [_loot_worth(state, seat, move) for move in raids], rng)
    if leaps := _of_type(moves, "dolphin"):
        return _best_destination(state, seat, leaps, rng)
    if waves := _of_type(moves, "wave"):
        return _best(waves, [_tiles_revealed(state, move) for move in waves], rng)
    if state.phase != "build":
        return _best_destination(state, seat, moves, rng)
    return _build_or_end_turn(state, seat)


def _of_type(moves: list[Move], kind: str) -> list[Move]:
    return [move for move in moves if move["type"] == kind]


def _best(moves: list[Move], move_values: Sequence[float], rng: Random) -> Move:
    best = max(move_values)
    return rng.choice(
        [move for move, value in zip(moves, move_values, strict=True) if value == best]
    )


@lru_cache(maxsize=256)
def _hand_worth(held: tuple[Tile, ...], seat: int) -> int:
    """Returns the hand's points, as if all its pieces formed one chest."""
    return appraise(pieces_among(held), held, seat).points


def _gain(held: Sequence[Tile], seat: int, kind: str) -> int:
    """Returns what one more tile of this kind is worth to a player who holds `held`."""
    if kind in EVENT_VALUES:
        return EVENT_VALUES[kind]
    gain = _hand_worth((*held, Tile(-1, kind)), seat) - _hand_worth(tuple(held), seat)
    if kind in KEY_FOR.values():
        return gain or LONE_KEY
    return gain + FIRST_TREASURE if KINDS[kind].treasure else gain


def _loss(held: Sequence[Tile], seat: int, tile: Tile) -> int:
    return _gain([other for other in held if other != tile], seat, tile.kind)


def _loot_worth(state: State, seat: int, raid: Move) -> float:
    victim = state.players[raid["seat"]]
    loot = victim.holding(raid["tile"])
    if loot.kind == "pirate":
        # A stolen pirate cannot be played this turn, and stealing it spares its holder the penalty.
        return 0
    harm = _loss(victim.held, raid["seat"], loot) / (len(state.players) - 1)
    return _gain(state.players[seat].held, seat, loot.kind) + harm


def _tiles_revealed(state: State, wave: Move) -> int:
    line, number = wave_line(wave)
    tiles = [state.board[square] for square in LINES[line][number]]
    return sum(tile.kind is None for tile in tiles if tile)


def _best_destination(state: State, seat: int, moves: list[Move], rng: Random) -> Move:
    worths = _square_worths(state, seat)
    stops = [destination(state, seat, move) for move in moves]
    move_values = [
        worths[stop]
        + NEXT_TURN_WEIGHT * max(worths[s] for line in COURSES[stop].values() for s in line)
        for stop in stops
    ]
    return _best(moves, move_values, rng)


def _square_worths(state: State, seat: int) -> list[float]:
    held = state.players[seat].held
    kinds = {tile.kind for tile in state.board if tile and tile.kind}.union(state.unseen)
    gains = {kind: _gain(held, seat, kind) for kind in kinds}
    if sailboats_taken(state) == SAILBOATS - 1:
        gains["sailboat"] = VICTORY if last_sailboat_wins(state, seat) else -VICTORY
    unseen = sum(gains[kind] for kind in state.unseen) / max(1, len(state.unseen))
    return [0 if not tile else gains[tile.kind] if tile.kind else unseen for tile in state.board]


def last_sailboat_wins(state: State, seat: int) -> bool:
    return closing_margin(totals(state), seat) >= 0


def _build_or_end_turn(state: State, seat: int) -> Move:
    held = state.players[seat].held
    can_build = largest_chest(len(pieces_among(held))) > 0
    if can_build and end_is_near(state):
        return continue_building(state, seat)
    if len(held) <= MAX_HELD:
        return {"type": "end_turn"}
    least = min(held, key=lambda tile: _loss(held, seat, tile))
    # A larger chest multiplies more, so it is worth dropping a lone key or a wave to wait for it.
    if can_build and (least.kind in PIECES or _loss(held, seat, least) > LONE_KEY):
        return continue_building(state, seat)
    return {"type": "discard", "tile": least.id}


def end_is_near(state: State) -> bool:
    few_left = SAILBOATS - sailboats_taken(state) <= FEW_SAILBOATS
    return few_left or state.idle_rounds >= MAX_IDLE_ROUNDS - 1


def continue_building(state: State, seat: int) -> Move:
    """Takes one step towards the largest chest, which leaves out at most the least useful piece."""
    held = state.players[seat].held
    pieces = pieces_among(held)
    if len(state.chest) == largest_chest(len(pieces)):
        return {"type": "build"}
    spare = [piece for piece in pieces if piece not in state.chest]
    return {"type": "add", "tile": max(spare, key=lambda piece: _loss(held, seat, piece)).id}
