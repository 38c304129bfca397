"""The players of Star of Africa. docs/ai.md says how they think."""

from doubloon_workers.ai.star_of_africa.casual import casual
from doubloon_workers.ai.star_of_africa.chances import chances
from doubloon_workers.ai.star_of_africa.expert import expert
from doubloon_workers.ai.star_of_africa.fixed import FIXED
from doubloon_workers.ai.star_of_africa.style import Style

__all__ = ["FIXED", "Style", "casual", "chances", "expert"]
