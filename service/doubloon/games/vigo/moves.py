"""The moves open to the player whose turn it is."""

from doubloon.games.protocol import Move
from doubloon.games.vigo.board import COURSES, LINES, XY, square_at
from doubloon.games.vigo.chests import CHEST_SIZES, largest_chest, pieces_among
from doubloon.games.vigo.state import State
from doubloon.games.vigo.tiles import MOST_HELD, PLAYABLE, Tile


def legal_moves(state: State) -> list[Move]:
    seat = state.turn
    if seat is None:
        return []
    if state.phase == "place":
        return _to_free_squares(state, "place")
    if state.phase == "sail":
        return _event_moves(state, seat) + _sails(state, seat)
    if state.chest:
        build = [{"type": "build"}] if len(state.chest) in CHEST_SIZES else []
        return _additions(state, seat) + build
    return _event_moves(state, seat) + _additions(state, seat) + _ways_to_finish(state, seat)


def playable_events(state: State, seat: int) -> dict[str, Tile]:
    """By kind, the tile that playing such an event now would use."""
    if state.just_taken and state.just_taken.kind in PLAYABLE:
        return {state.just_taken.kind: state.just_taken}
    if state.phase != "sail" or state.event_played:
        return {}
    # Reversed, so that of two alike the one held longer is used.
    return {tile.kind: tile for tile in reversed(state.players[seat].held) if tile.kind in PLAYABLE}


def destination(state: State, seat: int, move: Move) -> int:
    """The square where a `place`, `dolphin` or `sail` that stays on the board ends."""
    if move["type"] == "sail":
        return course(state, seat, move)[-1]
    return square_at(move["x"], move["y"])


def course(state: State, seat: int, sail: Move) -> tuple[int, ...]:
    """The squares that a sail enters, cut short at the edge of the board."""
    return _courses(state, seat)[sail["direction"]][: sail["distance"]]


def wave_line(wave: Move) -> tuple[str, int]:
    """Whether a wave names a row or a column, and which."""
    line = "row" if "row" in wave else "column"
    return line, wave[line]


def _courses(state: State, seat: int) -> dict[str, tuple[int, ...]]:
    ship = state.players[seat].ship
    assert ship is not None
    return COURSES[ship]


def _to_free_squares(state: State, kind: str) -> list[Move]:
    ships = {player.ship for player in state.players}
    return [
        {"type": kind, "x": x, "y": y} for square, (x, y) in enumerate(XY) if square not in ships
    ]


def _sails(state: State, seat: int) -> list[Move]:
    ships = {player.ship for player in state.players}
    return [
        {"type": "sail", "direction": direction, "distance": distance}
        for direction, squares in _courses(state, seat).items()
        for distance, square in enumerate(squares, 1)
        if square not in ships
    ]


def _event_moves(state: State, seat: int) -> list[Move]:
    playable = playable_events(state, seat)
    moves = _to_free_squares(state, "dolphin") if "dolphin" in playable else []
    if "wave" in playable:
        moves += [{"type": "wave", line: n} for line in LINES for n in range(len(LINES[line]))]
    if "pirate" in playable:
        moves += [
            {"type": "pirate", "seat": other, "tile": tile.id}
            for other, victim in enumerate(state.players)
            if other != seat
            for tile in victim.held
        ]
    return moves


def _additions(state: State, seat: int) -> list[Move]:
    pieces = pieces_among(state.players[seat].held)
    if len(state.chest) >= largest_chest(len(pieces)):
        return []
    return [{"type": "add", "tile": piece.id} for piece in pieces if piece not in state.chest]


def _ways_to_finish(state: State, seat: int) -> list[Move]:
    held = state.players[seat].held
    if len(held) > MOST_HELD:
        return [{"type": "discard", "tile": tile.id} for tile in held]
    return [{"type": "end_turn"}]
