"""What every game offers: pure functions, with no clock, I/O or randomness of their own."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from marshmallow import Schema

from doubloon.games.fields import Tagged

Json = dict[str, Any]
Move = Json
Event = Json

State = TypeVar("State")


class IllegalMoveError(Exception):
    """The rules forbid a move. The message says why, in the game's words."""


class UnknownEventError(ValueError):
    """A log holds an event that these rules never write."""

    def __init__(self, event: Event) -> None:
        super().__init__(f"unknown event type {event.get('type')!r}")


class Chance(Protocol):
    def draw(self, k: int, /) -> int:
        """One of 0 to k - 1, each as likely as the others."""


@dataclass(frozen=True)
class Schemas:
    options: Schema
    move: Tagged
    event: Tagged
    state: Schema


class Game(Hashable, Protocol[State]):
    """One version of one game's rules. States are immutable and hashable, and hold no secrets."""

    id: str
    rules: int
    name: str
    designers: str
    summary: str
    min_seats: int
    max_seats: int
    schemas: Schemas
    data: Mapping[str, Any]
    """What no match changes, such as the map, as JSON."""

    def setup(self, seats: int, options: Json, /) -> State:
        """The state before the first move. `options` has passed its schema."""

    def turn(self, state: State, /) -> int | None:
        """The seat to move; None while `score` is due, and when the game is over."""

    def legal_moves(self, state: State, /) -> list[Move]:
        """All that `decide` accepts, in a fixed order. Empty only when nobody is to move."""

    def decide(self, state: State, seat: int, move: Move, chance: Chance, /) -> list[Event]:
        """What a move brings about, or IllegalMoveError before anything is drawn.

        `seat` is the one to move, and `move` has passed its schema. Every turn but the first
        opens with a `turn_started` event, so that one seat's turns in a row can be told apart.
        """

    def score(self, state: State, chance: Chance, /) -> list[Event]:
        """Scores a round, after which play goes on, or the game, after which it has `ranks`."""

    def evolve(self, state: State, event: Event, /) -> State:
        """The state after an event. Holds no rules and no chance, so old logs always replay."""

    def scores(self, state: State, /) -> list[int]:
        """By seat, as they stand."""

    def ranks(self, state: State, /) -> Sequence[int] | None:
        """By seat, 1 best and ties shared (1, 1, 3); None until the game has been scored."""

    def view(self, state: State, /) -> Json:
        """The whole state as JSON, the same for everybody."""

    def from_view(self, view: Json, options: Json, /) -> State:
        """The state that `view` shows."""

    def describe_move(self, state: State, move: Move, /) -> str:
        """A legal move as a short order, fit for a button."""

    def describe_event(self, event: Event, names: Sequence[str], /) -> str:
        """An event as a sentence, or "" if it goes without saying. `names` is by seat."""

    def picture(self, state: State, names: Sequence[str], /) -> str:
        """The board, the seats and a key, drawn for a terminal. `names` is by seat.

        ASCII apart from the names, which stay off the board. Lines have at most 80 characters
        and no trailing spaces, and there is no final newline. Whose turn it is and the result
        are left to the caller.
        """

    def invariants(self, state: State, /) -> Mapping[str, bool]:
        """What is true of every state between entries, each with whether it is of this one."""


AnyGame = Game[Any]
