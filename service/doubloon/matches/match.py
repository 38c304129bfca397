"""A match, which is only ever a fold over the events of its log."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from doubloon.games import AnyGame, Event, Json, find_game
from doubloon.games.toolkit import replaced
from doubloon.matches.entries import FORMAT, NO_HASH, Entry

AI_LEVELS = ("random", "casual")
DEFAULT_AI_LEVEL = "casual"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    SCORING = "scoring"
    FINISHED = "finished"
    ABORTED = "aborted"


class Match(NamedTuple):
    id: str
    game: AnyGame
    options: Json
    seats: tuple[Json, ...]
    listed: bool
    rated: bool
    seeded: bool
    created_at: int
    state: Any
    seq: int = -1
    hash: str = NO_HASH
    nonce: str = ""
    started: bool = False
    aborted: bool = False
    resigned: tuple[int, ...] = ()
    result: Json | None = None

    @property
    def over(self) -> bool:
        return self.aborted or self.result is not None

    @property
    def turn(self) -> int | None:
        return self.game.turn(self.state) if self.started and not self.over else None

    @property
    def status(self) -> Status:
        if self.over:
            return Status.ABORTED if self.aborted else Status.FINISHED
        if not self.started:
            return Status.WAITING
        return Status.SCORING if self.turn is None else Status.PLAYING

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat["kind"] == "open"]

    @property
    def ai_to_move(self) -> str | None:
        """The level of the AI whose turn it is, in its own seat or in a resigned one."""
        turn = self.turn
        if turn is None:
            return None
        return DEFAULT_AI_LEVEL if turn in self.resigned else self.seats[turn].get("level")

    def awaits(self, seat: int) -> bool:
        """Whether the next move is up to the holder of this seat's token."""
        return self.turn == seat and seat not in self.resigned


def replay(entries: Iterable[Entry], match: Match | None = None) -> Match:
    """The match after `entries`: a whole log, or those that follow `match`.

    This folds the events and checks neither hashes, rules nor chance.
    """
    for entry in entries:
        match = apply(match, entry)
    if match is None:
        raise ValueError("the log is empty")
    return match


def apply(match: Match | None, entry: Entry) -> Match:
    events = entry["events"]
    if match is None:
        match, events = _created(events[0], entry["at"]), events[1:]
    state = match.state
    for event in events:
        match event["type"]:
            case "seat_joined":
                match = match._replace(seats=replaced(match.seats, event["seat"], event["holder"]))
            case "match_started":
                match = match._replace(started=True)
            case "seat_resigned":
                match = match._replace(resigned=(*match.resigned, event["seat"]))
            case "match_finished":
                match = match._replace(result=event["result"])
            case "match_aborted":
                match = match._replace(aborted=True)
            case _:
                state = match.game.evolve(state, event)
    return match._replace(state=state, seq=entry["seq"], hash=entry["hash"], nonce=entry["nonce"])


def _created(event: Event, at: int) -> Match:
    if event["type"] != "match_created":
        raise ValueError(f"a log starts with match_created, not {event['type']!r}")
    if event["format"] != FORMAT:
        raise ValueError(f"the log has format {event['format']}, and this version reads {FORMAT}")
    game = find_game(event["game"], event["rules"])
    return Match(
        id=event["match"],
        game=game,
        options=event["options"],
        seats=tuple(event["seats"]),
        listed=event["listed"],
        rated=event["rated"],
        seeded=event["seeded"],
        created_at=at,
        state=game.setup(len(event["seats"]), event["options"]),
    )
