"""The bodies that clients send. In each, a null for an optional field counts as leaving it out."""

from marshmallow import ValidationError

from doubloon.api.schemas import unions
from doubloon.games import current_games
from doubloon.games.fields import (
    Field,
    Pattern,
    Tagged,
    array,
    boolean,
    choice,
    integer,
    nullable,
    optional,
    record,
    text,
    variant,
)
from doubloon.matches.commands import length, name
from doubloon.matches.entries import LONGEST_NONCE, NONCE
from doubloon.matches.match import AI_LEVELS, DEFAULT_AI_LEVEL

LONGEST_SEED = 200
TOKEN_LENGTHS = (32, 256)


def _omissible(field: Field) -> Field:
    return nullable(optional(field))


def _no_clocks(seconds: int) -> None:
    raise ValidationError("This version has no turn clocks: leave it out.")


def _turn_seconds() -> Field:
    field = integer("For turn clocks, which this version does not have: null only.", least=1)
    field.validators.append(_no_clocks)
    return _omissible(field)


_SEAT = Tagged(
    "NewSeat",
    {
        "guest": variant(
            "Played by whoever holds the token that the reply gives.", name=nullable(name())
        ),
        "ai": variant(
            "Played by a worker.",
            level=_omissible(choice(AI_LEVELS, f"`{DEFAULT_AI_LEVEL}` if left out.")),
        ),
        "open": variant("Kept for whoever joins."),
    },
    tag="kind",
)

NEW_MATCH = record(
    "NewMatch",
    "The terms of a match.",
    game=choice(current_games()),
    seats=array(_SEAT, "In order of play, as many as the game allows."),
    options=_omissible(unions.options()),
    turn_seconds=_turn_seconds(),
    seed=_omissible(
        text(
            "The same seed, moves and nonces give the same match. Whoever knows it can choose "
            "the dice, so it takes guest and AI seats only.",
            length(LONGEST_SEED),
        )
    ),
    listed=_omissible(boolean("Whether `GET /v1/matches` shows it. True if left out.")),
)

NEW_FORK = record(
    "NewFork",
    "Where to play on from, and who plays.",
    at=integer("The last entry to take over: any but the one that ended the match."),
    seats=array(_SEAT, "As many as the match has. Each takes over its seat's position."),
)

JOIN = record(
    "Join",
    "Who joins.",
    name=nullable(name()),
    token=_omissible(
        text(
            "A random token of your own. Sending it again is a retry, and takes no second seat.",
            Pattern(
                "^[!-~]{{{},{}}}$".format(*TOKEN_LENGTHS),
                error="Must be {} to {} ASCII characters, without spaces.".format(*TOKEN_LENGTHS),
            ),
        )
    ),
)

NEW_MOVE = record(
    "NewMove",
    "A move, and the position it is meant for.",
    move=unions.move(),
    seq=_omissible(
        integer("The `seq` of the match that the move was chosen from. It makes a retry safe.")
    ),
    nonce=_omissible(
        text(
            "Goes into the draws of this entry and later ones, so that the server cannot have "
            "chosen its secret to suit them.",
            Pattern(
                f"^{NONCE.pattern}$",
                error=f"Must be up to {LONGEST_NONCE} printable ASCII characters.",
            ),
        )
    ),
)

RESIGNATION = record("Resignation", "Empty: the token says who resigns.")
