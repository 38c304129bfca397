"""Registering players, replacing their keys, and reading their ratings."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from doubloon.games import current_games
from doubloon.matches.match import AI_LEVELS
from doubloon.matches.players import AI_PREFIX
from doubloon.matches.ratings import Rating, pinned_levels
from doubloon.matches.refusals import Code, NotFoundError, RefusedError
from doubloon.services.caller import new_token
from doubloon.services.context import Context
from doubloon.services.validation import invalid
from doubloon.store.players.accounts import KeyInUseError


class PlayerKey(NamedTuple):
    name: str
    key: str


class Profile(NamedTuple):
    name: str
    created_at: int | None
    """None for an AI level."""
    ratings: dict[str, Rating]
    """By game."""


class RatingStatus(StrEnum):
    """What a match has done to the ratings."""

    UNRATED = "unrated"
    PENDING = "pending"
    COUNTED = "counted"
    VOID = "void"


def register(ctx: Context, name: str, key: str | None) -> PlayerKey:
    key = key or new_token()
    with _refusing_a_key_in_use():
        return PlayerKey(ctx.store.players.register(name, key).name, key)


def replace_key(ctx: Context, new_key: str | None) -> PlayerKey:
    name, key = ctx.caller.require_player(), new_key or new_token()
    assert ctx.caller.credential
    with _refusing_a_key_in_use():
        if not ctx.store.players.replace_key(name, ctx.caller.credential, key):
            raise RefusedError(Code.UNAUTHORIZED, "Another request has just replaced this key.")
    return PlayerKey(name, key)


def get_profile(ctx: Context, name: str) -> Profile:
    """`name` is a player's, or an AI level's such as `ai:casual`."""
    games = current_games()
    if name in (AI_PREFIX + level for level in AI_LEVELS):
        pinned = {game.id: pinned_levels(game)[name] for game in games.values()}
        return Profile(name, None, pinned | ctx.store.ratings.of_player(name, games))
    account = ctx.store.players.find(name)
    if account is None:
        raise NotFoundError("There is no player of this name.")
    ratings = ctx.store.ratings.of_player(account.name, games)
    return Profile(account.name, account.created_at, ratings)


def get_rating_status(ctx: Context, match_id: str) -> RatingStatus:
    record = ctx.store.events.load(match_id)
    match = record.match
    if not match.rated or match.aborted or record.foreign:
        return RatingStatus.UNRATED
    outcome = ctx.store.ratings.result(match.game.id, match.id) if match.result else None
    if outcome is None:
        return RatingStatus.PENDING
    return RatingStatus.COUNTED if outcome.ranks else RatingStatus.VOID


def get_leaderboard(
    ctx: Context, game_id: str, start: int, limit: int
) -> tuple[list[Rating], int | None]:
    """Returns a page without its deleted players, and where the next page starts."""
    found = ctx.store.ratings.leaderboard(game_id, start, limit + 1)
    deleted = ctx.store.players.deleted([rating.name for rating in found])
    page = [rating for rating in found[:limit] if rating.name not in deleted]
    return page, start + limit if len(found) > limit else None


@contextmanager
def _refusing_a_key_in_use() -> Iterator[None]:
    try:
        yield
    except KeyInUseError:
        raise invalid({"key": ["Another player has this key. Make a new one at random."]}) from None
