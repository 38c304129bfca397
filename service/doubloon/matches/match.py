"""A match, which is only ever a fold over the events of its log."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from doubloon.games import AnyGame, Event, Json, current_games, find_game
from doubloon.games.toolkit import replaced
from doubloon.matches.entries import FORMAT, NO_HASH, Entry, UnreadableLogError

AI_LEVELS = ("random", "casual")
DEFAULT_AI_LEVEL = "casual"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    SCORING = "scoring"
    FINISHED = "finished"
    ABORTED = "aborted"


class Ancestor(NamedTuple):
    """A match whose entries, up to `last_seq`, a fork has taken over."""

    id: str
    seats: tuple[Json, ...]
    last_seq: int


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
    parent: str | None = None
    ancestors: tuple[Ancestor, ...] = ()
    """Oldest first. `parent` is not among them if it was forked before its own first entry."""

    @property
    def first_seq(self) -> int:
        """The entry that made this match: 0, or a fork's own first."""
        return self.ancestors[-1].last_seq + 1 if self.ancestors else 0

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

    def seats_at(self, seq: int) -> tuple[Json, ...]:
        """The seats of the match in which entry `seq` was made."""
        return next((one.seats for one in self.ancestors if seq <= one.last_seq), self.seats)


def replay(entries: Iterable[Entry], match: Match | None = None) -> Match:
    """The match after `entries`: a whole log, or those that follow `match`.

    This folds the events and checks neither hashes, rules nor chance.
    """
    for entry in entries:
        match = apply(match, entry)
    if match is None:
        raise UnreadableLogError("This is no log: it has no entries.")
    return match


def apply(match: Match | None, entry: Entry) -> Match:
    events = entry["events"]
    if match is None:
        match, events = _created(events[0], entry["at"]), events[1:]
    state = match.state
    for event in events:
        match event["type"]:
            case "match_forked":
                match = _forked(match, event, entry["at"])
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


def refuse_if_newer(event: Event) -> None:
    """Raises UnreadableLogError if a match's first event asks for more than this version knows."""
    version, game_id, rules = event.get("format"), event.get("game"), event.get("rules")
    if type(version) is int and version > FORMAT:
        raise _newer(f"has the newer format {version}", f"reads format {FORMAT}")
    if isinstance(game_id, str):
        games = current_games()
        if game_id not in games:
            raise _newer(f"is of the unknown game {game_id[:40]!r}", f"has {', '.join(games)}")
        if type(rules) is int and rules > games[game_id].rules:
            raise _newer(f"has newer rules of {game_id}", f"has no version {rules} of them")


def _newer(needed: str, known: str) -> UnreadableLogError:
    return UnreadableLogError(f"The log {needed}, and this Doubloon {known}. Upgrade Doubloon.")


def _created(event: Event, at: int) -> Match:
    if event["type"] != "match_created":
        raise UnreadableLogError(f"A log starts with match_created, not {event['type']!r}.")
    return _opened(event, at)


def _forked(parent: Match, event: Event, at: int) -> Match:
    """`apply` carries the position over. Nothing else is: the new seats have not resigned."""
    ancestors = (*parent.ancestors, Ancestor(parent.id, parent.seats, parent.seq))
    return _opened(event, at)._replace(parent=event["parent"], ancestors=ancestors)


def _opened(event: Event, at: int) -> Match:
    refuse_if_newer(event)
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
