"""Models the rivals. Their policies are unknown, so each playout samples different ones."""

from functools import lru_cache
from random import Random

from doubloon_workers.ai.deep_sea.model import PASS, PlayoutDiver, Snapshot
from doubloon_workers.ai.deep_sea.policy import AIR_WASTER, PolicyParams, ThresholdPolicy, varied

POPULATION_SIZE = 64
MIN_CANDIDATES = 12


@lru_cache(maxsize=8)
def population(params: PolicyParams, variety: float) -> tuple[ThresholdPolicy, ...]:
    """Returns policies that vary `params` by factors up to 1 + `variety`, deepest diver first."""
    rng = Random(0)

    def factor() -> float:
        size = 1 + variety * rng.random()
        return size if rng.random() < 0.5 else 1 / size

    depths = sorted(factor() for _ in range(POPULATION_SIZE))
    return tuple(
        ThresholdPolicy(varied(params, shallow=depth, careful=factor())) for depth in depths
    )


class Rivals:
    def __init__(
        self, start: Snapshot, everyone: tuple[ThresholdPolicy, ...], spite: float
    ) -> None:
        """`spite` is the odds that a seat in the lead wastes air on purpose."""
        self._candidates = [_candidates(start, seat, everyone) for seat in range(len(start.divers))]
        second, first = sorted(start.banked)[-2:]
        self._leader = start.banked.index(first)
        self._waste_odds = spite / (1 + spite) if first > second else 0

    def sample(self, rng: Random) -> list[ThresholdPolicy]:
        """Samples a policy for each seat."""
        policies = [
            candidates[int(rng.random() * len(candidates))] for candidates in self._candidates
        ]
        if rng.random() < self._waste_odds:
            policies[self._leader] = AIR_WASTER
        return policies


def _candidates(
    start: Snapshot, seat: int, everyone: tuple[ThresholdPolicy, ...]
) -> tuple[ThresholdPolicy, ...]:
    """If a diver on the way down passed over an item, keeps only the policies that would have."""
    position, rising, items = start.divers[seat]
    here, ahead = start.path[position], start.ahead[position]
    if rising or items or not here:
        return everyone
    in_water = [PlayoutDiver(start.divers[other], AIR_WASTER) for other in start.order]
    diver = in_water[start.order.index(seat)]
    passing = sum(it.search(diver, in_water, start.air, here, ahead) == PASS for it in everyone)
    return everyone[: max(MIN_CANDIDATES, passing)]
