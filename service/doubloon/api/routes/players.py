"""Players' names and keys, and what everybody may know of their results."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response, url_for

from doubloon.api import context
from doubloon.api.bodies import read_body
from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import json_reply
from doubloon.api.routes.games import known_game
from doubloon.api.schemas import players, queries
from doubloon.api.validation import invalid, read_query, validated
from doubloon.games import Json, current_games
from doubloon.matches.match import AI_LEVELS
from doubloon.matches.players import AI_PREFIX
from doubloon.matches.ratings import Rating
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import play
from doubloon.store.players.accounts import KeyInUseError

routes = Routes("players", "A name and a key give you ratings, a history and reserved seats.")


@routes.serve(
    Operation(
        "POST",
        "/v1/players",
        players.PLAYER_KEY,
        status=201,
        body=players.NEW_PLAYER,
        errors=[Code.NAME_TAKEN],
    )
)
def register_player() -> Response:
    """Register a player

    Only the key's hash is stored, so keep the key. Bring your own, and you can safely send the
    request again if its reply is lost.
    """
    body = validated(players.NEW_PLAYER, read_body())
    key = body.get("key") or play.new_token()
    with _unique_key():
        name = context.current().store.players.register(body["name"], key).name
    response = json_reply({"name": name, "key": key}, 201)
    response.headers["Location"] = url_for(".get_player", name=name)
    return response


@routes.serve(Operation("GET", "/v1/players/{name}", players.PLAYER))
def get_player(name: str) -> Response:
    """Get a player's ratings and record

    `GET /v1/matches?player=` lists their matches.
    """
    store, created_at = context.current().store, None
    if name not in (AI_PREFIX + level for level in AI_LEVELS):
        account = store.players.find(name)
        if account is None:
            raise RefusedError(Code.NOT_FOUND, "There is no player of this name.")
        name, created_at = account.name, account.created_at
    return json_reply(profile(name, created_at, store.ratings.of_player(name, current_games())))


@routes.serve(Operation("GET", "/v1/me", players.PLAYER, credentials="key"))
def get_me() -> Response:
    """Get the player whose key this is"""
    return get_player(context.caller().as_player())


@routes.serve(
    Operation("POST", "/v1/me/key", players.PLAYER_KEY, body=players.NEW_KEY, credentials="key")
)
def replace_key() -> Response:
    """Replace your key

    The old key stops working at once, with the tokens that it got by joining. Bring your own new
    one: if the reply is lost and sending the request again gives `unauthorized`, it is in force.
    """
    caller = context.caller()
    name = caller.as_player()
    key = validated(players.NEW_KEY, read_body()).get("key") or play.new_token()
    assert caller.credential
    with _unique_key():
        if not context.current().store.players.replace_key(name, caller.credential, key):
            raise RefusedError(Code.UNAUTHORIZED, "Another request has just replaced this key.")
    return json_reply({"name": name, "key": key})


@routes.serve(
    Operation("GET", "/v1/games/{game}/leaderboard", players.LEADERBOARD, query=queries.LEADERBOARD)
)
def get_leaderboard(game: str) -> Response:
    """Get a game's leaderboard

    It has each player, and each AI level, from their first rated match.
    """
    known_game(game)
    query = read_query(queries.LEADERBOARD)
    start, limit = int(query.get("cursor", 0)), query["limit"]
    store = context.current().store
    found = store.ratings.leaderboard(game, start, limit + 1)
    deleted = store.players.deleted([rating.name for rating in found])
    following = str(start + limit) if len(found) > limit else None
    leaders = [leader(rating) for rating in found[:limit] if rating.name not in deleted]
    return json_reply({"players": leaders, "next": following})


def profile(name: str, created_at: int | None, ratings: dict[str, Rating]) -> Json:
    return {
        **_who(name),
        "created_at": created_at,
        "ratings": {game: _shown(rating) for game, rating in ratings.items()},
        "record": {
            "matches": sum(rating.matches for rating in ratings.values()),
            "wins": sum(rating.wins for rating in ratings.values()),
        },
    }


def leader(rating: Rating) -> Json:
    return {**_who(rating.name), **_shown(rating)}


def _who(name: str) -> Json:
    return {"name": name, "kind": "ai" if name.startswith(AI_PREFIX) else "player"}


def _shown(rating: Rating) -> Json:
    _, mu, sigma, matches, wins = rating
    return {
        "rating": round(rating.points),
        "mu": mu,
        "sigma": sigma,
        "matches": matches,
        "wins": wins,
    }


@contextmanager
def _unique_key() -> Iterator[None]:
    try:
        yield
    except KeyInUseError:
        raise invalid({"key": ["Another player has this key. Make a new one at random."]}) from None
