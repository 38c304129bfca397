"""The search that the games' players and the analysis share. Every budget is a count."""

from collections.abc import Callable, Iterable
from functools import reduce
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


def after(game: Game[State], state: State, move: Move, chance: Chance) -> State:
    """The state after the seat to move makes a legal move. A scoring may then be due."""
    seat = game.turn(state)
    assert seat is not None
    return reduce(game.evolve, game.decide(state, seat, move, chance), state)


def outcomes(
    happen: Callable[[Chance], Outcome], most: int, rng: Random
) -> list[tuple[float, Outcome]]:
    """What can come of `happen`, with the odds, in `most` outcomes or fewer.

    The first draws take every value, as far as that fits. Later ones are sampled.
    """
    found: list[tuple[float, Outcome]] = []
    values: list[int] = []
    while True:
        chance = _Scripted(values, most, rng)
        samples = [happen(chance)]
        if chance.sampled:
            others = most // chance.ways - 1
            samples += [happen(_Scripted(values, most, rng)) for _ in range(others)]
        found += [(1 / chance.ways / len(samples), sample) for sample in samples]
        while values and values[-1] + 1 == chance.sides[len(values) - 1]:
            values.pop()
        if not values:
            return found
        values[-1] += 1


class _Scripted:
    """Draws `values`, adding a 0 to them for each further draw, until there are too many ways."""

    def __init__(self, values: list[int], most: int, rng: Random) -> None:
        self.sides: list[int] = []
        self.ways = 1
        self.sampled = False
        self._values = values
        self._most = most
        self._dice = Dice(rng)

    def draw(self, k: int, /) -> int:
        if self.sampled or self.ways * k > self._most:
            self.sampled = True
            return self._dice.draw(k)
        self.ways *= k
        self.sides.append(k)
        if len(self.sides) > len(self._values):
            self._values.append(0)
        return self._values[len(self.sides) - 1]
