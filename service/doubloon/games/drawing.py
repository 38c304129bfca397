"""Helpers for drawing a game's position as text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from textwrap import wrap

WIDTH = 80
INDENT = "   "

Cell = tuple[int, int]
"""A column and a row, from the top left."""


@dataclass
class Canvas:
    """A grid of characters. A write replaces whatever its cells held."""

    cells: dict[Cell, str] = field(default_factory=dict)

    def write(self, x: int, y: int, text: str) -> None:
        self.cells.update({(column, y): character for column, character in enumerate(text, x)})

    def centre(self, x: int, y: int, text: str) -> None:
        self.write(x - (len(text) - 1) // 2, y, text)

    def lines(self) -> list[str]:
        columns, rows = (range(max(axis) + 1) for axis in zip(*self.cells, strict=True))
        return ["".join(self.cells.get((x, y), " ") for x in columns) for y in rows]


def pawns(*seats: int) -> str:
    """The marker for seats on one spot: "@0", or "@02" for seats 0 and 2. Empty for no seats."""
    return "@" + "".join(map(str, seats)) if seats else ""


def labelled_list(label: str, items: Iterable[object], between: str = " ") -> str:
    """The label and the items, such as "carries 3 7". Empty if there are no items."""
    text = between.join(map(str, items))
    return text and f"{label} {text}"


def caption(lead: str, *facts: str) -> str:
    """Writes "lead: fact; fact", leaving out empty facts and wrapping between facts if possible."""
    *others, last = filter(None, facts)
    lines = [f"{lead}:"]
    for fact in (*(f"{other};" for other in others), last):
        for part in wrap(fact, WIDTH - len(INDENT)):
            if len(lines[-1]) + len(part) < WIDTH:
                lines[-1] += f" {part}"
            else:
                lines.append(INDENT + part)
    return "\n".join(lines)


def seat_caption(seat: int, name: str, *facts: str) -> str:
    """A seat's caption. Names go nowhere else, because their width in a terminal is unknown."""
    return caption(f"{pawns(seat)} {name}", *facts)


def join_blocks(*blocks: Iterable[str]) -> str:
    """Joins blocks of lines with an empty line between them, and strips trailing spaces."""
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)
