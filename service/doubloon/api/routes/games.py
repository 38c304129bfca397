"""Routes that list and describe the games."""

import re
from functools import cache
from pathlib import Path

from flask import Response

from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import json_reply
from doubloon.api.schemas import replies
from doubloon.api.schemas.conversion import Components
from doubloon.games import AnyGame, Json, current_games
from doubloon.matches.match import AI_LEVELS, DEFAULT_AI_LEVEL
from doubloon.matches.refusals import Code, RefusedError

routes = Routes("games", "What can be played here.")

_PACKAGE = Path(__file__).parents[2]
# A wheel has a copy of docs/games, which pyproject.toml asks for.
_COPY = _PACKAGE / "game_pages"
PAGES = _COPY if _COPY.is_dir() else _PACKAGE.parent.parent / "docs" / "games"

_SECTION = re.compile(r"^## How to play\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL)


@routes.serve(Operation("GET", "/v1/games", replies.GAMES, uses_store=False))
def list_games() -> Response:
    """List the games"""
    return json_reply({"games": [summary(game) for game in current_games().values()]})


@routes.serve(Operation("GET", "/v1/games/{game}", replies.GAME, uses_store=False))
def get_game(game: str) -> Response:
    """Get a game's rules, schemas and fixed data"""
    return json_reply(_details(known_game(game).id))


def known_game(game_id: str) -> AnyGame:
    games = current_games()
    if game_id not in games:
        raise RefusedError(Code.NOT_FOUND, f"There is no such game. There are: {', '.join(games)}.")
    return games[game_id]


def summary(game: AnyGame) -> Json:
    return {
        "id": game.id,
        "name": game.name,
        "min_seats": game.min_seats,
        "max_seats": game.max_seats,
        "rules": game.rules,
        "designers": game.designers,
        "summary": game.summary,
    }


@cache
def _details(game_id: str) -> Json:
    game = current_games()[game_id]
    components = Components()
    converted = {
        "options": components.convert(game.schemas.options, sent=True),
        "move": components.convert(game.schemas.move, sent=True),
        "event": components.convert(game.schemas.event),
        "state": components.convert(game.schemas.state),
    }
    schemas = {name: components.inlined(schema) for name, schema in converted.items()}
    return {
        **summary(game),
        "how_to_play": how_to_play(game.id),
        "ai_levels": AI_LEVELS,
        "default_ai_level": DEFAULT_AI_LEVEL,
        "schemas": schemas,
        "data": dict(game.data),
    }


def how_to_play(game_id: str) -> str | None:
    """The "How to play" section of the game's page in the manual, in Markdown, if it has one."""
    page = PAGES / f"{game_id}.md"
    section = _SECTION.search(page.read_text(encoding="utf-8")) if page.exists() else None
    return section[1].strip() if section else None
