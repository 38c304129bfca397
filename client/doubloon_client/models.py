"""The types of the API's JSON, for type checkers. At run time the values are plain dicts."""

from collections.abc import Callable
from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]
Move = dict[str, Any]
OnTimeout = Literal["casual", "random", "forfeit"]


class Entry(TypedDict):
    """One line of a match's log."""

    seq: int
    at: int
    seat: int | None
    by: str
    command: Json
    nonce: str
    draws: list[list[int]]
    events: list[Json]
    prev: str
    hash: str
    deadline: NotRequired[int]


class Match(TypedDict):
    """A match as everybody sees it. When a bot is asked for a move, its seat is `turn`."""

    id: str
    game: str
    rules: int
    status: Literal["waiting", "playing", "scoring", "finished", "aborted"]
    seq: int
    hash: str
    seats: list[Json]
    options: Json
    listed: bool
    rated: bool
    seeded: bool
    created_at: int
    created_by: str | None
    tournament: str | None
    parent: str | None
    parent_seq: int | None
    rematch: str | None
    turn: int | None
    turn_seconds: int | None
    on_timeout: OnTimeout
    join_seconds: int | None
    deadline: int | None
    state: Json
    legal_moves: list[Move]
    result: Json | None
    # Only some routes' replies have these fields.
    labels: NotRequired[list[str]]
    texts: NotRequired[list[str]]
    entries: NotRequired[list[Entry]]
    tokens: NotRequired[list[str | None]]
    seat: NotRequired[int]
    token: NotRequired[str | None]
    receipt: NotRequired[str]


class Submission(TypedDict):
    """A move as it is sent in a batch. `seq` is that of the position it was chosen in."""

    match: str
    move: Move
    seq: int
    nonce: NotRequired[str]
    token: NotRequired[str]
    receipt: NotRequired[bool]


class FeedPage(TypedDict):
    """Some of the feed's items, and the cursor that follows them."""

    items: list[Json]
    next: str
    more: bool


class Tournament(TypedDict):
    """A tournament as everybody sees it."""

    id: str
    status: Literal["open", "running", "finished", "cancelled"]
    organiser: str
    name: str
    game: str
    rules: int
    options: Json
    format: Literal["round-robin", "swiss"]
    seats: int
    rounds: int | None
    players: list[str] | None
    ai: list[str]
    starts_at: int | None
    turn_seconds: int
    join_seconds: int
    on_timeout: OnTimeout
    max_concurrent: int
    listed: bool
    round: int
    entrants: list[str]
    progress: dict[str, int]
    cancel_reason: str | None
    created_at: int
    seq: int
    hash: str


class Standing(TypedDict):
    """One entrant's row of a tournament's standings."""

    rank: int
    name: str
    points: float
    matches: int
    wins: int
    forfeits: int
    byes: int
    buchholz: float
    sonneborn_berger: float
    withdrawn: bool


Bot = Callable[[Match], Move]


def is_over(match: Match) -> bool:
    return match["status"] in ("finished", "aborted")


def is_to_move(match: Match, seat: int) -> bool:
    """Whether the seat's holder must move. A resigned seat still has turns, which an AI plays."""
    return match["turn"] == seat and not match["seats"][seat].get("resigned")
