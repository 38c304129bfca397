"""The fixed facts, as the API serves them."""

from doubloon.games.vigo import board, tiles
from doubloon.games.vigo.chests import CHEST_SIZES
from doubloon.games.vigo.state import MAX_IDLE_ROUNDS

DATA = {
    "columns": board.COLUMNS,
    "rows": board.ROWS,
    "directions": {name: {"dx": dx, "dy": dy} for name, (dx, dy) in board.DIRECTIONS.items()},
    "longest_sail": board.MAX_SAIL_DISTANCE,
    "colours": list(tiles.COLOURS),
    "kinds": [{"kind": name, **kind._asdict()} for name, kind in tiles.KINDS.items()],
    "most_held": tiles.MAX_HELD,
    "chest_sizes": list(CHEST_SIZES),
    "most_idle_rounds": MAX_IDLE_ROUNDS,
    "points": {
        "in_chest": {**tiles.IN_CHEST._asdict(), "lock_with_key": tiles.LOCK_POINTS},
        "still_held": {**tiles.STILL_HELD._asdict(), "pirate": tiles.HELD_PIRATE_POINTS},
        "sailboat": tiles.SAILBOAT_POINTS,
        "last_sailboat_bonus": tiles.LAST_SAILBOAT_BONUS,
    },
}
