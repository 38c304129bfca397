"""The players of Vigo. docs/ai.md says how they think."""

from doubloon_workers.ai.vigo.casual import casual

__all__ = ["casual"]
