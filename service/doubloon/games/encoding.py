"""A game's optional methods for machine learning, and helpers for writing them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeVar, runtime_checkable

from doubloon.games.protocol import Move

State = TypeVar("State", contravariant=True)
Item = TypeVar("Item")


@runtime_checkable
class SupportsEncoding(Protocol[State]):
    """Trained policies depend on the order of actions and of features: never change either."""

    def actions(self, seats: int, seat: int, /) -> list[Move]:
        """Every move that may ever be legal for `seat`, once each. Every seat has equally many.

        Moves that name another seat are in the order of `seats_from`, as in `features`.
        """

    def features(self, state: State, seat: int, /) -> list[float]:
        """The state as numbers from -1 to 1, with the players in `seats_from` order.

        That order lets one policy play every seat. The list's length depends only on the number
        of seats. The caller adds the observer's own seat, whose turn it is and the ranks.
        """


def one_hot(value: object, choices: Sequence[object]) -> list[float]:
    """1 for the choice that equals `value`, and 0 for the others. None gives all zeros."""
    flags = [0.0] * len(choices)
    if value is not None:
        flags[choices.index(value)] = 1.0
    return flags


def many_hot(values: Iterable[Item], choices: Iterable[Item]) -> list[float]:
    present = set(values)
    return [1.0 if choice in present else 0.0 for choice in choices]


def fractions_present(values: Sequence[Item], copies: Mapping[Item, int]) -> list[float]:
    """For each kind in `copies`, the fraction of its copies that are in `values`."""
    return [values.count(kind) / count for kind, count in copies.items()]


def squash(number: int, typical: int) -> float:
    """Maps an unbounded number to between -1 and 1, keeping order. `typical` maps to 0.5."""
    return number / (abs(number) + typical)
