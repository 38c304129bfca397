"""What a game may add for learning: a fixed table of its moves, and its state as numbers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeVar, runtime_checkable

from doubloon.games.protocol import Move

Shown = TypeVar("Shown", contravariant=True)
Item = TypeVar("Item")


@runtime_checkable
class SupportsEncoding(Protocol[Shown]):
    """Trained policies depend on both orders, so neither changes once it is released."""

    def actions(self, seats: int, seat: int, /) -> list[Move]:
        """Every move that may ever be legal for `seat`, once each, and as many for every seat.

        Moves that name another seat are in the order of `seats_from`, as in `features`.
        """

    def features(self, state: Shown, seat: int, /) -> list[float]:
        """All that bears on play, as numbers from -1 to 1, with players in `seats_from` order.

        That order lets one policy fit every seat. Their count depends only on the number of seats.
        The observer's own seat, whose turn it is and the ranks are left to the caller.
        """


def one_hot(value: object, choices: Sequence[object]) -> list[float]:
    """All zeros for None."""
    flags = [0.0] * len(choices)
    if value is not None:
        flags[choices.index(value)] = 1.0
    return flags


def many_hot(values: Iterable[Item], choices: Iterable[Item]) -> list[float]:
    present = set(values)
    return [1.0 if choice in present else 0.0 for choice in choices]


def fractions_present(values: Sequence[Item], copies: Mapping[Item, int]) -> list[float]:
    """For each kind, how much of all its copies is among `values`."""
    return [values.count(kind) / count for kind, count in copies.items()]


def squash(number: int, typical: int) -> float:
    """For a number with no handy bound. `typical` gives a half, and no two give the same."""
    return number / (abs(number) + typical)
