"""The search that the games' players and the analysis share. Every budget is a count."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from math import prod
from random import Random
from typing import TypeVar

from doubloon.games import Chance, Game, Move

State = TypeVar("State")
Option = TypeVar("Option")
Outcome = TypeVar("Outcome")

Player = Callable[[State, list[Move], Random], Move]
"""Chooses among the legal moves, of which there are two or more."""

# Floats differ in their last digits between machines and Pythons, and a choice must not.
DIGITS = 7


class Dice:
    """Chance for a search, which has nothing to do with the match's."""

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def draw(self, k: int, /) -> int:
        return int(self._random() * k)


def best(options: Iterable[Option], worth: Callable[[Option], float]) -> Option:
    """The first of those worth most."""
    return max(options, key=lambda option: round(worth(option), DIGITS))


def ranked(options: Iterable[Option], worth: Callable[[Option], float]) -> list[Option]:
    """Best first; equals keep their order."""
    return sorted(options, key=lambda option: -round(worth(option), DIGITS))


def race(
    options: Sequence[Option], trial: Callable[[Option, Random], float], trials: int, rng: Random
) -> Option:
    """The option that does best in about `trials` trials, by successive halving.

    All options meet the same dice, so luck cancels out of their differences.
    """
    totals = [0.0] * len(options)
    running = list(range(len(options)))
    heats = (len(options) - 1).bit_length()
    dice = Random(0)
    for _ in range(heats):
        for _ in range(max(1, trials // heats // len(running))):
            seed = rng.getrandbits(32)
            for index in running:
                dice.seed(seed)
                totals[index] += trial(options[index], dice)
        running = ranked(running, totals.__getitem__)[: (len(running) + 1) // 2]
    return options[running[0]]


def after(game: Game[State], state: State, move: Move, chance: Chance) -> State:
    """The state after the seat to move makes a legal move. A scoring may then be due."""
    seat = game.turn(state)
    assert seat is not None
    return reduce(game.evolve, game.decide(state, seat, move, chance), state)


def scored(game: Game[State], state: State, chance: Chance) -> State:
    """The state once no scoring is due."""
    while game.turn(state) is None and game.ranks(state) is None:
        state = reduce(game.evolve, game.score(state, chance), state)
    return state


def outcomes(
    happen: Callable[[Chance], Outcome], most: int, rng: Random
) -> list[tuple[float, Outcome]]:
    """What can come of `happen`, with the odds: everything, or `most` samples if there is more."""
    found: list[tuple[float, Outcome]] = []
    values: list[int] = []
    while len(found) < most:
        chance = _Scripted(values)
        outcome = happen(chance)
        ways = prod(chance.sides)
        if ways > most:
            break
        found.append((1 / ways, outcome))
        while values and values[-1] + 1 == chance.sides[len(values) - 1]:
            values.pop()
        if not values:
            return found
        values[-1] += 1
    return [(1 / most, happen(Dice(rng))) for _ in range(most)]


class _Scripted:
    """Draws `values`, and adds a 0 to them for each further draw."""

    def __init__(self, values: list[int]) -> None:
        self.sides: list[int] = []
        self._values = values

    def draw(self, k: int, /) -> int:
        self.sides.append(k)
        if len(self.sides) > len(self._values):
            self._values.append(0)
        return self._values[len(self.sides) - 1]
