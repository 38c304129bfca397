"""The bodies that clients send. In each, a null for an optional field counts as leaving it out."""

from typing import Any

from marshmallow import fields, validate

from doubloon.api.schemas import unions
from doubloon.games import current_games
from doubloon.games.fields import (
    Field,
    Pattern,
    Tagged,
    boolean,
    choice,
    integer,
    nested,
    nullable,
    optional,
    record,
    text,
    variant,
)
from doubloon.matches.command_schemas import length, name, player_name, turn_seconds
from doubloon.matches.entries import MAX_NONCE_LENGTH, NONCE
from doubloon.matches.match import AI_LEVELS, DEFAULT_AI_LEVEL

LONGEST_SEED = 200
TOKEN_LENGTHS = (32, 256)
MOST_MOVES = 256
IDEMPOTENCY_KEY = "Idempotency-Key"


def omissible(field: Field) -> Field:
    return nullable(optional(field))


def without_spaces(least: int, most: int) -> Pattern:
    error = f"Must be {least} to {most} ASCII characters, without spaces."
    return Pattern(f"^[!-~]{{{least},{most}}}$", error=error)


def own_credential(description: str) -> Field:
    return omissible(text(description, without_spaces(*TOKEN_LENGTHS)))


def _turn_seconds() -> Field:
    return optional(turn_seconds("The time for a seat's whole turn. No clock if left out."))


_SEAT = Tagged(
    "NewSeat",
    {
        "guest": variant(
            "Played by whoever holds the token that the reply gives.", name=omissible(name())
        ),
        "ai": variant(
            "Played by a worker.",
            level=omissible(choice(AI_LEVELS, f"`{DEFAULT_AI_LEVEL}` if left out.")),
        ),
        "open": variant("Kept for whoever joins."),
        "player": variant(
            "Kept for that player, who joins with their key unless they create the match with it.",
            name=player_name(),
        ),
    },
    tag="kind",
)


def _seats(description: str) -> Field:
    """The bounds are only described: the game refuses a wrong number in its own words."""
    games = current_games().values()
    least, most = min(game.min_seats for game in games), max(game.max_seats for game in games)
    bounds = {"minItems": least, "maxItems": most}
    return fields.List(_SEAT, required=True, metadata={"description": description, **bounds})


NEW_MATCH = record(
    "NewMatch",
    "The terms of a match.",
    game=choice(current_games()),
    seats=_seats("In order of play, as many as the game allows."),
    options=omissible(unions.chosen_options()),
    turn_seconds=_turn_seconds(),
    seed=omissible(
        text(
            "The same seed, moves and nonces give the same match. Whoever knows it can choose "
            "the dice, so it takes guest and AI seats only.",
            length(LONGEST_SEED),
        )
    ),
    listed=omissible(boolean("Whether `GET /v1/matches` shows it. True if left out.")),
)

NEW_FORK = record(
    "NewFork",
    "Where to play on from, and who plays.",
    at=integer("The last entry to take over: any but the one that ended the match."),
    seats=_seats("As many as the match has. Each takes over its seat's position."),
    turn_seconds=_turn_seconds(),
    listed=omissible(
        boolean(
            "Whether `GET /v1/matches` shows it, which needs a listed parent. If left out, it is "
            "listed if its parent is and it has no open seat."
        )
    ),
)

CREATION_HEADERS = record(
    "CreationHeaders", "", **{IDEMPOTENCY_KEY: text("", without_spaces(*TOKEN_LENGTHS))}
)

JOIN = record(
    "Join",
    "Who joins.",
    name=omissible(name("A guest's, shown to everybody. A player joins under their own.")),
    token=own_credential(
        "A random token of your own. Sending it again is a retry, and takes no second seat."
    ),
)


def _move() -> dict[str, Field]:
    return {
        "move": unions.move(),
        "seq": omissible(
            integer("The `seq` of the match that the move was chosen from. It makes a retry safe.")
        ),
        "nonce": omissible(
            text(
                "Goes into the draws of this entry and later ones, so that the server cannot have "
                "chosen its secret to suit them.",
                Pattern(
                    f"^{NONCE.pattern}$",
                    error=f"Must be up to {MAX_NONCE_LENGTH} printable ASCII characters.",
                ),
            )
        ),
    }


NEW_MOVE = record("NewMove", "A move, and the position it is meant for.", **_move())

BATCH_MOVE = record(
    "BatchMove",
    "A move in one of your matches.",
    match=text("Its id."),
    token=omissible(text("A seat's token or a key, in place of the request's credentials.")),
    **_move(),
)


class _Unchecked(fields.List[Any]):
    """Described as a list of its items. Each is checked later, so that a bad one fails alone."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        return value


BATCH = record(
    "Batch",
    "Moves, to be made in this order.",
    moves=_Unchecked(
        nested(BATCH_MOVE),
        required=True,
        validate=validate.Length(max=MOST_MOVES, error=f"Must be {MOST_MOVES} moves at most."),
    ),
)

EMPTY = record("EmptyBody", "The credentials say who acts.")
