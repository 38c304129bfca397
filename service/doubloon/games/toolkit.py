"""Small things that several games need, in their rules or to be played ahead."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, Generic, TypeVar

from doubloon.games.protocol import Chance, Event, Game, State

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


def scored(game: Game[State], state: State, chance: Chance) -> State:
    """The state once no scoring is due."""
    while game.turn(state) is None and game.ranks(state) is None:
        state = reduce(game.evolve, game.score(state, chance), state)
    return state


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
