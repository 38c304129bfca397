"""Players, their keys and their ratings."""

from marshmallow import fields

from doubloon.api.schemas.requests import own_credential
from doubloon.games.fields import (
    Field,
    array,
    choice,
    integer,
    nested,
    nullable,
    record,
    signed,
    text,
)
from doubloon.matches.command_schemas import player_name

NEW_PLAYER = record(
    "NewPlayer",
    "Who registers.",
    name=player_name("Letters and digits of any script, spaces and - _ . ' Unique in any case."),
    key=own_credential("A random key of your own. Sending the same again is a retry."),
)

NEW_KEY = record(
    "NewKey",
    "The key that takes over.",
    key=own_credential("A random key of your own, which a lost reply cannot take from you."),
)

PLAYER_KEY = record(
    "PlayerKey",
    "A player and their key, which is never shown again.",
    name=text(),
    key=text("Send it as `Authorization: Bearer`."),
)


def _who() -> dict[str, Field]:
    return {"name": text("An AI level's is like `ai:casual`."), "kind": choice(["player", "ai"])}


def _record() -> dict[str, Field]:
    return {"matches": integer("Rated ones."), "wins": integer("Shared ones included.")}


def _rating() -> dict[str, Field]:
    return {
        "rating": signed("1500 + 24 * (mu - 3 * sigma), rounded. A newcomer has 1500."),
        "mu": fields.Float(required=True, metadata={"description": "The estimate of skill."}),
        "sigma": fields.Float(required=True, metadata={"description": "Its uncertainty."}),
        **_record(),
    }


PLAYER = record(
    "Player",
    "A player, or an AI level.",
    **_who(),
    created_at=nullable(integer("Milliseconds since the epoch; null for an AI.")),
    ratings=fields.Dict(
        required=True,
        values=nested(record("Rating", "A rating in one game.", **_rating())),
        metadata={"description": "By game, from the first rated match in it."},
    ),
    record=nested(record("PlayerRecord", "In all games together.", **_record())),
)

LEADERBOARD = record(
    "Leaderboard",
    "A page of a game's ratings, best first.",
    players=array(nested(record("Leader", "A player's rating.", **_who(), **_rating()))),
    next=nullable(text("The `cursor` of the next page; null at the end.")),
)
