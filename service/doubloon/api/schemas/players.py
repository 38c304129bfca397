"""Players, their keys and their ratings."""

from marshmallow import fields

from doubloon.api.schemas.requests import own_credential
from doubloon.games.fields import (
    Field,
    array,
    boolean,
    choice,
    integer,
    nested,
    nullable,
    record,
    signed,
    text,
)
from doubloon.matches.command_schemas import player_name
from doubloon.services.players import RatingStatus

NEW_PLAYER = record(
    "NewPlayer",
    "The player to register.",
    name=player_name(
        "Letters and digits of any script, spaces and - _ . ' Must be unique, ignoring case."
    ),
    key=own_credential("A random key that you choose. Sending the same key again is a safe retry."),
)

NEW_KEY = record(
    "NewKey",
    "The key that replaces the current one.",
    key=own_credential(
        "A random key that you choose, so that you have it even if the reply is lost."
    ),
)

PLAYER_KEY = record(
    "PlayerKey",
    "A player and their key, which is never shown again.",
    name=text(),
    key=text("Send it as `Authorization: Bearer`."),
)


def _identity() -> dict[str, Field]:
    return {
        "name": text("An AI level has a name like `ai:casual`."),
        "kind": choice(["player", "ai"]),
    }


def _record() -> dict[str, Field]:
    return {
        "matches": integer("The number of rated matches that counted."),
        "wins": integer("Includes shared wins."),
    }


def _rating() -> dict[str, Field]:
    return {
        "rating": signed("1500 + 24 * (mu - 3 * sigma), rounded, and held under `ceiling`."),
        "mu": fields.Float(required=True, metadata={"description": "The estimate of skill."}),
        "sigma": fields.Float(required=True, metadata={"description": "The uncertainty of `mu`."}),
        "provisional": boolean("Whether it is still uncertain. It then ranks below the others."),
        "ceiling": nullable(
            integer("The rating of the next AI level to beat. Null once `expert` is beaten.")
        ),
        **_record(),
    }


PLAYER = record(
    "Player",
    "A player, or an AI level.",
    **_identity(),
    created_at=nullable(integer("Milliseconds since the epoch; null for an AI.")),
    ratings=fields.Dict(
        required=True,
        values=nested(record("Rating", "A rating in one game.", **_rating())),
        metadata={"description": "By game. A player has one after a counted match in that game."},
    ),
    record=nested(record("PlayerRecord", "Totals over all games.", **_record())),
)

LEADERBOARD = record(
    "Leaderboard",
    "A page of a game's ratings, best first, with the provisional ones last.",
    players=array(nested(record("Leader", "A player's rating.", **_identity(), **_rating()))),
    next=nullable(text("The `cursor` of the next page; null at the end.")),
)

MATCH_RATING = record(
    "MatchRating",
    "What a match has done to the ratings.",
    status=choice(
        [status.value for status in RatingStatus],
        "A rated match is `pending` until just after it ends. It is then `counted`, or `void` if a "
        "seat made no move of its own. Any other match, and an aborted one, is `unrated`.",
    ),
)
