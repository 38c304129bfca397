"""Who the rivals may be. The expert does not know, so each play-out meets different ones."""

from functools import lru_cache
from random import Random

from doubloon_workers.ai.deep_sea.habits import BURNER, Habit, Routine, varied
from doubloon_workers.ai.deep_sea.model import PASS, Start, Swimmer

CROWD_SIZE = 64
FEWEST_SUSPECTS = 12


@lru_cache(maxsize=8)
def crowd(habit: Habit, variety: float) -> tuple[Routine, ...]:
    """Divers who differ from the habit by factors up to 1 + `variety`, the deepest first."""
    rng = Random(0)

    def factor() -> float:
        size = 1 + variety * rng.random()
        return size if rng.random() < 0.5 else 1 / size

    depths = sorted(factor() for _ in range(CROWD_SIZE))
    return tuple(Routine(varied(habit, shallow=depth, careful=factor())) for depth in depths)


class Rivals:
    def __init__(self, start: Start, everyone: tuple[Routine, ...], spite: float) -> None:
        """`spite` is the odds that a seat in the lead burns the air."""
        self._suspects = [_suspects(start, seat, everyone) for seat in range(len(start.divers))]
        second, first = sorted(start.banked)[-2:]
        self._leader = start.banked.index(first)
        self._burning = spite / (1 + spite) if first > second else 0

    def draw(self, rng: Random) -> list[Routine]:
        """A policy for each seat."""
        policies = [suspects[int(rng.random() * len(suspects))] for suspects in self._suspects]
        if rng.random() < self._burning:
            policies[self._leader] = BURNER
        return policies


def _suspects(start: Start, seat: int, everyone: tuple[Routine, ...]) -> tuple[Routine, ...]:
    """A diver on the way down who has left an item lying is one of those who would have."""
    position, rising, items = start.divers[seat]
    here, ahead = start.path[position], start.ahead[position]
    if rising or items or not here:
        return everyone
    out = [Swimmer(start.divers[other], BURNER) for other in start.order]
    diver = out[start.order.index(seat)]
    passing = sum(it.search(diver, out, start.air, here, ahead) == PASS for it in everyone)
    return everyone[: max(FEWEST_SUSPECTS, passing)]
