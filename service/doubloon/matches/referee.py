"""The referee: validates a command against a match and turns it into the next log entry.

Live play, the arena and audits all go through this module.
"""

from collections.abc import Sequence

from doubloon.games import Chance, Event, IllegalMoveError, Json
from doubloon.games.toolkit import pluralize, rank, state_after
from doubloon.matches.chance import CommittedChance
from doubloon.matches.commands import FORMAT_2_TERMS, Command
from doubloon.matches.entries import (
    ENDING_EVENTS,
    MAX_LOG_ENTRIES,
    NO_HASH,
    Entry,
    entry_hash,
    in_stored_order,
)
from doubloon.matches.match import Match, Status, apply_decided, is_reserved_guest
from doubloon.matches.refusals import Code, RefusedError


def next_entry(
    match: Match | None, command: Command, secret: bytes, at: int
) -> tuple[Entry, Match]:
    """Returns the entry for `command` and the match after it, or raises RefusedError.

    `match` is None for `create`.
    """
    seq, prev, nonce = (match.seq + 1, match.hash, match.nonce) if match else (0, NO_HASH, "")
    if command.nonce is not None:
        nonce = command.nonce
    chance = CommittedChance(secret, seq, nonce)
    events = decide(match, command, chance)
    if events[-1]["type"] in ENDING_EVENTS:
        events[-1]["secret"] = secret.hex()
    entry: Entry = {
        "seq": seq,
        "at": at,
        "seat": command.seat,
        "by": command.by,
        "command": command.body,
        "nonce": nonce,
        "draws": chance.draws,
        "events": [*events],
        "prev": prev,
        "hash": "",
    }
    if command.deadline is not None:
        entry = in_stored_order({**entry, "deadline": command.deadline})
    entry["hash"] = entry_hash(entry)
    return entry, apply_decided(match, entry, events)


def decide(match: Match | None, command: Command, chance: Chance) -> list[Event]:
    """The events that `command` causes, followed by an abort if its entry fills the log."""
    events = _events_of(match, command, chance)
    if match and match.seq + 2 >= MAX_LOG_ENTRIES and events[-1]["type"] not in ENDING_EVENTS:
        return [*events, {"type": "match_aborted", "reason": "too_long"}]
    return events


def _events_of(match: Match | None, command: Command, chance: Chance) -> list[Event]:
    if match is None:
        # In format 1, only a player's seat can be reserved.
        keeps_a_guest = any(map(is_reserved_guest, command.body["seats"]))
        return _opening_events("match_created", command.body, needs_format_2=keeps_a_guest)
    if match.over:
        raise RefusedError(Code.MATCH_OVER, f"The match is over: it was {match.status}.")
    match command.body["type"]:
        case "fork":
            # In format 1, a fork is listed if and only if its parent is.
            relisted = command.body["listed"] != match.listed
            return _opening_events("match_forked", command.body, needs_format_2=relisted)
        case "reseed":
            return [_event("match_reseeded", command.body, version=2)]
        case "join":
            return _join(match, command)
        case "resign":
            return _resign(match, command)
        case "abort":
            return _abort(match, command)
        case "score":
            return _score(match, chance)
    events = _move(match, command, chance)
    if command.by == "clock" and match.clock and not match.clock.taken_over:
        return [_timed_out(command), *events]
    return events


def _timed_out(command: Command) -> Event:
    return {"type": "turn_timed_out", "seat": command.seat, "deadline": command.deadline}


def _event(kind: str, body: Json, version: int) -> Event:
    """An event with a command's fields.

    `version` is the oldest log format that has these fields, so that older verifiers keep working.
    """
    terms = {key: value for key, value in body.items() if key != "type"}
    return {"type": kind, "format": version, **terms}


def _opening_events(kind: str, body: Json, *, needs_format_2: bool) -> list[Event]:
    has_new_term = not FORMAT_2_TERMS.keys().isdisjoint(body)
    events = [_event(kind, body, version=2 if needs_format_2 or has_new_term else 1)]
    if not _unfilled_seats(body["seats"]):
        events.append({"type": "match_started"})
    return events


def _unfilled_seats(seats: Sequence[Json]) -> int:
    return sum(seat["kind"] == "open" or "reserved" in seat for seat in seats)


def _join(match: Match, command: Command) -> list[Event]:
    if command.seat is None or not match.may_join(command.seat, command.body["holder"]):
        kept = " A reserved seat takes its player's key." if match.reserved_seats else ""
        if any(map(is_reserved_guest, match.seats)):
            kept = " It is a rematch: ask the first match for it, with your token there."
        raise RefusedError(Code.MATCH_FULL, f"No seat is open in this match.{kept}")
    events = [{"type": "seat_joined", "seat": command.seat, "holder": command.body["holder"]}]
    return events + _start(match) if _unfilled_seats(match.seats) == 1 else events


def _start(match: Match) -> list[Event]:
    """The events once no seat is left to join. In a tournament, some may have forfeited."""
    if len(match.forfeited) == len(match.seats):
        return [{"type": "match_aborted", "reason": "unjoined"}]
    return [{"type": "match_started"}, *_finish_if_one_is_left(match)]


def _finish_if_one_is_left(match: Match) -> list[Event]:
    seats = len(match.seats)
    return [_finish_event(match, [1] * seats)] if len(match.resigned) == seats - 1 else []


def _forfeit_before_start(match: Match, seats: Sequence[int]) -> list[Event]:
    """A tournament's match goes on waiting for the others, as only those who come may score."""
    for seat in seats:
        match = match.with_resigned(seat, forfeit=True)
    events = [_forfeit_event(seat) for seat in seats]
    return events if _unfilled_seats(match.seats) else events + _start(match)


def _forfeit_event(seat: int) -> Event:
    return {"type": "seat_resigned", "seat": seat, "forfeit": True}


def _resign(match: Match, command: Command) -> list[Event]:
    assert command.seat is not None
    _refuse_if_resigned(match, command)
    if match.tournament and not match.started:
        return _forfeit_before_start(match, [command.seat])
    events: list[Event] = [{"type": "seat_resigned", "seat": command.seat}]
    if not match.started:
        return [*events, {"type": "match_aborted", "reason": "resigned"}]
    if forfeit := command.by == "clock" and match.on_timeout == "forfeit":
        assert match.clock
        events = [_timed_out(command), _forfeit_event(command.seat)]
        match = match._replace(clock=match.clock.with_timeout(command.seat))
    return events + _finish_if_one_is_left(match.with_resigned(command.seat, forfeit=forfeit))


def _abort(match: Match, command: Command) -> list[Event]:
    if command.by == "player" and command.seat not in match.reserved_seats:
        raise RefusedError(Code.FORBIDDEN, "You have taken your seat. To give it up, resign.")
    declined = [{"type": "seat_declined", "seat": command.seat}] if command.by == "player" else []
    if command.body["reason"] == "withdrawn" and match.started:
        assert command.seat is not None
        left = match.with_resigned(command.seat, forfeit=True)
        return [_forfeit_event(command.seat), *_finish_if_one_is_left(left)]
    if match.tournament and command.body["reason"] != "cancelled":
        seats = match.reserved_seats if command.seat is None else [command.seat]
        return declined + _forfeit_before_start(match, seats)
    return [*declined, {"type": "match_aborted", "reason": command.body["reason"]}]


def _score(match: Match, chance: Chance) -> list[Event]:
    if match.status is not Status.SCORING:
        raise RefusedError(Code.NOT_YOUR_TURN, "There is nothing to score yet.")
    game = match.game
    events = game.score(match.state, chance)
    scored = state_after(game, match.state, events)
    if ranks := game.ranks(scored):
        return [*events, _finish_event(match._replace(state=scored), ranks)]
    return events


def _move(match: Match, command: Command, chance: Chance) -> list[Event]:
    _refuse_if_resigned(match, command)
    if command.seat is None or command.seat != match.turn:
        raise RefusedError(Code.NOT_YOUR_TURN, _explain_wrong_turn(match, command), turn=match.turn)
    try:
        return match.game.decide(match.state, command.seat, command.body, chance)
    except IllegalMoveError as error:
        raise RefusedError(
            Code.ILLEGAL_MOVE,
            f"That move is illegal: {error}.",
            reason=str(error),
            legal_moves=match.game.legal_moves(match.state),
        ) from None


def _refuse_if_resigned(match: Match, command: Command) -> None:
    if command.by == "player" and command.seat in match.resigned:
        how = "forfeited" if command.seat in match.forfeited else "resigned"
        raise RefusedError(Code.NOT_YOUR_TURN, f"You have {how}, and an AI plays your seat.")


def _explain_wrong_turn(match: Match, command: Command) -> str:
    if match.status is Status.WAITING:
        return f"The match is waiting for {pluralize(_unfilled_seats(match.seats), 'more player')}."
    if match.status is Status.SCORING:
        return "The match is being scored. Wait for your turn with ?wait=30."
    return f"It is the turn of seat {match.turn}, and you have seat {command.seat}."


def _finish_event(match: Match, game_ranks: Sequence[int]) -> Event:
    """The `match_finished` event.

    Resigned seats rank below the others, the first to resign lowest. Forfeited ones tie for last.
    """
    resigned = match.resigned

    def standing(seat: int) -> tuple[int, int]:
        if seat in match.forfeited:
            return -1, 0
        return (0, resigned.index(seat)) if seat in resigned else (1, -game_ranks[seat])

    ranks = rank([*map(standing, range(len(match.seats)))])
    winners = [seat for seat, place in enumerate(ranks) if place == 1]
    result = {"scores": match.game.scores(match.state), "ranks": ranks, "winners": winners}
    if resigned:
        result["resigned"] = list(resigned)
    if match.forfeited:
        result["forfeited"] = list(match.forfeited)
    if match.clock:
        result["timeouts"] = list(match.clock.timeouts)
    return {"type": "match_finished", "result": result}
