"""What the ghost and the end of play may do to an adventurer's load."""

from functools import cache

from doubloon.games.sunken_city.lake import Area
from doubloon.games.sunken_city.state import (
    CARDS,
    DICE,
    GHOST_STEPS_IN_TERRITORY,
    SETUPS,
    TOKEN_STEPS,
)
from doubloon_workers.ai.sunken_city.board import CELL, cells_of
from doubloon_workers.ai.sunken_city.clock import Clock
from doubloon_workers.ai.sunken_city.position import Walker

# A rival who could sink a load nearly always does.
WILLING = 0.9
# The odds of getting home in a turn whose best card does so with no step or raise to spare.
JUST_ENOUGH = 0.75


@cache
def distance(cell: Area, piece: Area) -> int:
    """In the ghost's steps."""
    x, y = CELL[cell]
    return min(abs(x - CELL[own].x) + abs(y - CELL[own].y) for own in cells_of(piece))


@cache
def ghost_rolls(seats: int, seat: int, ghost: Area) -> tuple[int, ...]:
    """The steps that waking him may give, all equally likely."""
    table = SETUPS[seats]
    at_home = ghost & table.villages[seat].territory
    return (GHOST_STEPS_IN_TERRITORY,) if at_home else DICE[table.die]


def within_reach(rolls: tuple[int, ...], away: int) -> float:
    """The odds that he sinks a piece this far away, which takes a step more than arriving."""
    return sum(roll > away for roll in rolls) / len(rolls)


@cache
def strike_odds(seats: int, rivals: tuple[int, ...], ghost: Area, away: int) -> float:
    """That one of these rivals, moving in this order, sinks a piece this far from the ghost."""
    spared = 1.0
    for earlier, rival in enumerate(rivals):
        # An earlier rival may bring him nearer, but may as well take him elsewhere.
        odds = within_reach(ghost_rolls(seats, rival, ghost), away - earlier)
        spared *= 1 - WILLING * odds / (1 + earlier)
    return 1 - spared


def home_in_time(walker: Walker, steps: int, gaps: int, clock: Clock) -> float:
    """The odds of enough turns for a way home of `steps`, with `gaps` streets to raise."""
    steps -= TOKEN_STEPS * walker.tokens
    cards = [CARDS[card] for card in walker.hand]
    _, one, two, three = clock.at_least
    later = two if steps + gaps <= 10 else three
    able = [card for card in cards if card.steps >= steps and card.raises >= gaps]
    if not able:
        return later
    if any(card.steps > steps and card.raises > gaps for card in able):
        return one
    return later + JUST_ENOUGH * (one - later)
