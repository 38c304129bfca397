"""The legal moves. `decide` accepts exactly those that `legal_moves` lists."""

from doubloon.games.protocol import Move
from doubloon.games.vigo.board import COURSES, LINES, XY, square_at
from doubloon.games.vigo.chests import CHEST_SIZES, largest_chest, pieces_among
from doubloon.games.vigo.state import State
from doubloon.games.vigo.tiles import MAX_HELD, PLAYABLE, Tile

# Templates of moves, which are copied because a caller may modify them. Building each move instead
# makes `Position` playouts 6% slower.
_SAILS = tuple(
    {
        stop: {"type": "sail", "direction": direction, "distance": distance}
        for direction, squares in courses.items()
        for distance, stop in enumerate(squares, 1)
    }
    for courses in COURSES
)
_LANDINGS = {
    kind: {square: {"type": kind, "x": x, "y": y} for square, (x, y) in enumerate(XY)}
    for kind in ("place", "dolphin")
}
_WAVES = [{"type": "wave", line: n} for line in LINES for n in range(len(LINES[line]))]


def legal_moves(state: State) -> list[Move]:
    return [] if state.turn is None else [*map(dict.copy, _shared_moves(state, state.turn))]


def is_legal(state: State, seat: int, move: Move) -> bool:
    return move in _shared_moves(state, seat)


def _shared_moves(state: State, seat: int) -> list[Move]:
    """The legal moves, some of which are the templates themselves."""
    if state.phase == "sail":
        ship = state.players[seat].ship
        assert ship is not None
        sails = _to_free_squares(state, _SAILS[ship])
        return _event_moves(state, seat) + sails
    if state.phase == "place":
        return _to_free_squares(state, _LANDINGS["place"])
    if state.chest:
        build = [{"type": "build"}] if len(state.chest) in CHEST_SIZES else []
        return _add_moves(state, seat) + build
    return _event_moves(state, seat) + _add_moves(state, seat) + _discards_or_end_turn(state, seat)


def playable_events(state: State, seat: int) -> dict[str, Tile]:
    """The event tiles that the seat may play now, by kind."""
    if state.just_taken and state.just_taken.kind in PLAYABLE:
        return {state.just_taken.kind: state.just_taken}
    if state.phase != "sail" or state.event_played:
        return {}
    playable: dict[str, Tile] = {}
    for tile in state.players[seat].held:
        if tile.kind in PLAYABLE:
            # Of two tiles of one kind, the one held longer is played.
            playable.setdefault(tile.kind, tile)
    return playable


def destination(state: State, seat: int, move: Move) -> int:
    """The square where a `place`, `dolphin` or `sail` that stays on the board ends."""
    if move["type"] == "sail":
        return course(state, seat, move)[-1]
    return square_at(move["x"], move["y"])


def course(state: State, seat: int, sail: Move) -> tuple[int, ...]:
    """The squares that a sail enters, cut short at the edge of the board."""
    ship = state.players[seat].ship
    assert ship is not None
    return COURSES[ship][sail["direction"]][: sail["distance"]]


def wave_line(wave: Move) -> tuple[str, int]:
    """The line that a wave names, such as ("row", 3)."""
    line = "row" if "row" in wave else "column"
    return line, wave[line]


def _to_free_squares(state: State, by_square: dict[int, Move]) -> list[Move]:
    for player in state.players:
        if player.ship in by_square:
            by_square = by_square.copy()
            del by_square[player.ship]
    return [*by_square.values()]


def _event_moves(state: State, seat: int) -> list[Move]:
    playable = playable_events(state, seat)
    moves = _to_free_squares(state, _LANDINGS["dolphin"]) if "dolphin" in playable else []
    if "wave" in playable:
        moves += _WAVES
    if "pirate" in playable:
        moves += [
            {"type": "pirate", "seat": other, "tile": tile.id}
            for other, victim in enumerate(state.players)
            if other != seat
            for tile in victim.held
        ]
    return moves


def _add_moves(state: State, seat: int) -> list[Move]:
    pieces = pieces_among(state.players[seat].held)
    if len(state.chest) >= largest_chest(len(pieces)):
        return []
    return [{"type": "add", "tile": piece.id} for piece in pieces if piece not in state.chest]


def _discards_or_end_turn(state: State, seat: int) -> list[Move]:
    held = state.players[seat].held
    if len(held) > MAX_HELD:
        return [{"type": "discard", "tile": tile.id} for tile in held]
    return [{"type": "end_turn"}]
