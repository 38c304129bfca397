"""Messages for illegal moves. Which moves are legal is decided in moves.py, and never here."""

from doubloon.games.protocol import Move
from doubloon.games.toolkit import pluralize
from doubloon.games.vigo.board import COLUMNS, LINES, MAX_SAIL_DISTANCE, ROWS, on_board
from doubloon.games.vigo.chests import CHEST_SIZES, largest_chest, pieces_among
from doubloon.games.vigo.moves import course, destination, playable_events, wave_line
from doubloon.games.vigo.state import State
from doubloon.games.vigo.text import name_square, name_tile
from doubloon.games.vigo.tiles import COLOURS, MAX_HELD, PIECES, PLAYABLE


def explain_refusal(state: State, seat: int, move: Move) -> str:
    """Says what is wrong with a move that `legal_moves` does not list."""
    if reason := _explain_timing(state, seat, move["type"]):
        return reason
    held = len(state.players[seat].held)
    match move["type"]:
        case "place" | "dolphin" if not on_board(move["x"], move["y"]):
            return (
                f"({move['x']}, {move['y']}) is off the board: "
                f"x runs from 0 to {COLUMNS - 1} and y from 0 to {ROWS - 1}"
            )
        case "place" | "dolphin":
            return _explain_occupied(state, seat, destination(state, seat, move))
        case "sail":
            return _explain_sail(state, seat, move)
        case "wave":
            return _explain_wave(move)
        case "pirate":
            return _explain_pirate(state, seat, move["seat"], move["tile"])
        case "add":
            return _explain_add(state, seat, move["tile"])
        case "build":
            return f"a chest needs 4, 6, 8 or 10 pieces and you have added {len(state.chest)}"
        case "discard" if held <= MAX_HELD:
            return f"you may discard only with more than {MAX_HELD} tiles, and you hold {held}"
        case "discard":
            return f"you do not hold tile {move['tile']}"
    return f"you hold {held} tiles and may keep {MAX_HELD}: build a chest or discard"


def _explain_timing(state: State, seat: int, move_type: str) -> str | None:
    """Says why no move of this type can be made now. None if the move's fields are at fault."""
    if state.phase == "place":
        return None if move_type == "place" else "you must place your ship first"
    if move_type == "place":
        return "your ship is on the board already"
    if state.chest and move_type not in ("add", "build"):
        return "you have begun a chest: add pieces to it and build it first"
    if move_type in PLAYABLE:
        return _explain_unplayable(state, seat, move_type)
    if move_type == "sail":
        return None if state.phase == "sail" else "you have sailed already this turn"
    if state.phase == "sail":
        return "you must sail before you build, discard or end your turn"
    return None


def _explain_unplayable(state: State, seat: int, event: str) -> str | None:
    if event in playable_events(state, seat):
        return None
    if all(tile.kind != event for tile in state.players[seat].held):
        return f"you hold no {event}"
    done = "played an event" if state.phase == "sail" else "sailed"
    return f"you have {done} this turn, so you may play only an event just taken from the board"


def _explain_sail(state: State, seat: int, move: Move) -> str:
    if not 1 <= move["distance"] <= MAX_SAIL_DISTANCE:
        return f"a ship sails 1 to {MAX_SAIL_DISTANCE} squares, not {move['distance']}"
    squares = course(state, seat, move)
    if len(squares) < move["distance"]:
        room = pluralize(len(squares), "square") if squares else "no square"
        return f"you would leave the board, which has {room} {move['direction']} of your ship"
    return _explain_occupied(state, seat, squares[-1])


def _explain_occupied(state: State, seat: int, square: int) -> str:
    owner = [player.ship for player in state.players].index(square)
    whose = "your own" if owner == seat else f"the {COLOURS[owner]}"
    return f"{whose} ship is on {name_square(square)}: choose a square without a ship"


def _explain_wave(move: Move) -> str:
    if ("row" in move) == ("column" in move):
        return "a wave needs either a row or a column, and not both"
    line, number = wave_line(move)
    return f"there is no {line} {number}: {line}s run from 0 to {len(LINES[line]) - 1}"


def _explain_pirate(state: State, seat: int, victim: int, tile_id: int) -> str:
    if victim == seat:
        return "a pirate takes from another player, not from you"
    if victim >= len(state.players):
        return f"there is no seat {victim}: seats run from 0 to {len(state.players) - 1}"
    return f"seat {victim} does not hold tile {tile_id}"


def _explain_add(state: State, seat: int, tile_id: int) -> str:
    player = state.players[seat]
    if not player.holds(tile_id):
        return f"you do not hold tile {tile_id}"
    tile = player.holding(tile_id)
    if tile.kind not in PIECES:
        aside = "" if tile.kind in PLAYABLE else ": a key goes in by itself, with its lock"
        return f"tile {tile_id} is {name_tile(tile.kind)}, not a piece{aside}"
    if tile in state.chest:
        return f"tile {tile_id} is in the chest already"
    pieces = len(pieces_among(player.held))
    if largest := largest_chest(pieces):
        return f"your {pieces} pieces make no chest larger than {largest}: build it now"
    return f"a chest needs at least {CHEST_SIZES[0]} pieces and you hold {pieces}"
