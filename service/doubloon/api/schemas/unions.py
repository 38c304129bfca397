"""Values whose shape depends on the match's game."""

from typing import Any

from marshmallow import fields

from doubloon.games import current_games
from doubloon.games.fields import Field, nested


class AnyOf(fields.Field[Any]):
    """Described as any of `members`. It checks nothing: the right game's own schema does."""

    def __init__(self, title: str, summary: str, members: list[Field]) -> None:
        super().__init__(required=True)
        self.title = title
        self.summary = summary
        self.members = members


_SCHEMAS = [game.schemas for game in current_games().values()]
MOVES: list[Field] = [schemas.move for schemas in _SCHEMAS]
EVENTS: list[Field] = [schemas.event for schemas in _SCHEMAS]


def move() -> Field:
    return AnyOf("Move", "A move of the match's game.", MOVES)


def options() -> Field:
    return AnyOf(
        "Options", "The options of the match's game.", [nested(s.options) for s in _SCHEMAS]
    )


def state() -> Field:
    return AnyOf("State", "A position in the match's game.", [nested(s.state) for s in _SCHEMAS])
