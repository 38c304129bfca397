"""Why a move is not among the legal ones, in the game's words."""

from doubloon.games.protocol import Move
from doubloon.games.toolkit import pluralize
from doubloon.games.vigo.board import COLUMNS, LINES, MAX_SAIL_DISTANCE, ROWS, on_board
from doubloon.games.vigo.chests import CHEST_SIZES, largest_chest, pieces_among
from doubloon.games.vigo.moves import course, destination, playable_events, wave_line
from doubloon.games.vigo.state import State
from doubloon.games.vigo.text import name_square, name_tile
from doubloon.games.vigo.tiles import COLOURS, MAX_HELD, PIECES, PLAYABLE


def why_not(state: State, seat: int, move: Move) -> str | None:
    """None if the move is legal."""
    if reason := _why_not_now(state, seat, move["type"]):
        return reason
    match move["type"]:
        case "place" | "dolphin":
            return _why_not_land(state, seat, move)
        case "sail":
            return _why_not_sail(state, seat, move)
        case "wave":
            return _why_not_wave(move)
        case "pirate":
            return _why_not_rob(state, seat, move["seat"], move["tile"])
        case "add":
            return _why_not_add(state, seat, move["tile"])
        case "build":
            return _why_not_build(state)
        case "discard":
            return _why_not_discard(state, seat, move["tile"])
    return _why_not_end_turn(state, seat)


def _why_not_now(state: State, seat: int, action: str) -> str | None:
    if state.phase == "place":
        return None if action == "place" else "you must place your ship first"
    if action == "place":
        return "your ship is on the board already"
    if state.chest and action not in ("add", "build"):
        return "you have begun a chest: add pieces to it and build it first"
    if action in PLAYABLE:
        return _why_not_play(state, seat, action)
    if action == "sail":
        return None if state.phase == "sail" else "you have sailed already this turn"
    if state.phase == "sail":
        return "you must sail before you build, discard or end your turn"
    return None


def _why_not_play(state: State, seat: int, event: str) -> str | None:
    if event in playable_events(state, seat):
        return None
    if all(tile.kind != event for tile in state.players[seat].held):
        return f"you hold no {event}"
    done = "played an event" if state.phase == "sail" else "sailed"
    return f"you have {done} this turn, so you may play only an event just taken from the board"


def _why_not_land(state: State, seat: int, move: Move) -> str | None:
    if not on_board(move["x"], move["y"]):
        return (
            f"({move['x']}, {move['y']}) is off the board: "
            f"x runs from 0 to {COLUMNS - 1} and y from 0 to {ROWS - 1}"
        )
    return _why_not_stop(state, seat, destination(state, seat, move))


def _why_not_sail(state: State, seat: int, move: Move) -> str | None:
    if not 1 <= move["distance"] <= MAX_SAIL_DISTANCE:
        return f"a ship sails 1 to {MAX_SAIL_DISTANCE} squares, not {move['distance']}"
    squares = course(state, seat, move)
    if len(squares) < move["distance"]:
        room = pluralize(len(squares), "square") if squares else "no square"
        return f"you would leave the board, which has {room} {move['direction']} of your ship"
    return _why_not_stop(state, seat, squares[-1])


def _why_not_stop(state: State, seat: int, square: int) -> str | None:
    for other, player in enumerate(state.players):
        if player.ship == square:
            whose = "your own" if other == seat else f"the {COLOURS[other]}"
            return f"{whose} ship is on {name_square(square)}: choose a square without a ship"
    return None


def _why_not_wave(move: Move) -> str | None:
    if ("row" in move) == ("column" in move):
        return "a wave needs either a row or a column, and not both"
    line, number = wave_line(move)
    if number >= len(LINES[line]):
        return f"there is no {line} {number}: {line}s run from 0 to {len(LINES[line]) - 1}"
    return None


def _why_not_rob(state: State, seat: int, victim: int, tile_id: int) -> str | None:
    if victim == seat:
        return "a pirate takes from another player, not from you"
    if victim >= len(state.players):
        return f"there is no seat {victim}: seats run from 0 to {len(state.players) - 1}"
    if not state.players[victim].holds(tile_id):
        return f"seat {victim} does not hold tile {tile_id}"
    return None


def _why_not_add(state: State, seat: int, tile_id: int) -> str | None:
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
    largest = largest_chest(pieces)
    if not largest:
        return f"a chest needs at least {CHEST_SIZES[0]} pieces and you hold {pieces}"
    if len(state.chest) == largest:
        return f"your {pieces} pieces make no chest larger than {largest}: build it now"
    return None


def _why_not_build(state: State) -> str | None:
    if len(state.chest) in CHEST_SIZES:
        return None
    return f"a chest needs 4, 6, 8 or 10 pieces and you have added {len(state.chest)}"


def _why_not_discard(state: State, seat: int, tile_id: int) -> str | None:
    player = state.players[seat]
    held = len(player.held)
    if held <= MAX_HELD:
        return f"you may discard only with more than {MAX_HELD} tiles, and you hold {held}"
    return None if player.holds(tile_id) else f"you do not hold tile {tile_id}"


def _why_not_end_turn(state: State, seat: int) -> str | None:
    held = len(state.players[seat].held)
    if held > MAX_HELD:
        return f"you hold {held} tiles and may keep {MAX_HELD}: build a chest or discard"
    return None
