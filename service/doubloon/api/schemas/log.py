"""A log entry, with the commands and events that all games share."""

from doubloon.api.schemas import unions
from doubloon.games.fields import (
    Field,
    Tagged,
    array,
    boolean,
    choice,
    integer,
    nested,
    nullable,
    optional,
    record,
    signed,
    text,
    variant,
)
from doubloon.matches.command_schemas import (
    creation_fields,
    fork_fields,
    hex_32_bytes,
    match_commands,
    reseed_fields,
)

SEAT = record(
    "Seat",
    "Who plays a seat.",
    kind=text("`guest`, `player`, `ai` or `open`."),
    name=optional(text("A player's name, or a guest's if they gave one.")),
    level=optional(text("An AI's level.")),
    reserved=optional(boolean("Present, and true, until the player or guest has joined.")),
    timeouts=optional(
        integer("How many of the seat's turns timed out and were played for it, if any.")
    ),
    resigned=optional(boolean("Present, and true, once the seat has resigned.")),
)

RESULT = record(
    "Result",
    "How a match ended.",
    scores=array(signed(), "By seat."),
    ranks=array(integer(least=1), "By seat. 1 is best, and tied seats share a rank (1, 1, 3)."),
    winners=array(integer(), "The seats with rank 1."),
    resigned=optional(array(integer(), "The seats that resigned, in order, if any did.")),
    timeouts=optional(
        array(integer(), "In a match with a clock: by seat, how many turns timed out.")
    ),
)


def _format() -> Field:
    return integer("The log format that a reader of this event must know.")


def _opening_fields() -> dict[str, Field]:
    return {"format": _format(), **creation_fields(unions.options(), nested(SEAT))}


def _secret() -> Field:
    return hex_32_bytes("The secret behind the draws since the last `commitment`, in hex.")


_COMMAND = match_commands("MatchCommand", unions.options(), nested(SEAT), holder=nested(SEAT))

_EVENT = Tagged(
    "MatchEvent",
    {
        "match_created": variant("The first event.", **_opening_fields()),
        "match_forked": variant(
            "A fork's first event after those copied from its parent.",
            **_opening_fields(),
            **fork_fields(),
        ),
        "match_reseeded": variant(
            "The server replaces the secret, after a restore.", format=_format(), **reseed_fields()
        ),
        "seat_joined": variant("A seat is taken.", seat=integer(), holder=nested(SEAT)),
        "match_started": variant("Every seat is taken, and play begins."),
        "seat_resigned": variant("A seat is given up.", seat=integer()),
        "seat_declined": variant("A reserved seat is turned down.", seat=integer()),
        "turn_timed_out": variant(
            "A turn's time has run out, and the server plays it.",
            seat=integer(),
            deadline=integer(),
        ),
        "match_finished": variant("The last event.", result=nested(RESULT), secret=_secret()),
        "match_aborted": variant(
            "The last event of a match without a result.", reason=text(), secret=_secret()
        ),
    },
)

ENTRY = record(
    "Entry",
    "One accepted command, with its draws and events.",
    seq=integer("Counts from 0 without gaps."),
    at=integer("Milliseconds since the epoch."),
    seat=nullable(integer("The seat that acts.")),
    by=choice(["player", "ai", "clock", "server"]),
    command=unions.AnyOf(
        "Command", "A move, or a command to the match.", [_COMMAND, *unions.MOVES]
    ),
    nonce=text("The latest nonce that any player sent with a move."),
    draws=array(array(integer()), "Each is [k, value]: a number from 0 to k - 1."),
    events=array(
        unions.AnyOf("Event", "A fact about the match or in its game.", [_EVENT, *unions.EVENTS])
    ),
    deadline=optional(integer("In an entry by the clock: the deadline that it enforces.")),
    prev=text("The hash of the entry before; 64 zeros in entry 0."),
    hash=text("The SHA-256 of this entry without `hash`, in RFC 8785 form."),
)
