"""The part of the `rules` check that says who may make an entry, and when the clock may."""

from collections.abc import Sequence

from doubloon.matches.audit.report import FaultError
from doubloon.matches.command_schemas import LOGGED_COMMAND
from doubloon.matches.entries import Entry
from doubloon.matches.match import Match, is_reserved_guest


def check_author(match: Match | None, entry: Entry) -> None:
    kind, by, seat = entry["command"]["type"], entry["by"], entry["seat"]
    author, seats = _allowed_author(match, entry) if match else ("player", [None])
    if seat not in seats:
        raise FaultError(f"Its `seat` is {_seat_text(seat)}, which cannot {kind} here.")
    if by != author:
        raise FaultError(f"It is by `{by}`, but only `{author}` can make it.")
    if match and by == "clock":
        _check_deadline(match, entry)


def _allowed_author(match: Match, entry: Entry) -> tuple[str, Sequence[int | None]]:
    """The `by` that the entry must have, and the seats that it may have."""
    command, seat = entry["command"], entry["seat"]
    kind, by_clock = command["type"], entry["by"] == "clock"
    # A fork or a reseed may follow any entry, even while the clock is playing a turn.
    if kind == "fork":
        return "player", [None]
    if kind == "reseed":
        return "server", [None]
    if match.clock and match.clock.taken_over:
        if kind in LOGGED_COMMAND.variants:
            raise FaultError("The clock has begun this turn, and must play it out.")
        return "clock", [match.turn]
    if match.timed_out is not None:
        if kind != "resign":
            raise FaultError(f"The clock must resign seat {match.timed_out} here.")
        return "clock", [match.timed_out]
    match kind:
        case "score":
            return "server", [None]
        case "join":
            seats = range(len(match.seats))
            return "player", [n for n in seats if match.may_join(n, command["holder"])]
        case "resign" if by_clock and match.on_timeout == "forfeit":
            return "clock", [] if match.turn is None else [match.turn]
        case "resign":
            return "player", _playing_seats(match)
        case "abort" if command["reason"] in ("cancelled", "withdrawn"):
            if not match.tournament:
                raise FaultError("Only a tournament's match is aborted for this reason.")
            return "server", [None] if command["reason"] == "cancelled" else _playing_seats(match)
        case "abort":
            if command["reason"] != "declined":
                return "clock", [None]
            return "player", [n for n in _held_seats(match) if n in match.reserved_seats]
    if match.turn is None or seat != match.turn:
        now = f"the match is {match.status}" if match.turn is None else f"seat {match.turn} is next"
        raise FaultError(f"Seat {_seat_text(seat)} moves out of turn: {now}.")
    if match.ai_to_move:
        return "ai", [seat]
    clock_may_move = match.clock and match.on_timeout != "forfeit"
    return "clock" if by_clock and clock_may_move else "player", [seat]


def _held_seats(match: Match) -> list[int]:
    """The seats that a token or a key can act for. A guest gets a token only by joining."""
    return [
        number
        for number, seat in enumerate(match.seats)
        if seat["kind"] in ("guest", "player") and not is_reserved_guest(seat)
    ]


def _playing_seats(match: Match) -> list[int]:
    return [seat for seat in _held_seats(match) if seat not in match.resigned]


def _check_deadline(match: Match, entry: Entry) -> None:
    """Checks a clock's entry. A later deadline passes, because the log does not record outages."""
    deadline, clock, time_limit = entry["deadline"], match.clock, match.time_limit
    if clock and match.enforcing_deadline:
        if deadline != clock.missed_deadline:
            raise FaultError(
                f"Its `deadline` is {deadline}, but that of this turn {clock.missed_deadline}."
            )
        return
    reason = entry["command"]["reason"] if entry["command"]["type"] == "abort" else None
    if time_limit is None or reason != match.idle_reason:
        raise FaultError("The clock has no such cause to act here.")
    if deadline < time_limit.deadline():
        raise FaultError(f"Its `deadline` is {deadline}, but time runs to {time_limit.deadline()}.")
    if entry["at"] < deadline:
        raise FaultError("The clock acts before its `deadline`.")


def _seat_text(seat: int | None) -> str:
    return "null" if seat is None else str(seat)
