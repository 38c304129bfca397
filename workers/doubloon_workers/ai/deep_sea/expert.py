"""Plays the dive out after each move, under several plans and against a crowd of likely rivals."""

from math import sqrt
from pathlib import Path
from random import Random
from typing import NamedTuple

from doubloon.games import Move
from doubloon.games.deep_sea.state import DIVES, State
from doubloon_workers.ai.deep_sea.habits import BURNER, HABIT, Routine, varied
from doubloon_workers.ai.deep_sea.model import Start, after_search, fair_rolls, play_out, start_of
from doubloon_workers.ai.deep_sea.rivals import Rivals, crowd
from doubloon_workers.ai.deep_sea.stakes import worth_of_result
from doubloon_workers.ai.search import DIGITS, best
from doubloon_workers.ai.weights import read_table

# A play-out costs about as much for each diver in it, so the budget counts divers.
MOST_DIVERS_PLAYED = 1200
TRIALS_PER_HEAT = 10
# An option is out once it trails the leader by this many standard errors.
CLEAR_LEAD = 1.8
# Added to the scatter, for the rare disaster that the first few trials have not met.
DOUBT = 0.01

STEADY = Routine(HABIT)
CAREFUL = Routine(varied(HABIT, careful=1.5))
GREEDY = Routine(varied(HABIT, careful=0.65))
SHALLOW = Routine(varied(HABIT, shallow=1.4, careful=0.8))
DEEP = Routine(varied(HABIT, shallow=0.7))


class Style(NamedTuple):
    dive_swing: float = 11.0
    """The standard deviation of what one more dive adds to a lead."""
    variety: float = 1.0
    """How far rivals may stray from the tuned habit."""
    spite: float = 0.1
    """The odds that a rival in the lead burns the air."""


STYLE = Style(**read_table(Path(__file__).with_name("style.json")))


class Option(NamedTuple):
    move: Move
    start: Start
    plan: Routine
    results: list[float]


def expert(state: State, moves: list[Move], rng: Random, style: Style = STYLE) -> Move:
    now = start_of(state)
    seat = now.order[0]
    options = [
        Option(move, start, plan, [])
        for move, start in _starts(state, now, moves)
        for plan in _plans(start, seat)
    ]
    rivals = Rivals(now, crowd(HABIT, style.variety), style.spite)
    dives_left = DIVES - state.dive
    budget = MOST_DIVERS_PLAYED // len(now.order)
    while budget > 0 and any(option.move != options[0].move for option in options):
        for _ in range(TRIALS_PER_HEAT):
            # All options meet the same rivals and dice, so luck cancels out of their differences.
            policies = rivals.draw(rng)
            rolls = fair_rolls(now, rng)
            for _, start, policies[seat], results in options:
                points, unseen = play_out(start, policies, rolls)
                results.append(worth_of_result(points, seat, unseen, dives_left, style.dive_swing))
        budget -= TRIALS_PER_HEAT * len(options)
        options = _contenders(options)
    return _leader(options).move


def _starts(state: State, now: Start, moves: list[Move]) -> list[tuple[Move, Start]]:
    if state.phase == "search":
        return after_search(now)
    return [(move, now._replace(heading=move["direction"])) for move in moves]


def _plans(start: Start, seat: int) -> list[Routine]:
    _, rising, items = start.divers[seat]
    if rising or items or start.heading == "up":
        return [STEADY, CAREFUL, GREEDY, BURNER]
    return [STEADY, SHALLOW, DEEP, BURNER]


def _leader(options: list[Option]) -> Option:
    return best(options, lambda option: sum(option.results))


def _contenders(options: list[Option]) -> list[Option]:
    leader = _leader(options)
    return [it for it in options if it is leader or not _beaten(it.results, leader.results)]


def _beaten(results: list[float], leading: list[float]) -> bool:
    if results == leading:
        return len(results) > TRIALS_PER_HEAT
    gaps = [ahead - own for own, ahead in zip(results, leading, strict=True)]
    total = sum(gaps)
    scatter = sum(gap * gap for gap in gaps) - total * total / len(gaps)
    return round(total - CLEAR_LEAD * sqrt(max(0, scatter) + DOUBT), DIGITS) > 0
