"""The numbers that steer the expert."""

from pathlib import Path
from typing import NamedTuple

from doubloon_workers.ai.weights import read_table


class Style(NamedTuple):
    grasp: float = 0.55
    """The share of the treasures seen that a collector would get in the end, against one rival."""
    hidden: float = 0.5
    """How much a treasure not yet seen counts, beside one whose square is known."""
    wage: float = 0.9
    """The price of a turn, as a share of what a turn earns towards a new chest."""
    patience: float = 0.8
    """How far it resists building early just to begin the next chest."""
    second_string: float = 2
    """Points for a second group of treasures, which may yet become the first."""
    dolphin: float = 80
    """What a dolphin is worth above a turn. It is kept until it brings that much."""
    pirate: float = 150
    """The same for a pirate, against one rival."""
    denial: float = 0.45
    """How much of what a tile would bring a rival counts for taking it first."""
    reply: float = 0.35
    """The weight of the best tile left within a rival's reach."""
    foresight: float = 0.4
    """The weight of each further turn."""
    hurry: float = 20
    """The most that a leader pays for a sailboat, which brings the end nearer."""


STYLE = Style(**read_table(Path(__file__).with_name("style.json")))
