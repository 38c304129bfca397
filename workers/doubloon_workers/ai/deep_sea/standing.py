"""Each seat's chance of winning, from its points in hand and its outlook for this dive."""

from math import sqrt
from pathlib import Path
from typing import NamedTuple

from doubloon.games.deep_sea.state import DIVES, State
from doubloon_workers.ai.deep_sea.model import Start, after_search, start_of
from doubloon_workers.ai.deep_sea.outlook import outlooks
from doubloon_workers.ai.deep_sea.stakes import CHIP_VARIANCE
from doubloon_workers.ai.estimate import Estimator
from doubloon_workers.ai.search import best

# Of the lead between two divers, over a whole dive.
DIVE_VARIANCE = 100.0
LEAST_VARIANCE = 0.01
# A diver who hopes to add this much still has a whole dive before them.
USUAL_HOPE = 8.0
# A lead of more spreads than this is decisive however long it is.
LONGEST_LEAD = 6.0


class Facts(NamedTuple):
    """Points count in spreads: standard deviations of what the rest of the match may bring."""

    lead: float
    """Banked and hoped-for points, less the best rival's."""
    late_lead: float
    crowded_lead: float
    close_lead: float
    """The lead, cut off at one spread."""
    banked: float
    safe_haul: float
    haul_at_risk: float
    further_hope: float
    risk: float
    """The standard deviation of the diver's own dive."""
    load: float
    """Items use up the rivals' air too."""
    empty_depth: float
    """How far down a diver is who carries nothing yet."""


def facts(state: State) -> list[Facts]:
    """A search that is due counts as made, in the way that looks best."""
    now, dives_left = start_of(state), DIVES - state.dive
    if state.phase == "roll":
        return _facts(now, dives_left)
    choices = [_facts(start, dives_left) for _, start in after_search(now)]
    return best(choices, lambda seats: seats[now.order[0]].lead)


def _facts(start: Start, dives_left: int) -> list[Facts]:
    views = outlooks(start)
    totals = [banked + view.hope for banked, view in zip(start.banked, views, strict=True)]
    further = [view.hope - view.safety * view.haul for view in views]
    seats = len(views)
    openness = sum(min(1, hope / USUAL_HOPE) for hope in further) / seats
    unsure = sum(view.variance + CHIP_VARIANCE * min(2, view.hope / 4) for view in views)
    spread = sqrt((dives_left + openness / 2) * DIVE_VARIANCE + 2 * unsure / seats + LEAST_VARIANCE)
    lateness = 1 - (dives_left + openness) / DIVES
    second, first = sorted(totals)[-2:]

    found = []
    for seat, (view, total) in enumerate(zip(views, totals, strict=True)):
        position, rising, items = start.divers[seat]
        swimming = seat in start.order
        lead = (total - (second if total == first else first)) / spread
        lead = max(-LONGEST_LEAD, min(LONGEST_LEAD, lead))
        # Measured against the whole dive's spread, as they would otherwise swell at the very end.
        wide = sqrt(spread * spread + DIVE_VARIANCE / 4)
        found.append(
            Facts(
                lead=lead,
                late_lead=lead * lateness,
                crowded_lead=lead * (1 - 2 / seats),
                close_lead=max(-1, min(1, lead)),
                banked=start.banked[seat] / wide,
                safe_haul=view.safety * view.haul / wide,
                haul_at_risk=(1 - view.safety) * view.haul / wide,
                further_hope=further[seat] / wide,
                risk=sqrt(max(0, view.variance)) / wide,
                load=swimming * len(items) * view.safety / wide,
                empty_depth=(swimming and not rising and not items) * position / wide,
            )
        )
    return found


chances = Estimator(Facts._fields, facts, Path(__file__).with_name("chances.json"))
