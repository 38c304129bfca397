"""Draws a position as text: the lake, with a box for each piece."""

from collections.abc import Sequence

from doubloon.games.drawing import Canvas, caption, join_blocks, labelled_list, pawns, seat_caption
from doubloon.games.sunken_city.lake import CELLS, ROWS, SIZE, Cell, Piece
from doubloon.games.sunken_city.state import State
from doubloon.games.toolkit import pluralize

CELL_WIDTH, CELL_HEIGHT = 7, 2
LEFT, TOP = 8, 2
WATER = {".": ".", "d": "~~~", "C": "(~)"}
LEGEND = caption(
    "Key",
    "H7 house 7",
    ":: a street",
    "G the ghost",
    "@02 seats 0 and 2",
    "water is . light, ~~~ dark or (~) the centre",
    "treasure 12 is the chest",
)


def picture(state: State, names: Sequence[str]) -> str:
    seats = [_seat(state, seat, name) for seat, name in enumerate(names)]
    return join_blocks(_progress(state), _lake(state), seats, [LEGEND])


def _progress(state: State) -> list[str]:
    lines = [
        caption(
            f"Round {state.round}, the last" if state.last_round else f"Round {state.round}",
            labelled_list("streets on the piles", state.piles),
            f"{pluralize(state.supply_tokens, 'token')} left",
            labelled_list("houses left", state.supply_houses),
        )
    ]
    budget = state.budget
    if budget.card:
        ghost = f"{pluralize(budget.ghost_steps, 'ghost step')} left"
        lines.append(
            caption(
                f"Card {budget.card}",
                f"{pluralize(budget.raises, 'raise')} and {pluralize(budget.steps, 'step')} left",
                f"placing house {budget.placing_house}" if budget.placing_house else "",
                f"placing a street {budget.placing_street}" if budget.placing_street else "",
                ghost if budget.ghost_woken else "ghost asleep",
            )
        )
    return lines


def _lake(state: State) -> list[str]:
    canvas = Canvas()
    canvas.write(LEFT - 2, 0, "y x")
    for n in range(SIZE):
        x, y = _corner(Cell(n, n))
        canvas.write(x + 3, 0, str(n))
        canvas.write(LEFT - 2, y, str(n))
    for cell in CELLS:
        x, y = _corner(cell)
        if not state.piece_at(cell):
            canvas.centre(x + 3, y, WATER[ROWS[cell.y][cell.x]])
    # Draws from south to north, so that a box's bottom edge covers the top edge of the box below.
    for piece in sorted(state.pieces, key=lambda piece: -piece.cell.y):
        visitors = [seat for seat, visitor in enumerate(state.adventurers) if visitor.on == piece]
        _draw_piece(canvas, piece, pawns(*visitors))
    x, y = _corner(state.ghost)
    canvas.write(x + 5, y, " G")

    for seat, village in enumerate(state.setup.villages):
        x, y = _corner(village.corner)
        x = x + CELL_WIDTH + 2 if village.corner.x else 0
        canvas.write(x, y, f"[{village.name}]")
        canvas.write(x + 1, y + 1, "" if state.adventurers[seat].on else pawns(seat))
    return canvas.lines()


def _corner(cell: Cell) -> tuple[int, int]:
    """The canvas position of a cell's top left corner."""
    return LEFT + CELL_WIDTH * cell.x, TOP + CELL_HEIGHT * cell.y


def _draw_piece(canvas: Canvas, piece: Piece, visitors: str) -> None:
    x, y = _corner(piece.cell)
    width = CELL_WIDTH * (2 if piece.dir == "east" else 1) - 1
    height = CELL_HEIGHT * (2 if piece.dir == "south" else 1)
    inside = f"H{piece.number}".ljust(width) if piece.number else ":" * width
    canvas.write(x + 1, y - 1, "_" * width)
    for row, text in enumerate([*[inside] * (height - 1), "_" * width], y):
        canvas.write(x, row, f"|{text}|")
    canvas.write(x + 1, y + height - 1, visitors)


def _seat(state: State, seat: int, name: str) -> str:
    adventurer, village = state.adventurers[seat], state.setup.villages[seat].name
    if piece := adventurer.on:
        what = f"in house {piece.number}" if piece.number else "on the street"
        where = f"from {village}, {what} at {piece.cell}"
    else:
        where = f"at home in {village}"
    return seat_caption(
        seat,
        name,
        where,
        labelled_list("cards", adventurer.hand),
        pluralize(adventurer.tokens, "token") if adventurer.tokens else "",
        labelled_list("carries", adventurer.carried),
        labelled_list("saved", adventurer.saved),
        f"score {len(adventurer.saved)}",
    )
