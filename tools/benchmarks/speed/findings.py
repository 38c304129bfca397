"""Figures, the verdicts that follow from them, and their Markdown."""

import math
import statistics
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank: the least value that so many percent of the values do not exceed."""
    return sorted(values)[max(1, math.ceil(len(values) * percent / 100)) - 1]


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.2f} ms"


def spread(ratios: Sequence[float]) -> str:
    """The median, and the range if there is one."""
    median = f"{statistics.median(ratios):.2f}x"
    return f"{median} ({min(ratios):.2f} to {max(ratios):.2f})" if len(ratios) > 1 else median


class Row(NamedTuple):
    measure: str
    target: str
    measured: str
    met: bool
    aim_met: bool | None = None
    """None if there is no aim beyond the target."""

    @property
    def verdict(self) -> str:
        if not self.met:
            return "**Not met**"
        return {None: "Met", True: "Met, and the aim", False: "Met, but not the aim"}[self.aim_met]


class Findings(NamedTuple):
    rows: list[Row]
    details: list[str]
    """Paragraphs and tables."""


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "--:") -> str:
    first, *rest = ("| " + " | ".join(map(str, cells)) + " |" for cells in [header, *rows])
    return "\n".join([first, "|---|" + f"{align}|" * (len(header) - 1), *rest])


def summary(rows: Iterable[Row]) -> str:
    cells = [(row.measure, row.target, row.measured, row.verdict) for row in rows]
    return markdown(["Measure", "Target", "Measured", "Verdict"], cells, align="---")


def progress(text: str) -> None:
    """Standard output is kept for the report."""
    print(text, file=sys.stderr, flush=True)
