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

SEAT = record(
    "Seat",
    "Who plays a seat.",
    kind=text("`guest`, `ai` or `open`."),
    name=optional(text("A guest's name, if they gave one.")),
    level=optional(text("An AI's level.")),
    resigned=optional(boolean("Present, and true, once the seat has resigned.")),
)

RESULT = record(
    "Result",
    "How a match ended.",
    scores=array(signed(), "By seat."),
    ranks=array(integer(least=1), "By seat. 1 is best, and tied seats share a rank (1, 1, 3)."),
    winners=array(integer(), "The seats with rank 1."),
    resigned=optional(array(integer(), "The seats that resigned, in order, if any did.")),
)


def _terms() -> dict[str, Field]:
    return {
        "match": text("The match's id."),
        "game": text(),
        "rules": integer("The version of the game's rules."),
        "options": unions.options(),
        "seats": array(nested(SEAT)),
        "turn_seconds": nullable(integer(least=1)),
        "listed": boolean(),
        "rated": boolean(),
        "seeded": boolean(),
        "commitment": text("The SHA-256 of the match's 32 secret bytes, in hex."),
    }


def _secret() -> Field:
    return text("The 32 bytes from which every draw came, in hex.")


_COMMAND = Tagged(
    "MatchCommand",
    {
        "create": variant("Sets the match up.", **_terms()),
        "join": variant("Takes an open seat.", holder=nested(SEAT)),
        "resign": variant("Gives a seat up."),
        "score": variant("A worker scores a round or the game."),
    },
)

_EVENT = Tagged(
    "MatchEvent",
    {
        "match_created": variant("The first event.", format=integer("The log's."), **_terms()),
        "seat_joined": variant("An open seat is taken.", seat=integer(), holder=nested(SEAT)),
        "match_started": variant("No seat is left to join."),
        "seat_resigned": variant("A seat is given up.", seat=integer()),
        "match_finished": variant("The last event.", result=nested(RESULT), secret=_secret()),
        "match_aborted": variant(
            "The last event of a match without a result.", reason=text(), secret=_secret()
        ),
    },
)

ENTRY = record(
    "Entry",
    "One accepted command and all that it brought about.",
    seq=integer("Counts from 0 without gaps."),
    at=integer("Milliseconds since the epoch."),
    seat=nullable(integer("The seat that acts.")),
    by=choice(["player", "ai", "clock", "server"]),
    command=unions.AnyOf(
        "Command", "A move, or a command to the match.", [_COMMAND, *unions.MOVES]
    ),
    nonce=text("The last nonce that a mover sent."),
    draws=array(array(integer()), "Each is [k, value]: a number from 0 to k - 1."),
    events=array(
        unions.AnyOf("Event", "A fact about the match or in its game.", [_EVENT, *unions.EVENTS])
    ),
    prev=text("The hash of the entry before; 64 zeros in entry 0."),
    hash=text("The SHA-256 of this entry without `hash`, in RFC 8785 form."),
)
