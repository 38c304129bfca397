"""The players of Star of Africa. docs/ai.md says how they think."""

from doubloon_workers.ai.star_of_africa.casual import casual

__all__ = ["casual"]
