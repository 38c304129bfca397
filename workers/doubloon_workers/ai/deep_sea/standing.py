"""Each seat's chance of winning, from its points in hand and its outlook for this dive."""

from math import sqrt
from pathlib import Path
from typing import NamedTuple

from doubloon.games.deep_sea.state import DIVES, State
from doubloon_workers.ai.deep_sea.model import Start, after_search, start_of
from doubloon_workers.ai.deep_sea.outlook import outlooks
from doubloon_workers.ai.deep_sea.stakes import CHIP_VARIANCE
from doubloon_workers.ai.search import best
from doubloon_workers.ai.weights import Estimator

# Of the lead between two divers, over a whole dive.
DIVE_VARIANCE = 70.0
LEAST_VARIANCE = 0.01
# A diver who hopes to add this much still has a whole dive before them.
USUAL_HOPE = 8.0
# Rivals spoil plans, so points not yet picked up count for less.
HOPE_SHARE = 0.5
# A gap of more spreads than this is hopeless, however long it is.
LONGEST_GAP = 8.0


class Features(NamedTuple):
    """Points count in spreads: standard deviations of what the rest of the match may bring."""

    standing: float
    """Banked and expected points, less the leader's."""
    late_standing: float
    crowded_standing: float
    close_lead: float
    """Over the best rival, cut off at one spread either way."""
    safe_haul: float
    doubtful_haul: float
    further_hope: float
    risk: float
    """The standard deviation of the diver's own dive."""
    load: float
    """Items slow a diver, but use up the rivals' air too."""
    empty_depth: float
    """How far down a diver is who carries nothing yet."""


def features(state: State) -> list[Features]:
    """A search that is due counts as made, in the way that looks best."""
    now, dives_left = start_of(state), DIVES - state.dive
    if state.phase == "roll":
        return _features(now, dives_left)
    choices = [_features(start, dives_left) for _, start in after_search(now)]
    return best(choices, lambda seats: _lead([it.standing for it in seats], now.order[0]))


def _lead(points: list[float], seat: int) -> float:
    return points[seat] - max(points[:seat] + points[seat + 1 :])


def _features(start: Start, dives_left: int) -> list[Features]:
    views = outlooks(start)
    seats = len(views)
    safe = [view.safety * view.haul for view in views]
    # Dropping an item, or a rival who does, saves much of a haul that is merely in doubt.
    doubtful = [(1 - view.safety) * view.safety * view.haul for view in views]
    further = [view.hope - view.safety * view.haul for view in views]
    totals = [
        start.banked[seat] + safe[seat] + max(doubtful[seat], HOPE_SHARE * further[seat])
        for seat in range(seats)
    ]
    openness = sum(min(1, hope / USUAL_HOPE) for hope in further) / seats
    unsure = sum(view.variance / 2 + CHIP_VARIANCE * min(2, view.hope / 4) for view in views)
    variance = (dives_left + openness / 2) * DIVE_VARIANCE + 2 * unsure / seats + LEAST_VARIANCE
    # The lesser facts have a floor under their spread, or they would swell at the very end.
    spread, wide = sqrt(variance), sqrt(variance + DIVE_VARIANCE / 3)
    lateness = 1 - (dives_left + openness) / DIVES

    found = []
    for seat, (position, rising, items) in enumerate(start.divers):
        swimming, lead = seat in start.order, _lead(totals, seat) / spread
        standing = max(-LONGEST_GAP, min(0, lead))
        found.append(
            Features(
                standing=standing,
                late_standing=standing * lateness,
                crowded_standing=standing * (1 - 2 / seats),
                close_lead=max(-1, min(1, lead)),
                safe_haul=safe[seat] / wide,
                doubtful_haul=doubtful[seat] / wide,
                further_hope=further[seat] / wide,
                risk=sqrt(max(0, views[seat].variance)) / wide,
                load=swimming * len(items) * views[seat].safety / wide,
                empty_depth=(swimming and not rising and not items) * position / wide,
            )
        )
    return found


chances = Estimator(Features._fields, features, Path(__file__).with_name("chances.json"))
