"""The players of Deep Sea Adventure. docs/ai.md says how they think."""

from doubloon_workers.ai.deep_sea.casual import casual

__all__ = ["casual"]
