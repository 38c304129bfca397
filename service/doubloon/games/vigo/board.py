"""The board's squares, each numbered `y * 12 + x`, and its rows, columns and sailing courses."""

COLUMNS = 12
ROWS = 9
SQUARES = range(COLUMNS * ROWS)
MAX_SAIL_DISTANCE = 6
DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

XY = tuple((square % COLUMNS, square // COLUMNS) for square in SQUARES)

LINES = {
    "row": tuple(SQUARES[y * COLUMNS : (y + 1) * COLUMNS] for y in range(ROWS)),
    "column": tuple(SQUARES[x::COLUMNS] for x in range(COLUMNS)),
}
"""The squares of each row from the west, and of each column from the north."""


def on_board(x: int, y: int) -> bool:
    return 0 <= x < COLUMNS and 0 <= y < ROWS


def square_at(x: int, y: int) -> int:
    return y * COLUMNS + x


def _course(square: int, dx: int, dy: int) -> tuple[int, ...]:
    x, y = XY[square]
    ahead = [(x + dx * step, y + dy * step) for step in range(1, MAX_SAIL_DISTANCE + 1)]
    return tuple(square_at(*point) for point in ahead if on_board(*point))


COURSES = tuple(
    {direction: _course(square, *step) for direction, step in DIRECTIONS.items()}
    for square in SQUARES
)
"""By square and direction, the squares within one sail, nearest first."""
