"""The game's state, its JSON view, and the constant data that the API serves."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from doubloon.games.protocol import Json
from doubloon.games.toolkit import quick_replace
from doubloon.games.vigo.board import (
    COLUMNS,
    DIRECTIONS,
    LINES,
    MAX_SAIL_DISTANCE,
    ROWS,
    SQUARES,
    XY,
    square_at,
)
from doubloon.games.vigo.chests import CHEST_SIZES
from doubloon.games.vigo.tiles import (
    ALL_TILES,
    COLOURS,
    HELD_PIRATE_POINTS,
    IN_CHEST,
    KINDS,
    LAST_SAILBOAT_BONUS,
    LOCK_POINTS,
    MAX_HELD,
    SAILBOAT_POINTS,
    STILL_HELD,
    Tile,
)

MAX_IDLE_ROUNDS = 12

DATA = {
    "columns": COLUMNS,
    "rows": ROWS,
    "directions": {name: {"dx": dx, "dy": dy} for name, (dx, dy) in DIRECTIONS.items()},
    "longest_sail": MAX_SAIL_DISTANCE,
    "colours": list(COLOURS),
    "kinds": [{"kind": name, **kind._asdict()} for name, kind in KINDS.items()],
    "most_held": MAX_HELD,
    "chest_sizes": list(CHEST_SIZES),
    "most_idle_rounds": MAX_IDLE_ROUNDS,
    "points": {
        "in_chest": {**IN_CHEST._asdict(), "lock_with_key": LOCK_POINTS},
        "still_held": {**STILL_HELD._asdict(), "pirate": HELD_PIRATE_POINTS},
        "sailboat": SAILBOAT_POINTS,
        "last_sailboat_bonus": LAST_SAILBOAT_BONUS,
    },
}


class BoardTile(NamedTuple):
    kind: str | None = None
    """None until the tile has been seen."""
    face_up: bool = False


@quick_replace
class Player(NamedTuple):
    ship: int | None = None
    """The ship's square; None until the ship is placed."""
    held: tuple[Tile, ...] = ()
    score: int = 0
    sailboats: int = 0
    chests: tuple[int, ...] = ()
    bonus: int = 0
    final_count: int = 0

    def holding(self, tile_id: int) -> Tile:
        """The held tile with this id. Raises KeyError if there is none."""
        for tile in self.held:
            if tile.id == tile_id:
                return tile
        raise KeyError(tile_id)

    def holds(self, tile_id: int) -> bool:
        return any(tile.id == tile_id for tile in self.held)


@quick_replace
class State(NamedTuple):
    board: tuple[BoardTile | None, ...]
    """By square; None where the tile has been taken."""
    players: tuple[Player, ...]
    unseen: tuple[str, ...] = ALL_TILES
    """The kinds of the tiles not yet seen, in ALL_TILES order. A draw is an index into this."""
    out: tuple[Tile, ...] = ()
    round: int = 0
    idle_rounds: int = 0
    """Rounds begun since a tile last left the board, including the current round."""
    phase: Literal["place", "sail", "build", "over"] = "place"
    turn: int | None = 0
    event_played: bool = False
    just_taken: Tile | None = None
    chest: tuple[Tile, ...] = ()
    """The pieces picked so far, which stay held until the chest is built."""
    ranks: tuple[int, ...] | None = None


def setup(seats: int, options: Json) -> State:
    return State((BoardTile(),) * len(SQUARES), (Player(),) * seats)


def sailboats_taken(state: State) -> int:
    return sum(player.sailboats for player in state.players)


def seen_kinds(state: State) -> Counter[str]:
    seen = Counter(tile.kind for tile in state.board if tile and tile.kind)
    seen.update(tile.kind for player in state.players for tile in player.held)
    seen.update(tile.kind for tile in state.out)
    return seen


def unseen_kinds(state: State) -> tuple[str, ...]:
    """Computes `State.unseen` from the tiles that have been seen."""
    return tuple((Counter(ALL_TILES) - seen_kinds(state)).elements())


def tile_to_json(tile: Tile) -> Json:
    return {"id": tile.id, "kind": tile.kind}


def tiles_to_json(tiles: Iterable[Tile]) -> list[Json]:
    return [tile_to_json(tile) for tile in tiles]


def tile_from_json(shown: Json) -> Tile:
    return Tile(shown["id"], shown["kind"])


def tiles_from_json(shown: Iterable[Json]) -> tuple[Tile, ...]:
    return tuple(map(tile_from_json, shown))


def view(state: State) -> Json:
    squares = [
        tile and {"id": square, "kind": tile.kind, "face_up": tile.face_up}
        for square, tile in enumerate(state.board)
    ]
    return {
        "round": state.round,
        "idle_rounds": state.idle_rounds,
        "phase": state.phase,
        "turn": state.turn,
        "board": [squares[row.start : row.stop] for row in LINES["row"]],
        "players": [_player_to_json(seat, player) for seat, player in enumerate(state.players)],
        "event_played": state.event_played,
        "just_taken": state.just_taken and tile_to_json(state.just_taken),
        "chest": tiles_to_json(state.chest),
        "out": tiles_to_json(state.out),
        "ranks": None if state.ranks is None else list(state.ranks),
    }


def from_view(shown: Json, options: Json) -> State:
    state = State(
        board=tuple(
            tile and BoardTile(tile["kind"], tile["face_up"])
            for row in shown["board"]
            for tile in row
        ),
        players=tuple(map(_player_from_json, shown["players"])),
        out=tiles_from_json(shown["out"]),
        round=shown["round"],
        idle_rounds=shown["idle_rounds"],
        phase=shown["phase"],
        turn=shown["turn"],
        event_played=shown["event_played"],
        just_taken=shown["just_taken"] and tile_from_json(shown["just_taken"]),
        chest=tiles_from_json(shown["chest"]),
        ranks=None if shown["ranks"] is None else tuple(shown["ranks"]),
    )
    return state._replace(unseen=unseen_kinds(state))


def _player_to_json(seat: int, player: Player) -> Json:
    ship = player.ship
    return {
        "colour": COLOURS[seat],
        "ship": None if ship is None else {"x": XY[ship][0], "y": XY[ship][1]},
        "held": tiles_to_json(player.held),
        "score": player.score,
        "sailboats": player.sailboats,
        "chests": list(player.chests),
        "bonus": player.bonus,
        "final_count": player.final_count,
    }


def _player_from_json(shown: Json) -> Player:
    return Player(
        ship=shown["ship"] and square_at(**shown["ship"]),
        held=tiles_from_json(shown["held"]),
        score=shown["score"],
        sailboats=shown["sailboats"],
        chests=tuple(shown["chests"]),
        bonus=shown["bonus"],
        final_count=shown["final_count"],
    )
