"""What a result is worth to a learner."""

from collections.abc import Sequence


def reward(ranks: Sequence[int], seat: int) -> float:
    """The share of rivals beaten less the share lost to: from -1 to 1, and 0 over all seats."""
    own = ranks[seat]
    return sum((own < other) - (own > other) for other in ranks) / (len(ranks) - 1)
