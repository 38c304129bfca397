"""Routes that list and describe the games."""

import re
from functools import cache

from flask import Response

from doubloon.api.operation import Operation, Routes
from doubloon.api.parsing import read_query
from doubloon.api.replies import json_reply
from doubloon.api.schemas import queries, replies
from doubloon.api.schemas.conversion import Components
from doubloon.games import AnyGame, Json, current_games
from doubloon.games.registry import MAX_SHOWN_ID, package_of, versions_of
from doubloon.matches.match import AI_LEVELS, DEFAULT_AI_LEVEL
from doubloon.matches.refusals import NotFoundError
from doubloon.services.creation import game_of

routes = Routes("games", "What can be played here.")

_SECTION = re.compile(
    r"^## +How to play[ \t]*\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL | re.IGNORECASE
)


@routes.serve(Operation("GET", "/v1/games", replies.GAMES, uses_store=False))
def list_games() -> Response:
    """List the games"""
    return json_reply({"games": [summary(game) for game in current_games().values()]})


@routes.serve(
    Operation("GET", "/v1/games/{game}", replies.GAME, query=queries.GAME, uses_store=False)
)
def get_game(game: str) -> Response:
    """Get a game's rules, schemas and fixed data"""
    require_game(game)
    version = game_of({"game": game, **read_query(queries.GAME)})
    return json_reply(summary(version) | _details(version))


def require_game(game_id: str) -> None:
    if game_id not in (games := current_games()):
        detail = f"The game {game_id[:MAX_SHOWN_ID]!r} is not installed. There are: "
        raise NotFoundError(f"{detail}{', '.join(games)}.")


def summary(game: AnyGame) -> Json:
    return {
        "id": game.id,
        "name": game.name,
        "min_seats": game.min_seats,
        "max_seats": game.max_seats,
        "rules": game.rules,
        "versions": [it.rules for it in versions_of(game.id)],
        "designers": game.designers,
        "summary": game.summary,
    }


@cache
def _details(game: AnyGame) -> Json:
    components = Components()
    converted = {
        "options": components.convert(game.schemas.options, sent=True),
        "move": components.convert(game.schemas.move, sent=True),
        "event": components.convert(game.schemas.event),
        "state": components.convert(game.schemas.state),
    }
    schemas = {name: components.inlined(schema) for name, schema in converted.items()}
    return {
        "how_to_play": how_to_play(game.id),
        "ai_levels": AI_LEVELS,
        "default_ai_level": DEFAULT_AI_LEVEL,
        "schemas": schemas,
        "data": dict(game.data),
    }


def how_to_play(game_id: str) -> str | None:
    """The "How to play" section of the game's page, or else all of it, in Markdown."""
    page = package_of(game_id).page
    text = page.read_text("utf-8-sig", errors="replace") if page and page.is_file() else ""
    section = _SECTION.search(text)
    return (section[1] if section else text).strip() or None
