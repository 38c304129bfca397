"""The players of Sunken City. docs/ai.md says how they think."""

from doubloon_workers.ai.sunken_city.casual import casual

__all__ = ["casual"]
