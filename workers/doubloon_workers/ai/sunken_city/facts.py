"""What each seat's winning chance is made of: its outlook, by how far a lead may still move."""

from pathlib import Path
from typing import NamedTuple

from doubloon.games.sunken_city.state import State
from doubloon_workers.ai.sunken_city.outlook import clocks_of, efforts_of, outlook, spread, tally
from doubloon_workers.ai.sunken_city.position import Position, position_of
from doubloon_workers.ai.sunken_city.style import Style
from doubloon_workers.ai.weights import Estimator

# The untuned style, so that tuning the expert leaves the fitted weights good.
_STYLE = Style()


class Features(NamedTuple):
    """Each but the last is divided by the spread."""

    saved: float
    load: float
    load_at_risk: float
    prospects: float
    means: float
    peace: float
    turns: float
    """Those still to come, with what is left of the present one."""
    finish: float
    """Up to 1, for a seat that will soon have saved everything and so end play."""
    final_count: float
    """What is saved or surely will be, as far as play is sure to end with this round."""


def features(state: State) -> list[Features]:
    position = position_of(state)
    if state.budget.card is None:
        # Seen as the end of the turn before, so that passing the turn changes nothing.
        earlier = (position.mover - 1) % len(position.walkers)
        position = position._replace(mover=earlier, steps=None, ghost_steps=0)
    return [_features(position, seat) for seat in range(len(position.walkers))]


def _features(position: Position, seat: int) -> Features:
    times, walker = clocks_of(position), position.walkers[seat]
    saved, load, prospects, means, peace = outlook(position, seat, times[seat], _STYLE)
    in_hand = (position.steps or 0) + position.raises if seat == position.mover else 0
    turns = times[seat].turns + in_hand / _STYLE.pace / 2
    carried = tally(walker.carried)
    kept = load / carried if carried else 1.0
    efforts = efforts_of(position, seat, _STYLE)
    needed = max(efforts, default=0) / _STYLE.pace + len(efforts) / 2
    finish = kept * min(1.0, turns / (1 + needed)) / (1 + needed)
    # More rivals can do more to a lead.
    scale = spread(times) * len(times) / 2
    scaled = (saved, load, carried - load, prospects, means, peace, turns, finish)
    ending = 1 - times[0].at_least[1]
    return Features._make([*(fact / scale for fact in scaled), ending * (saved + load + prospects)])


chances = Estimator(Features._fields, features, Path(__file__).with_name("chances.json"))
