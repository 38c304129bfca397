"""Winning chances from a few facts about each seat, weighed by a table fitted to self-play."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import exp
from operator import mul
from pathlib import Path
from typing import Generic

from doubloon_workers.ai.search import State
from doubloon_workers.ai.tables import read_table


class Estimator(Generic[State]):
    """A seat's strength is a weighted sum of its facts, and its chance their softmax."""

    def __init__(
        self,
        names: Sequence[str],
        facts: Callable[[State], Sequence[Sequence[float]]],
        table: Path,
    ) -> None:
        """`facts` gives each seat's, in the order of `names`, wherever a seat is to move."""
        self.names = names
        self.facts = facts
        self.table = table

    @cached_property
    def weights(self) -> list[float]:
        table = read_table(self.table)
        return [table[name] for name in self.names]

    def __call__(self, state: State) -> list[float]:
        """By seat, adding up to 1."""
        return softmax([sum(map(mul, self.weights, own)) for own in self.facts(state)])


def softmax(strengths: Sequence[float]) -> list[float]:
    greatest = max(strengths)
    odds = [exp(strength - greatest) for strength in strengths]
    total = sum(odds)
    return [own / total for own in odds]


def win_shares(ranks: Sequence[int]) -> list[float]:
    """By seat. Those who tie for first share the win."""
    winners = ranks.count(1)
    return [(rank == 1) / winners for rank in ranks]
