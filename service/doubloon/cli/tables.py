"""Tables and lists of names for a terminal."""

from collections.abc import Iterable, Sequence

from wcwidth import wcswidth

from doubloon.matches.entries import printable
from doubloon.matches.players import is_player_name

Cell = str | int | float


def table(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    """Aligns numbers to the right and text to the left, by the width that a terminal gives it."""
    columns = [_column(heading, cells) for heading, *cells in zip(headings, *rows, strict=True)]
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(shown, names))


def shown(text: str) -> str:
    """Escapes control characters, but not the joiners that a valid name may need."""
    return text if is_player_name(text) else printable(text)


def _column(heading: Cell, cells: Sequence[Cell]) -> list[str]:
    is_text = any(isinstance(it, str) for it in cells)
    # As many decimals as the column needs, up to two.
    decimals = max(
        (len(f"{it % 1:.2f}".rstrip("0")) - 2 for it in cells if isinstance(it, float)), default=0
    )
    texts = [shown(it) if isinstance(it, str) else f"{it:.{decimals}f}" for it in (heading, *cells)]
    width = max(map(wcswidth, texts))
    padded = ((it, " " * (width - wcswidth(it))) for it in texts)
    return [it + padding if is_text else padding + it for it, padding in padded]
