"""Draws a position as text: the submarine, and the path winding down from it."""

from collections.abc import Sequence

from doubloon.games.deep_sea.state import AIR, DIVES, SUBMARINE, Diver, Item, State
from doubloon.games.drawing import Canvas, caption, join_blocks, labelled_list, pawns, seat_caption

SPACES_PER_ROW = 8
SPACE_WIDTH = 8
ROW_HEIGHT = 3
LEFT_BEND, RIGHT_BEND = 4, 72
LEGEND = caption(
    "Key",
    "(2) a chip of level 2",
    "(134) a stack",
    "( ) a blank",
    "@0v seat 0 going down",
    "@0^ going up",
)


def picture(state: State, names: Sequence[str]) -> str:
    seats = [_seat(seat, names[seat], diver) for seat, diver in enumerate(state.divers)]
    return join_blocks(_submarine(state) + _path(state), seats, [LEGEND])


def _submarine(state: State) -> list[str]:
    inside = [pawns(seat) for seat, diver in enumerate(state.divers) if diver.position == SUBMARINE]
    tank = "#" * max(0, state.air)
    return [
        f"  _______|^|_________     Dive {state.dive} of {DIVES}",
        f"~( {' '.join(inside):^17} )~~~ Air [{tank:.<{AIR}}] {state.air}",
        "  \\_________________/",
    ]


def _path(state: State) -> list[str]:
    if not state.path:
        return []
    canvas = Canvas()
    divers = {
        diver.position: pawns(seat) + ("v" if diver.direction == "down" else "^")
        for seat, diver in enumerate(state.divers)
    }
    for row, first in enumerate(range(0, len(state.path), SPACES_PER_ROW)):
        items = state.path[first : first + SPACES_PER_ROW]
        bend, way = (RIGHT_BEND, -1) if row % 2 else (LEFT_BEND, 1)
        columns = [bend + way * (6 + SPACE_WIDTH * n) for n in range(len(items))]
        goes_on = first + SPACES_PER_ROW < len(state.path)
        end = LEFT_BEND + RIGHT_BEND - bend if goes_on else columns[-1]
        y = 1 + ROW_HEIGHT * row
        canvas.write(min(bend, end), y, "+" + "-" * (abs(end - bend) - 1) + "+")
        for above in range(max(0, y - ROW_HEIGHT + 1), y):
            canvas.write(bend, above, "|")
        for space, (x, item) in enumerate(zip(columns, items, strict=True), first + 1):
            canvas.centre(x, y - 1, divers.get(space, ""))
            canvas.centre(x, y, _item(item))
            canvas.centre(x, y + 1, str(space))
    return canvas.lines()


def _item(item: Item) -> str:
    return f"({''.join(map(str, item)) or ' '})"


def _seat(seat: int, name: str, diver: Diver) -> str:
    if diver.position == SUBMARINE:
        where = "back aboard" if diver.aboard else "in the submarine"
    else:
        where = f"on space {diver.position}, going {diver.direction}"
    return seat_caption(
        seat,
        name,
        where,
        labelled_list("carries", map(_item, diver.carrying)),
        labelled_list("banked values", (chip.value for chip in diver.banked)),
        f"score {diver.score}",
    )
