"""Draws a position as text. Face-down tiles all look alike, so players must remember them."""

from collections.abc import Iterable, Sequence

from doubloon.games.drawing import caption, join_blocks, labelled_list, pawns, seat_caption
from doubloon.games.toolkit import pluralize
from doubloon.games.vigo.board import COLUMNS, LINES
from doubloon.games.vigo.state import MAX_IDLE_ROUNDS, State, sailboats_taken
from doubloon.games.vigo.text import name_square
from doubloon.games.vigo.tiles import COLOURS, SAILBOATS

SQUARE_WIDTH = 5
FACES = {
    "pirate": "PIRAT",
    "dolphin": "DOLPH",
    "wave": "WAVE",
    "sailboat": "BOAT",
    **{f"{colour}_key": f"{colour[0]}-key" for colour in COLOURS},
    **{f"{colour}_lock": f"{colour[0]}-lck" for colour in COLOURS},
    **{f"{colour}_piece": colour for colour in COLOURS},
}
"""The text on a face-up tile, cut to SQUARE_WIDTH when drawn. A brown piece shows its kind."""
LEGEND = caption(
    "Key",
    "\\@0/ seat 0's ship",
    "### face down",
    "~ taken",
    "CAPITALS an event",
    "red, r-lck, r-key a red piece, lock piece, key",
    "other words a brown piece",
)


def picture(state: State, names: Sequence[str]) -> str:
    seats = [_seat(state, seat, name) for seat, name in enumerate(names)]
    return join_blocks([_progress(state)], _sea(state), seats, [LEGEND])


def _progress(state: State) -> str:
    # Every round counts as idle until a tile is taken in it, so a count of 1 is not shown.
    idle = f"idle round {state.idle_rounds} of {MAX_IDLE_ROUNDS}" if state.idle_rounds > 1 else ""
    return caption(
        f"Round {state.round}" if state.round else "Set-up",
        f"{sailboats_taken(state)} of {SAILBOATS} sailboats taken",
        idle,
    )


def _sea(state: State) -> list[str]:
    edge = f"  +{'-' * len(_row([''] * COLUMNS))}--+"
    rows = [
        f"{y} | {_row(_square(state, square) for square in squares)} |"
        for y, squares in enumerate(LINES["row"])
    ]
    return [f"y x {_row(map(str, range(COLUMNS)))}", edge, *rows, edge]


def _row(faces: Iterable[str]) -> str:
    return " ".join(face[:SQUARE_WIDTH].center(SQUARE_WIDTH) for face in faces)


def _square(state: State, square: int) -> str:
    # A ship takes the tile where it stops, so it never hides one.
    for seat, player in enumerate(state.players):
        if player.ship == square:
            return f"\\{pawns(seat)}/"
    tile = state.board[square]
    if tile is None:
        return "~"
    return FACES.get(tile.kind, tile.kind) if tile.kind and tile.face_up else "###"


def _seat(state: State, seat: int, name: str) -> str:
    player = state.players[seat]
    where = "not placed" if player.ship is None else f"on {name_square(player.ship)}"
    return seat_caption(
        seat,
        name,
        f"{COLOURS[seat]} ship {where}",
        labelled_list(
            "holds", sorted(tile.kind for tile in player.held if tile not in state.chest)
        ),
        labelled_list(
            "is building with", (tile.kind for tile in state.chest if tile in player.held)
        ),
        pluralize(player.sailboats, "sailboat") if player.sailboats else "",
        labelled_list("chests", player.chests),
        f"score {player.score}",
    )
