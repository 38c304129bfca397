"""Search and training without a server. docs/training.md is the manual.

The environments are in `doubloon.training.pettingzoo`, which needs an optional extra.
"""

from doubloon.training.logs import Step, steps
from doubloon.training.position import Position

__all__ = ["Position", "Step", "steps"]
