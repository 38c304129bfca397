"""Reads logs as training examples, one for each move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from doubloon.games import Json, Move
from doubloon.matches.audit.chain import ChainCheck
from doubloon.matches.audit.report import FaultError
from doubloon.matches.entries import By, Entry, UnreadableLogError, entry_hash
from doubloon.matches.match import Match, apply
from doubloon.training.position import Position, reward
from doubloon.training.sources import Source, logs_in


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One move of a log. It unpacks as (state, legal_moves, move), whatever fields it may gain."""

    position: Position
    """The position before the move."""
    legal_moves: list[Move]
    move: Move
    seat: int
    by: By
    holder: Json
    """Who had the seat, as in a match's `seats`. `by` says whether they chose this move."""
    match: str
    """The id of the match in which the move was made."""
    seq: int
    result: Json | None = None
    """The result of that match, as the API gives it; None if the log does not hold one."""

    @property
    def state(self) -> Json:
        """The state before the move, as in the API's `state`."""
        return self.position.state

    @property
    def reward(self) -> float | None:
        """What `result` is worth to `seat`, on the environments' scale from -1 to 1."""
        return None if self.result is None else reward(self.result["ranks"], self.seat)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.state, self.legal_moves, self.move))


def steps(source: Source, *, inherited: bool = False) -> Iterator[Step]:
    """Yields the moves of one log or many, holding only one log in memory.

    `source` is a path, a file opened as bytes, its content, or entries. The moves that a fork
    copied belong to another match and led to another result. They are left out, or yielded with no
    result if `inherited`.

    Raises UnreadableLogError before the first step of a log with a broken chain or an illegal move.
    """
    for number, log in enumerate(logs_in(source), 1):
        log_steps, last = _replay_steps(log, number)
        for step in log_steps:
            if step.seq > last.first_seq:
                yield replace(step, result=last.result)
            elif inherited:
                yield step


def _replay_steps(log: list[Any], number: int) -> tuple[list[Step], Match]:
    chain, match, log_steps = ChainCheck(), None, []
    for seq, entry in enumerate(log):
        try:
            chain.add(seq, entry, entry_hash(entry))
            if match and entry["command"]["type"] in match.game.schemas.move.variants:
                log_steps.append(_step(match, entry))
            match = apply(match, entry)
        except UnreadableLogError:
            raise
        except (FaultError, LookupError, TypeError, ValueError, AttributeError) as error:
            why = error.detail if isinstance(error, FaultError) else f"It is malformed: {error!r}."
            raise UnreadableLogError(f"Log {number} is damaged at entry {seq}. {why}") from error
    if match is None:
        raise UnreadableLogError(f"Log {number} has no entries.")
    return log_steps, match


def _step(match: Match, entry: Entry) -> Step:
    position, seat = Position(match.game, match.state), match.turn
    legal_moves = position.legal_moves
    if seat is None or entry["seat"] != seat or entry["command"] not in legal_moves:
        raise FaultError("Its move is not legal.")
    return Step(
        position=position,
        legal_moves=legal_moves,
        move=entry["command"],
        seat=seat,
        by=entry["by"],
        holder=match.seats[seat],
        match=match.id,
        seq=entry["seq"],
    )
