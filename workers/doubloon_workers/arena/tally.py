"""A player's record over many matches."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from doubloon_workers.arena.contest import Showing

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass
class Tally:
    player: str
    matches: int = 0
    wins: float = 0
    points: int = 0
    decisions: Counter[float] = field(default_factory=Counter)
    """By milliseconds to two digits, so that a long contest takes no more memory."""

    def add(self, showing: Showing) -> None:
        self.matches += 1
        self.wins += showing.win
        self.points += showing.score
        self.decisions.update(float(f"{1000 * seconds:.2g}") for seconds in showing.seconds)

    @property
    def win_rate(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. Ties vary less than wins and losses, so with them it errs wide."""
        rate, widening = self.win_rate, Z_95**2 / self.matches
        centre = rate + widening / 2
        margin = sqrt(widening * rate * (1 - rate) + widening**2 / 4)
        low, high = (centre - margin) / (1 + widening), (centre + margin) / (1 + widening)
        return max(0.0, low), min(1.0, high)

    def milliseconds(self, share: float) -> float:
        """The least CPU time within which this share of the decisions was made."""
        left = share * self.decisions.total()
        for milliseconds, count in sorted(self.decisions.items()):
            left -= count
            if left <= 0:
                return milliseconds
        return 0.0
