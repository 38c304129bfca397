"""Small things that the rules of several games need."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from doubloon.games.protocol import Event, State

Item = TypeVar("Item")


class Story(Generic[State]):
    """The events of one decision so far, and the state they lead to."""

    def __init__(self, state: State, evolve: Callable[[State, Event], State]) -> None:
        self.state = state
        self.events: list[Event] = []
        self._evolve = evolve

    def tell(self, kind: str, /, **facts: Any) -> None:
        event = {"type": kind, **facts}
        self.events.append(event)
        self.state = self._evolve(self.state, event)


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def less_one(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """Without the first that equals `item`, or ValueError."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def rank(merits: Sequence[Any]) -> list[int]:
    """Ranks by seat: the greatest merit is 1, and equal merits share a rank (1, 1, 3)."""
    return [1 + sum(other > merit for other in merits) for merit in merits]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or f'{noun}s'}"


def listed(words: Iterable[object]) -> str:
    """As in "a, b and c"."""
    *others, last = [str(word) for word in words] or [""]
    return f"{', '.join(others)} and {last}" if others else last
