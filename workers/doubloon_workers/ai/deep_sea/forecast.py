"""Forecasts what each diver will bring home from this dive, without simulating it."""

from typing import NamedTuple

from doubloon.games.deep_sea.state import AIR
from doubloon_workers.ai.deep_sea.model import Diver, Snapshot
from doubloon_workers.ai.deep_sea.odds import AVERAGE_ROLL, HOME_WITHIN, TURNS_HOME

# Where a rival who carries nothing yet is expected to begin using air.
USUAL_DEPTH = 11
# The items that a rival is expected to add, with none yet or with some.
EMPTY_GROWTH, LADEN_GROWTH = 1.0, 0.1
MAX_ROLLS_DOWN = 4


class Forecast(NamedTuple):
    haul: float = 0.0
    safety: float = 1.0
    """The odds of getting home with the haul, by turning now."""
    expected: float = 0.0
    """The mean points of the best simple plan."""
    variance: float = 0.0
    """The variance of that plan's points."""


class _AirUse(NamedTuple):
    """A diver uses `rate` air in each round from `begins` to `ends`."""

    begins: float
    ends: float
    rate: float


def forecasts(start: Snapshot) -> list[Forecast]:
    """Returns a forecast for each seat."""
    found = [Forecast()] * len(start.divers)
    positions = [start.divers[seat].position for seat in start.order]
    jumps = [sum(0 < other < own for other in positions) for own in positions]
    air_use = [_air_use(start.divers[seat], jumps[index]) for index, seat in enumerate(start.order)]
    air = start.air
    for index, seat in enumerate(start.order):
        rivals = air_use[:index] + air_use[index + 1 :]
        found[seat] = _forecast(start, seat, _Tank(air, rivals, jumps[index]))
        air -= len(start.divers[seat].items)
    return found


def _air_use(diver: Diver, jumps: int) -> _AirUse:
    load, depth = len(diver.items), diver.position - jumps
    if load or diver.rising:
        return _AirUse(0, TURNS_HOME[load][depth], load + LADEN_GROWTH)
    begins = 1 + max(0, (USUAL_DEPTH - diver.position) / AVERAGE_ROLL - 1)
    return _AirUse(begins, begins + TURNS_HOME[1][max(USUAL_DEPTH, depth)], EMPTY_GROWTH)


class _Tank:
    """The air that the rivals leave at each of one diver's coming turns."""

    def __init__(self, air: int, rivals: list[_AirUse], jumps: int) -> None:
        """`jumps` counts the rivals nearer home, each of whom shortens the swim by a space."""
        self._jumps = jumps
        self._rivals = rivals
        # Air is an integer, so the last turn is lost halfway between 1 and 0.
        self._left = [air - 0.5]

    def odds_home(self, load: int, depth: int, wait: int = 0, spent: int = 0) -> float:
        """The odds of getting home by a swim that starts after `wait` turns and `spent` air."""
        left, before, within = self._left, 0.0, HOME_WITHIN[load][depth - self._jumps]
        for turns in range(AIR):
            while len(left) <= wait + turns:
                self._extend()
            air = left[wait + turns] - spent - load * turns
            if air <= 0:
                if not turns:
                    return 0.0
                # The later the air runs out, the less certain the exact turn is.
                reach = turns + (before / (before - air) - 0.5) * min(1, turns / 2)
                whole = int(reach)
                return within[whole] + (reach - whole) * (within[whole + 1] - within[whole])
            if within[turns + 1] > 0.995:
                break
            before = air
        return within[turns + 1]

    def _extend(self) -> None:
        air, now = self._left[-1], len(self._left)
        for begins, ends, rate in self._rivals:
            if begins < now < ends + 1:
                air -= rate * (
                    (now if now < ends else ends) - (now - 1 if now - 1 > begins else begins)
                )
        self._left.append(air)


def _forecast(start: Snapshot, seat: int, tank: _Tank) -> Forecast:
    position, rising, items = start.divers[seat]
    load, haul = len(items), sum(items)
    safety = tank.odds_home(load, position)
    plans = [(safety, haul)]
    if load > 1:
        plans.append(((safety + tank.odds_home(load - 1, position)) / 2, haul - min(items)))
    if position:
        plans.append(_with_one_more(start, tank, plans[0], load, position))
    depth, bottom = position, len(start.path) - 1
    for rolls in range(1, 1 + (0 if rising else 1 if load else MAX_ROLLS_DOWN)):
        if depth == bottom:
            break
        points = haul + start.ahead[max(0, depth - load)]
        depth = min(bottom, depth + max(0, AVERAGE_ROLL - load))
        plan = tank.odds_home(load + 1, depth, rolls, rolls * load), points
        plans += plan, _with_one_more(start, tank, plan, load + 1, depth, rolls, rolls * load)
        if plan[0] < 0.5:
            break
    odds, points = max(plans, key=lambda plan: plan[0] * plan[1])
    return Forecast(haul, safety, odds * points, odds * (1 - odds) * points * points)


def _with_one_more(
    start: Snapshot,
    tank: _Tank,
    plan: tuple[float, float],
    load: int,
    depth: int,
    wait: int = 0,
    spent: int = 0,
) -> tuple[float, float]:
    """Returns the plan's odds and points if one more item is picked up on the way home."""
    odds, points = plan
    heavier = tank.odds_home(load + 1, depth, wait, spent)
    found = start.ahead[max(0, depth * 2 // 3 - AVERAGE_ROLL)] * min(1, depth / USUAL_DEPTH)
    return (odds + heavier) / 2, points + found
