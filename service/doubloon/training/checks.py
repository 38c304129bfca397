"""Validates a caller's arguments with the API's schemas, raising errors that name the fault."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from marshmallow import ValidationError

from doubloon.games import AnyGame, Json, Move, current_games, find_game
from doubloon.games.fields import flattened
from doubloon.matches.command_schemas import seat_count_error

MAX_CACHED_MOVES = 4096
_MATCH_FIELDS = ("game", "rules", "options", "state")


def checked_game(game_id: str, rules: int | None, seats: int) -> AnyGame:
    games = current_games()
    if game_id not in games:
        raise LookupError(f"There is no game {game_id!r}. The games are {', '.join(games)}.")
    game = games[game_id] if rules is None else find_game(game_id, rules)
    if reason := seat_count_error(game, seats):
        raise ValueError(reason)
    return game


def checked_options(game: AnyGame, options: Mapping[str, Any]) -> Json:
    """Validates the options, and returns them with the defaults filled in."""
    return _load(game.schemas.options.load, options, f"The options do not fit {game.name}")


def checked_match(match: Mapping[str, Any]) -> tuple[AnyGame, Any]:
    """Validates a match as the API returns it, and returns its game and state."""
    if not isinstance(match, Mapping):
        raise ValueError(f"A match is a mapping, not {type(match).__name__}.")
    if missing := [name for name in _MATCH_FIELDS if name not in match]:
        raise ValueError(
            f"This is no match as GET /v1/matches/ID gives it: it lacks {', '.join(missing)}."
        )
    game = find_game(match["game"], match["rules"])
    options = checked_options(game, match["options"])
    try:
        return game, game.from_view(match["state"], options)
    except (LookupError, TypeError, ValueError) as error:
        raise ValueError(f"The match's state is none of {game.name}: {error!r}.") from error


def checked_move(game: AnyGame, move: Mapping[str, Any]) -> Move:
    """Validates a move against the game's schema. Whether it is legal is not checked."""
    if isinstance(move, Mapping):
        # A move that cannot be a cache key, such as one that holds a list, raises TypeError.
        with suppress(TypeError):
            return _checked_move_cached(game, **move)
        move = dict(move)
    return _checked_move(game, move)


@lru_cache(MAX_CACHED_MOVES, typed=True)
def _checked_move_cached(game: AnyGame, /, **move: object) -> Move:
    """Caches a game's few distinct moves. Without this cache, playouts take 55% to 75% longer."""
    return _checked_move(game, move)


def _checked_move(game: AnyGame, move: object) -> Move:
    return _load(game.schemas.move.deserialize, move, f"{move!r} is no move of {game.name}")


def _load(load: Callable[[Any], Any], value: object, summary: str) -> Json:
    try:
        loaded: Json = load(value)
    except ValidationError as error:
        faults = (
            f"`{path}`: {' '.join(messages)}" if path else " ".join(messages)
            for path, messages in flattened(error.messages)
        )
        raise ValueError(f"{summary}. {' '.join(faults)}") from None
    return loaded
