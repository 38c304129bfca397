"""The players of Sunken City. docs/ai.md says how they think."""

from doubloon_workers.ai.sunken_city.casual import casual
from doubloon_workers.ai.sunken_city.expert import expert
from doubloon_workers.ai.sunken_city.facts import chances
from doubloon_workers.ai.sunken_city.fixed import FIXED
from doubloon_workers.ai.sunken_city.style import Style

__all__ = ["FIXED", "Style", "casual", "chances", "expert"]
