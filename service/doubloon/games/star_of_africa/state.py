"""The game's state, and its JSON view."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from doubloon.games.protocol import Json
from doubloon.games.star_of_africa.board import TOKEN_PLACES
from doubloon.games.star_of_africa.components import STARTING_MONEY, TOKEN_COUNTS
from doubloon.games.toolkit import quick_replace

NOWHERE = ""
"""The spot of a player who has yet to choose a home. The view shows it as null."""

Phase = Literal["setup", "action", "go", "arrival", "over"]

Tokens = tuple[str, ...]
"""A multiset of tokens, sorted in the order of TOKEN_COUNTS."""


class Options(NamedTuple):
    work_passage: bool
    free_sailing: bool
    robbing: bool
    max_rounds: int


@quick_replace
class Player(NamedTuple):
    spot: str = NOWHERE
    money: int = STARTING_MONEY
    diamond: bool = False
    visa: bool = False
    ticket: bool = False
    voyage: Literal["rolled", "slow"] | None = None
    trapped: bool = False
    misses_turn: bool = False


class Travel(NamedTuple):
    """A move whose destination is still to be chosen."""

    by: str
    steps: int


@quick_replace
class State(NamedTuple):
    options: Options
    players: tuple[Player, ...]
    face_down: tuple[str, ...]
    unturned: Tokens
    bank: Tokens = ()
    round: int = 0
    first_player: int | None = None
    turn: int | None = 0
    phase: Phase = "setup"
    travel: Travel | None = None
    robbery_tried: bool = False
    prize_paid: bool = False
    winner: int | None = None
    ranks: tuple[int, ...] | None = None

    @property
    def diamond_found(self) -> bool:
        return "diamond" not in self.unturned


def setup(seats: int, options: Json) -> State:
    return State(
        Options(**options), (Player(),) * seats, TOKEN_PLACES, tokens_from_counts(TOKEN_COUNTS)
    )


def tokens_from_counts(counts: Mapping[str, int]) -> Tokens:
    return tuple(token for token in TOKEN_COUNTS for _ in range(counts[token]))


def count_tokens(tokens: Tokens) -> dict[str, int]:
    return {token: tokens.count(token) for token in TOKEN_COUNTS}


def view(state: State) -> Json:
    return {
        "round": state.round,
        "first_player": state.first_player,
        "turn": state.turn,
        "phase": state.phase,
        "travel": None if state.travel is None else state.travel._asdict(),
        "robbery_tried": state.robbery_tried,
        "players": [{**player._asdict(), "spot": player.spot or None} for player in state.players],
        "face_down": list(state.face_down),
        "unturned": count_tokens(state.unturned),
        "bank": count_tokens(state.bank),
        "diamond_found": state.diamond_found,
        "prize_paid": state.prize_paid,
        "winner": state.winner,
        "ranks": None if state.ranks is None else list(state.ranks),
    }


def from_view(shown: Json, options: Json) -> State:
    return State(
        options=Options(**options),
        players=tuple(
            Player(**player)._replace(spot=player["spot"] or NOWHERE) for player in shown["players"]
        ),
        face_down=tuple(shown["face_down"]),
        unturned=tokens_from_counts(shown["unturned"]),
        bank=tokens_from_counts(shown["bank"]),
        round=shown["round"],
        first_player=shown["first_player"],
        turn=shown["turn"],
        phase=shown["phase"],
        travel=None if shown["travel"] is None else Travel(**shown["travel"]),
        robbery_tried=shown["robbery_tried"],
        prize_paid=shown["prize_paid"],
        winner=shown["winner"],
        ranks=None if shown["ranks"] is None else tuple(shown["ranks"]),
    )
