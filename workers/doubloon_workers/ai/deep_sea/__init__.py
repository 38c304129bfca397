"""The players of Deep Sea Adventure. docs/ai.md says how they think."""

from doubloon_workers.ai.deep_sea.casual import casual
from doubloon_workers.ai.deep_sea.expert import Style, expert
from doubloon_workers.ai.deep_sea.fixed import FIXED
from doubloon_workers.ai.deep_sea.standing import chances

__all__ = ["FIXED", "Style", "casual", "chances", "expert"]
