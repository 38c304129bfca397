"""The bodies that clients send. In each, a null for an optional field counts as leaving it out."""

import unicodedata
from typing import Any

from marshmallow import ValidationError, fields, validate

from doubloon.api.schemas import unions
from doubloon.games import current_games
from doubloon.games.fields import (
    Field,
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
from doubloon.matches.match import AI_LEVELS, DEFAULT_AI_LEVEL

LONGEST_NAME = 64
LONGEST_NONCE = 64
LONGEST_SEED = 200
TOKEN_LENGTHS = (32, 256)

# These would break a line of a log or of an event stream, or reorder the text around them.
_LINE_BREAKING = ("Cc", "Zl", "Zp")
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


class _Name(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        name = super()._deserialize(value, *args, **kwargs).strip()
        if any(
            unicodedata.category(character) in _LINE_BREAKING
            or unicodedata.bidirectional(character) in _REORDERING
            for character in name
        ):
            raise ValidationError("Must be one line of text, without control characters.")
        return name


class _Pattern(validate.Regexp):
    """Matches the whole value. In Python, `$` alone would let a final newline pass."""

    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise ValidationError(self.error)
        return value


def _omissible(field: Field) -> Field:
    return nullable(optional(field))


def _length(most: int) -> validate.Length:
    return validate.Length(1, most, error=f"Must be 1 to {most} characters.")


def _name() -> Field:
    description = {"description": "Shown to everybody. Spaces around it are dropped."}
    return _omissible(_Name(validate=_length(LONGEST_NAME), metadata=description))


def _no_clocks(seconds: int) -> None:
    raise ValidationError("This version has no turn clocks: leave it out.")


def _turn_seconds() -> Field:
    field = integer("For turn clocks, which this version does not have: null only.", least=1)
    field.validators.append(_no_clocks)
    return _omissible(field)


_SEAT = Tagged(
    "NewSeat",
    {
        "guest": variant("Played by whoever holds the token that the reply gives.", name=_name()),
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
            _length(LONGEST_SEED),
        )
    ),
    listed=_omissible(boolean("Whether `GET /v1/matches` shows it. True if left out.")),
)

JOIN = record(
    "Join",
    "Who joins.",
    name=_name(),
    token=_omissible(
        text(
            "A random token of your own. Sending it again is a retry, and takes no second seat.",
            _Pattern(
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
            _Pattern(
                f"^[ -~]{{0,{LONGEST_NONCE}}}$",
                error=f"Must be up to {LONGEST_NONCE} printable ASCII characters.",
            ),
        )
    ),
)

RESIGNATION = record("Resignation", "Empty: the token says who resigns.")
