"""The numbers that steer the expert's search for the diamond."""

from pathlib import Path
from typing import NamedTuple

from doubloon_workers.ai.weights import read_table


class Style(NamedTuple):
    """Worth is counted in tokens: turning one on the doorstep of a home is worth 1."""

    haste: float = 0.1
    """What waiting a turn takes off a plan's worth, as a rate of interest."""
    savings: float = 4.0
    """The worth of a fortune, while many tokens are left."""
    comfort: float = 6.0
    """The thousands that are worth half of a fortune."""
    homesickness: float = 0.025
    """What each turn from home takes off a token's worth, as a rate of interest."""
    spite: float = 1.0
    """The extra worth of a token that the only rival was on the way to."""
    caution: float = 1.4
    """What a token loses if a rival with a visa would beat its finder home."""
    ambush: float = 0.7
    """What a token gains if, from there, a visa would beat a rival with the diamond home."""


STYLE = Style(**read_table(Path(__file__).with_name("style.json")))
