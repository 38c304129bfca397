"""Evaluates a position by the treasures that each seat can expect to end with."""

from functools import cache, lru_cache
from math import sqrt
from typing import NamedTuple

from doubloon.games.sunken_city.lake import HOUSE_NUMBERS, Area
from doubloon.games.sunken_city.state import CARDS, TOKEN_STEPS, TREASURES
from doubloon_workers.ai.sunken_city.board import AROUND, MIDDLE, RIM, Board
from doubloon_workers.ai.sunken_city.distances import FAR, distance_map
from doubloon_workers.ai.sunken_city.ghost import (
    STRIKE_RATE,
    distance,
    ghost_rolls,
    strike_odds,
    within_reach,
)
from doubloon_workers.ai.sunken_city.position import (
    ALL_LOOT,
    CHEST_LOOT,
    CORNERS,
    Loot,
    Position,
    drawn,
)
from doubloon_workers.ai.sunken_city.style import Style
from doubloon_workers.ai.sunken_city.turns_left import TurnsLeft, home_in_time, turns_left

WIN_VALUE = 100.0
# Treasures' values only break ties, so all of them together are worth less than one treasure.
TIE_BREAK = 0.004
# The value in steps of a card's raises, by their number. The first raise may be a house.
RAISE_VALUES = (0.0, 3.0, 4.2, 4.8, 5.2)
CARD_WORTH = {number: card.steps + RAISE_VALUES[card.raises] for number, card in CARDS.items()}
MEAN_CARD = 7.9
# The share of a lost treasure's value that remains, because it may be found again.
FOUND_AGAIN = 0.25
# The share of a load that is at risk from a ghost who is near but cannot strike yet, by distance.
RISK_BY_GHOST_DISTANCE = (0.2, 0.16, 0.13, 0.1, 0.07, 0.04, 0.02) + (0.0,) * 30
# With no house on the centre, the chest is delayed as long as this many houses from the supply.
CHEST_WAIT = 3


class SeatValue(NamedTuple):
    """The parts of one seat's evaluation, all measured in treasures."""

    saved: float
    load: float
    """What is carried, minus what may never get home."""
    prospects: float
    """What may still be fetched."""
    resources: float
    """The value of tokens, and of a better hand than the average."""
    ghost_threat: float
    """Negative if the ghost is near the seat's village."""

    @property
    def total(self) -> float:
        return self.saved + self.load + self.prospects + self.resources + self.ghost_threat


def worth(position: Position, style: Style) -> float:
    """Returns the mover's lead, which counts for more the less time is left to overturn it."""
    if position.me.saved == ALL_LOOT:
        return WIN_VALUE
    times = turns_left_in(position)
    totals = [
        seat_value(position, seat, time_left, style).total for seat, time_left in enumerate(times)
    ]
    mine = totals.pop(position.mover)
    # The leading rival matters most, but another may overtake.
    rivals = (2 * max(totals) + sum(totals) / len(totals)) / 3
    return (mine - rivals) / spread(times)


def own_worth(position: Position, style: Style) -> float:
    """Evaluates the mover alone: faster than `worth`, for choices that barely affect rivals."""
    if position.me.saved == ALL_LOOT:
        return WIN_VALUE
    return seat_value(
        position, position.mover, turns_left_in(position)[position.mover], style
    ).total


def turns_left_in(position: Position) -> tuple[TurnsLeft, ...]:
    piles = drawn(position.piles, position.raises) if position.raises else position.piles
    return turns_left(piles, position.mover, len(position.walkers))


def spread(times: tuple[TurnsLeft, ...]) -> float:
    """Estimates how far a lead can still change."""
    return sqrt(1 + times[-1].turns / 3)


def seat_value(position: Position, seat: int, time_left: TurnsLeft, style: Style) -> SeatValue:
    _, carried, saved, tokens, hand = position.walkers[seat]
    corner = CORNERS[len(position.walkers)][seat]
    time = style.pace * time_left.turns
    if seat == position.mover and position.steps is not None:
        time += position.steps + position.raises
    prospects = 0.0
    if time:
        for effort in efforts_of(position, seat, style):
            # Sooner is always better, and what takes longer than the time left fades fast.
            share = effort / time
            prospects += style.hidden_value / (1 + share * (0.3 + share * share))
    lasting = min(1.0, time_left.turns / 3)
    return SeatValue(
        loot_value(saved),
        loot_value(carried) * safety(position, seat, time_left, style) if carried else 0.0,
        prospects,
        style.step_value * lasting * (TOKEN_STEPS * tokens + _hand_worth(hand)),
        -style.ghost_penalty
        * lasting
        * _ghost_nearness(position.ghost, corner, position.board.covered),
    )


@cache
def loot_value(loot: Loot) -> float:
    return loot.bit_count() + TIE_BREAK * sum(value for value in TREASURES if loot >> value & 1)


def safety(position: Position, seat: int, time_left: TurnsLeft, style: Style) -> float:
    """Returns the share of a load's value that is left after the risks of the ghost and the end."""
    walker, seats = position.walkers[seat], len(position.walkers)
    home = distance_map(position.board, CORNERS[seats][seat])
    effort, away = home.effort(walker.on), distance(position.ghost, walker.on)
    mover, struck, in_time = position.mover, 0.0, 1.0
    steps = position.steps if seat == mover else None
    if time_left.at_least[-1] < 1 or steps is not None:
        gaps = len(home.gaps(walker.on))
        walk = effort - gaps - (steps or 0)
        if steps is not None:
            if gaps <= position.raises and walk <= TOKEN_STEPS * walker.tokens:
                return 1.0
            effort, away, gaps = effort - steps // 2, away + steps, max(0, gaps - position.raises)
        in_time = home_in_time(walker, walk, gaps, time_left)
    if (pushes := position.ghost_steps) != 0:
        rolls = ghost_rolls(seats, mover, position.ghost) if pushes is None else (pushes,)
        if seat != mover:
            struck = STRIKE_RATE * within_reach(rolls, away)
        elif away:
            away += sum(rolls) // len(rolls)
    spared = 1 - strike_odds(seats, _seats_between(seats, mover, seat), position.ghost, away)
    spared *= 1 - struck
    spared *= (1 - RISK_BY_GHOST_DISTANCE[away]) * max(0.0, 1 - style.exposure * (effort + 2))
    return in_time * (spared + (1 - spared) * FOUND_AGAIN * min(1.0, time_left.turns / 4))


@cache
def _seats_between(seats: int, mover: int, seat: int) -> tuple[int, ...]:
    """Returns the seats that move between the present turn and `seat`'s next."""
    return tuple((mover + 1 + n) % seats for n in range((seat - mover - 1) % seats))


def efforts_of(position: Position, seat: int, style: Style) -> list[float]:
    """Returns the total effort until each hidden treasure is home, fetching the nearest first."""
    walker, corner = position.walkers[seat], CORNERS[len(position.walkers)][seat]
    return _efforts(
        position.board, corner, walker.on, walker.hidden, style.visit_effort, style.supply_effort
    )


@lru_cache(maxsize=1024)
def _efforts(
    board: Board, corner: Area, on: Area, hidden: Loot, visit_effort: float, supply_effort: float
) -> list[float]:
    back = distance_map(board, corner).to_house
    out = distance_map(board, RIM[on]).to_house if on else back
    trips: list[float] = []
    unraised = 0
    for number in HOUSE_NUMBERS:
        if hidden >> number & 1:
            if house := board.houses[number]:
                trips.append(out.get(house, FAR) + back.get(house, FAR))
            else:
                unraised += 1
    if unraised:
        blocked, raised = board.covered, 0
        sites = [(out.get(it, FAR) + back[it], it) for it in back if not it & blocked]
        for trip, site in sorted(sites):
            if not site & blocked and raised < unraised:
                raised += 1
                trips.append(trip + supply_effort * raised)
                blocked |= AROUND[site]
        trips += [1.5 * FAR + supply_effort * (n + 1) for n in range(raised, unraised)]
    trips.sort()
    efforts = [trip + visit_effort * earlier for earlier, trip in enumerate(trips)]
    if hidden & CHEST_LOOT:
        # The chest is found together with another treasure, so it delays none.
        trip = out.get(MIDDLE, FAR) + back.get(MIDDLE, FAR)
        efforts.append(
            trip
            + (
                visit_effort
                if board.covered & MIDDLE
                else visit_effort + CHEST_WAIT * supply_effort
            )
        )
    return efforts


@cache
def _hand_worth(hand: tuple[int, ...]) -> float:
    """Values a hand in steps. All cards get played, so using a good one leaves poorer turns."""
    return round(sum(CARD_WORTH[card] - MEAN_CARD for card in hand), 6)


def _ghost_nearness(ghost: Area, corner: Area, covered: Area) -> float:
    away = distance(ghost, corner)
    nearness = max(0, 12 - away) / 8
    # Whoever moves the ghost next sinks the piece that he is on.
    return nearness * nearness + (0.4 if away < 7 and ghost & covered else 0.0)
