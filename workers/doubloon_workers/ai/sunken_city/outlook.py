"""What a position is worth: the treasures that each seat may expect to end with."""

from functools import cache, lru_cache
from math import sqrt
from typing import NamedTuple

from doubloon.games.sunken_city.lake import HOUSE_NUMBERS, Area
from doubloon.games.sunken_city.state import CARDS, TOKEN_STEPS, TREASURES
from doubloon_workers.ai.sunken_city.board import AROUND, MIDDLE, RIM, Board
from doubloon_workers.ai.sunken_city.clock import Clock, clocks
from doubloon_workers.ai.sunken_city.danger import (
    WILLING,
    distance,
    ghost_rolls,
    home_in_time,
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
from doubloon_workers.ai.sunken_city.survey import FAR, survey

WON = 100.0
# Values only break ties, so all of them together are worth less than one treasure.
VALUE = 0.004
# What a card's raises are worth, in steps, by their number. The first may be a house.
RAISES = (0.0, 3.0, 4.2, 4.8, 5.2)
CARD_WORTH = {number: card.steps + RAISES[card.raises] for number, card in CARDS.items()}
MEAN_CARD = 7.9
# A lost treasure may be found again.
FOUND_AGAIN = 0.25
# The share of a load that is at risk from a ghost who is near but cannot strike yet, by distance.
LURKING = (0.2, 0.16, 0.13, 0.1, 0.07, 0.04, 0.02) + (0.0,) * 30
# With no house on the centre, the chest waits as long as for this many from the supply.
CHEST_WAIT = 3


class Outlook(NamedTuple):
    """All in treasures."""

    saved: float
    load: float
    """What is carried, less what may never get home."""
    prospects: float
    """What may still be fetched."""
    means: float
    """Tokens, and a better hand than the average."""
    peace: float
    """Negative, for a ghost near home."""

    @property
    def total(self) -> float:
        return self.saved + self.load + self.prospects + self.means + self.peace


def worth(position: Position, style: Style) -> float:
    """The mover's lead, which counts for more the less time is left to overturn it."""
    if position.me.saved == ALL_LOOT:
        return WON
    times = clocks_of(position)
    totals = [outlook(position, seat, clock, style).total for seat, clock in enumerate(times)]
    mine = totals.pop(position.mover)
    # The leading rival matters most, but another may overtake.
    rivals = (2 * max(totals) + sum(totals) / len(totals)) / 3
    return (mine - rivals) / spread(times)


def own_worth(position: Position, style: Style) -> float:
    """Cheaper than `worth`, for choices that matter little to the rivals."""
    if position.me.saved == ALL_LOOT:
        return WON
    return outlook(position, position.mover, clocks_of(position)[position.mover], style).total


def clocks_of(position: Position) -> tuple[Clock, ...]:
    piles = drawn(position.piles, position.raises) if position.raises else position.piles
    return clocks(piles, position.mover, len(position.walkers))


def spread(times: tuple[Clock, ...]) -> float:
    """About how far a lead may still move."""
    return sqrt(1 + times[-1].turns / 3)


def outlook(position: Position, seat: int, clock: Clock, style: Style) -> Outlook:
    _, carried, saved, tokens, hand = position.walkers[seat]
    corner = CORNERS[len(position.walkers)][seat]
    time = style.pace * clock.turns
    if seat == position.mover and position.steps is not None:
        time += position.steps + position.raises
    prospects = 0.0
    if time:
        for effort in efforts_of(position, seat, style):
            # Sooner is always better, and what takes longer than the time left fades fast.
            share = effort / time
            prospects += style.trust / (1 + share * (0.3 + share * share))
    lasting = min(1.0, clock.turns / 3)
    return Outlook(
        tally(saved),
        tally(carried) * safety(position, seat, clock, style) if carried else 0.0,
        prospects,
        style.step * lasting * (TOKEN_STEPS * tokens + _hand_worth(hand)),
        -style.haunt * lasting * _menace(position.ghost, corner, position.board.covered),
    )


@cache
def tally(loot: Loot) -> float:
    return loot.bit_count() + VALUE * sum(value for value in TREASURES if loot >> value & 1)


def safety(position: Position, seat: int, clock: Clock, style: Style) -> float:
    """The share of its worth that a seat's load keeps."""
    walker, seats = position.walkers[seat], len(position.walkers)
    home = survey(position.board, CORNERS[seats][seat])
    effort, away = home.effort(walker.on), distance(position.ghost, walker.on)
    mover, struck, in_time = position.mover, 0.0, 1.0
    steps = position.steps if seat == mover else None
    if clock.at_least[-1] < 1 or steps is not None:
        gaps = len(home.gaps(walker.on))
        walk = effort - gaps - (steps or 0)
        if steps is not None:
            if gaps <= position.raises and walk <= TOKEN_STEPS * walker.tokens:
                return 1.0
            effort, away, gaps = effort - steps // 2, away + steps, max(0, gaps - position.raises)
        in_time = home_in_time(walker, walk, gaps, clock)
    if (pushes := position.ghost_steps) != 0:
        rolls = ghost_rolls(seats, mover, position.ghost) if pushes is None else (pushes,)
        if seat != mover:
            struck = WILLING * within_reach(rolls, away)
        elif away:
            away += sum(rolls) // len(rolls)
    spared = 1 - strike_odds(seats, _before(seats, mover, seat), position.ghost, away)
    spared *= 1 - struck
    spared *= (1 - LURKING[away]) * max(0.0, 1 - style.exposure * (effort + 2))
    return in_time * (spared + (1 - spared) * FOUND_AGAIN * min(1.0, clock.turns / 4))


@cache
def _before(seats: int, mover: int, seat: int) -> tuple[int, ...]:
    """Those whose turns lie between the present one and the seat's next."""
    return tuple((mover + 1 + n) % seats for n in range((seat - mover - 1) % seats))


def efforts_of(position: Position, seat: int, style: Style) -> list[float]:
    """The effort by which each hidden treasure could be home, if the nearest are fetched first."""
    walker, corner = position.walkers[seat], CORNERS[len(position.walkers)][seat]
    return _efforts(position.board, corner, walker.on, walker.hidden, style.visit, style.wait)


@lru_cache(maxsize=1024)
def _efforts(
    board: Board, corner: Area, on: Area, hidden: Loot, visit: float, wait: float
) -> list[float]:
    back = survey(board, corner).to_house
    out = survey(board, RIM[on]).to_house if on else back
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
                trips.append(trip + wait * raised)
                blocked |= AROUND[site]
        trips += [1.5 * FAR + wait * (n + 1) for n in range(raised, unraised)]
    trips.sort()
    efforts = [trip + visit * earlier for earlier, trip in enumerate(trips)]
    if hidden & CHEST_LOOT:
        # It comes with another treasure, and so delays none.
        trip = out.get(MIDDLE, FAR) + back.get(MIDDLE, FAR)
        efforts.append(trip + (visit if board.covered & MIDDLE else visit + CHEST_WAIT * wait))
    return efforts


@cache
def _hand_worth(hand: tuple[int, ...]) -> float:
    """In steps. All cards get played, so a good one spent now leaves poorer turns to come."""
    return round(sum(CARD_WORTH[card] - MEAN_CARD for card in hand), 6)


def _menace(ghost: Area, corner: Area, covered: Area) -> float:
    away = distance(ghost, corner)
    nearness = max(0, 12 - away) / 8
    # Whoever moves him next sinks the piece that he is on.
    return nearness * nearness + (0.4 if away < 7 and ghost & covered else 0.0)
