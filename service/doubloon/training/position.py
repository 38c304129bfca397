"""The forward model: a game's rules and one of its states, as one immutable value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from random import Random
from typing import Any

from doubloon.games import AnyGame, IllegalMoveError, Json, Move, find_game
from doubloon.games.toolkit import score_if_due
from doubloon.training.checks import checked_game, checked_match, checked_move, checked_options


@dataclass(frozen=True, slots=True)
class Position:
    """Where a game stands. Scoring is never due: either a seat is to move, or the game is over.

    It knows the game and not the match, so open seats, clocks and resignations play no part.
    Equal positions hash alike.
    """

    game: AnyGame
    native: Any = field(repr=False)
    """The state as the methods of `game` take it. Its insides may change between releases."""

    @classmethod
    def new(
        cls,
        game: str,
        seats: int,
        options: Mapping[str, Any] | None = None,
        *,
        rules: int | None = None,
    ) -> "Position":
        """Before the first move, under the newest rules unless `rules` names a version.

        Raises LookupError for an unknown game, and ValueError for seats or options that it lacks.
        """
        found = checked_game(game, rules, seats)
        return cls(found, found.setup(seats, checked_options(found, options or {})))

    @classmethod
    def from_match(cls, match: Mapping[str, Any], rng: Random | None = None) -> "Position":
        """The position of a match as the API gives it. `rng` serves any scoring that is due.

        Raises ValueError if it is no match, and LookupError if its rules are unknown here.
        """
        game, state = checked_match(match)
        return cls(game, score_if_due(game, state, RandomChance(rng or Random())))

    @property
    def seats(self) -> int:
        return len(self.scores)

    @property
    def turn(self) -> int | None:
        """The seat to move; None when the game is over."""
        return self.game.turn(self.native)

    @property
    def legal_moves(self) -> list[Move]:
        """In the API's order, worked out anew at each use."""
        return self.game.legal_moves(self.native)

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def scores(self) -> list[int]:
        """By seat, as they stand. The greatest need not win: see `ranks`."""
        return self.game.scores(self.native)

    @property
    def ranks(self) -> list[int] | None:
        """By seat, 1 best and ties shared (1, 1, 3); None until the game is over."""
        ranks = self.game.ranks(self.native)
        return None if ranks is None else list(ranks)

    @property
    def state(self) -> Json:
        """As in the API's `state`. Each use gives a new copy."""
        return self.game.view(self.native)

    def play(self, move: Mapping[str, Any], rng: Random) -> "Position":
        """The position after the seat to move makes `move`, with chance drawn from `rng`.

        Raises ValueError for a malformed move and IllegalMoveError for a forbidden one, both
        before anything is drawn.
        """
        game, seat, dice = self.game, self.turn, RandomChance(rng)
        checked = checked_move(game, move)
        if seat is None:
            raise IllegalMoveError("the game is over")
        state = reduce(game.evolve, game.decide(self.native, seat, checked, dice), self.native)
        return Position(game, score_if_due(game, state, dice))

    def __reduce__(self) -> tuple[Callable[..., "Position"], tuple[str, int, Any]]:
        # A copy of the game would equal no other, and so neither would a copy of the position.
        return _unpickled, (self.game.id, self.game.rules, self.native)


class RandomChance:
    def __init__(self, rng: Random) -> None:
        self.draw = rng.randrange


def _unpickled(game: str, rules: int, native: Any) -> Position:
    return Position(find_game(game, rules), native)
