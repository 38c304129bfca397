"""Scores the tiles that are still held when play has stopped, and ranks the players."""

from collections.abc import Iterable

from doubloon.games.protocol import Chance, Event
from doubloon.games.toolkit import PendingEvents, rank
from doubloon.games.vigo.events import evolve
from doubloon.games.vigo.state import State, tiles_to_json
from doubloon.games.vigo.tiles import HELD_PIRATE_POINTS, PIECES, STILL_HELD, Tile


def score(state: State, chance: Chance) -> list[Event]:
    pending = PendingEvents(state, evolve)
    for seat, player in enumerate(state.players):
        points = final_count(player.held, seat)
        pending.emit(
            "held_tiles_counted",
            seat=seat,
            tiles=tiles_to_json(player.held),
            points=points,
            score=player.score + points,
        )
    pending.emit("players_ranked", ranks=rank([player.score for player in pending.state.players]))
    return pending.events


def final_count(held: Iterable[Tile], seat: int) -> int:
    kinds = [tile.kind for tile in held]
    pieces = sum(STILL_HELD.of(kind, seat) for kind in kinds if kind in PIECES)
    return pieces + HELD_PIRATE_POINTS * kinds.count("pirate")
