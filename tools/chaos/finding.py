"""What a check returns."""

from typing import NamedTuple


class Finding(NamedTuple):
    counts: str
    problems: list[str]
