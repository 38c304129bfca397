"""The numbers that steer the expert. Worth is in treasures, and effort in steps."""

from pathlib import Path
from typing import NamedTuple

from doubloon_workers.ai.weights import read_table


class Style(NamedTuple):
    trust: float = 0.75
    """The worth of a hidden treasure that would take no effort."""
    pace: float = 5.0
    """The effort that a turn brings."""
    visit: float = 3.0
    """The effort that each treasure adds to those after it."""
    wait: float = 2.0
    """The same again for a house in the supply, as only one rises in a turn."""
    exposure: float = 0.005
    """The share of a load that is at risk for each step between it and home."""
    haunt: float = 0.3
    """The harm of a ghost four cells from one's corner."""
    step: float = 0.08
    """The worth of a step on a card or token that is still in hand."""


STYLE = Style(**read_table(Path(__file__).with_name("style.json")))
