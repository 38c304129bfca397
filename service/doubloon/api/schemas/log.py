"""A log entry, with the commands and events that all games share."""

from collections.abc import Mapping
from functools import cache

from marshmallow import Schema, fields

from doubloon.api.schemas import unions
from doubloon.api.schemas.merging import covering
from doubloon.api.schemas.seats import SEAT
from doubloon.games import AnyGame, current_games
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

RESULT = record(
    "Result",
    "How a match ended.",
    scores=array(signed(), "By seat."),
    ranks=array(integer(least=1), "By seat. 1 is best, and tied seats share a rank (1, 1, 3)."),
    winners=array(integer(), "The seats with rank 1."),
    resigned=optional(array(integer(), "The seats that resigned, in order, if any did.")),
    forfeited=optional(array(integer(), "Those of `resigned` that forfeited, if any did.")),
    timeouts=optional(
        array(integer(), "In a match with a clock: by seat, how many turns timed out.")
    ),
)


def _format() -> Field:
    return integer("The log format that a reader of this event must know.")


def _opening_fields() -> dict[str, Field]:
    return {"format": _format(), **creation_fields(_options(), SEAT)}


def _secret() -> Field:
    return hex_32_bytes("The secret behind the draws since the last `commitment`, in hex.")


def _options() -> Field:
    description = "Every option of the match's game, defaults included."
    return fields.Dict(required=True, metadata={"description": description})


_COMMAND = match_commands("MatchCommand", _options(), SEAT, holder=SEAT)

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
        "seat_joined": variant("A seat is taken.", seat=integer(), holder=SEAT),
        "match_started": variant("Every seat is taken, and play begins."),
        "seat_resigned": variant(
            "A seat is given up.",
            seat=integer(),
            forfeit=optional(boolean("Present, and true, if it never came or lost on time.")),
        ),
        "seat_declined": variant("A reserved seat is turned down.", seat=integer()),
        "turn_timed_out": variant(
            "A turn's time has run out, and the server plays it or forfeits the seat.",
            seat=integer(),
            deadline=integer(),
        ),
        "match_finished": variant("The last event.", result=nested(RESULT), secret=_secret()),
        "match_aborted": variant(
            "The last event of a match without a result.", reason=text(), secret=_secret()
        ),
    },
)


def _narrowed(schema: Schema) -> dict[str, Schema]:
    """By game id, the forms of a command or event that holds a match's options."""
    forms = {
        game.id: unions.for_game(game, schema, {"options": unions.options(game)})
        for game in current_games().values()
    }
    covering(schema, forms.values())
    return forms


# By `type`. These are not unions by `game`: typescript-fetch cannot compile a union in a union.
_NARROWED = {
    kind: _narrowed(schema)
    for kind, schema in (_COMMAND.variants | _EVENT.variants).items()
    if "options" in schema.fields
}


def _entry(prefix: str, commands: Mapping[str, Schema], events: Mapping[str, Schema]) -> Schema:
    return record(
        f"{prefix}Entry",
        "One accepted command, with its draws and events.",
        seq=integer("Counts from 0 without gaps."),
        at=integer("Milliseconds since the epoch."),
        seat=nullable(integer("The seat that acts.")),
        by=choice(["player", "ai", "clock", "server"]),
        command=unions.OneOf(f"{prefix}Command", "A move, or a command to the match.", commands),
        nonce=text("The latest nonce that any player sent with a move."),
        draws=array(array(integer()), "Each is [k, value]: a number from 0 to k - 1."),
        events=array(
            unions.OneOf(f"{prefix}Event", "A fact about the match or in its game.", events)
        ),
        deadline=optional(integer("In an entry by the clock: the deadline that it enforces.")),
        prev=text("The hash of the entry before; 64 zeros in entry 0."),
        hash=text("The SHA-256 of this entry without `hash`, in RFC 8785 form."),
    )


ENTRY = _entry(
    "",
    _COMMAND.variants | unions.MOVES,
    _EVENT.variants | unions.of_any_game("Event", lambda game: game.schemas.event.variants),
)


@cache
def entry_of(game: AnyGame) -> Schema:
    def narrowed(variants: Mapping[str, Schema]) -> dict[str, Schema]:
        return {kind: _NARROWED.get(kind, {}).get(game.id, it) for kind, it in variants.items()}

    return _entry(
        unions.prefix(game),
        narrowed(_COMMAND.variants) | game.schemas.move.variants,
        narrowed(_EVENT.variants) | game.schemas.event.variants,
    )
