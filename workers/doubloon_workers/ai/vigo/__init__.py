"""The players of Vigo. docs/ai.md says how they think."""

from doubloon_workers.ai.vigo.casual import casual
from doubloon_workers.ai.vigo.chances import chances
from doubloon_workers.ai.vigo.expert import expert
from doubloon_workers.ai.vigo.fixed import FIXED
from doubloon_workers.ai.vigo.style import Style

__all__ = ["FIXED", "Style", "casual", "chances", "expert"]
