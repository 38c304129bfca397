"""Values whose shape depends on the match's game."""

from collections.abc import Callable
from copy import copy
from typing import Any

from marshmallow import Schema, fields, missing

from doubloon.games import current_games
from doubloon.games.fields import Field, nested, nullable, record


class AnyOf(fields.Field[Any]):
    """Documented as any of `members`. It validates nothing: the match's game does that later."""

    def __init__(self, title: str, summary: str, members: list[Field]) -> None:
        super().__init__(required=True)
        self.title = title
        self.summary = summary
        self.members = members


def _derived_options(options: Schema, suffix: str, change: Callable[[Field], Field]) -> Field:
    """A copy of a game's options schema, with `change` applied to each field."""
    members = {name: change(copy(field)) for name, field in options.fields.items()}
    return nested(record(type(options).__name__ + suffix, options.__doc__ or "", **members))


def _always_present(field: Field) -> Field:
    field.required = field.required or field.load_default is not missing
    field.load_default = missing
    return field


_SCHEMAS = [game.schemas for game in current_games().values()]
MOVES: list[Field] = [schemas.move for schemas in _SCHEMAS]
EVENTS: list[Field] = [schemas.event for schemas in _SCHEMAS]
# Schemas without fields go last: they match anything, and generated clients take the first match.
_OPTIONS = sorted((schemas.options for schemas in _SCHEMAS), key=lambda it: not it.fields)
_CHOSEN = [_derived_options(options, "", nullable) for options in _OPTIONS]
_IN_FORCE = [_derived_options(options, "InForce", _always_present) for options in _OPTIONS]


def move() -> Field:
    return AnyOf("Move", "A move of the match's game.", MOVES)


def chosen_options() -> Field:
    return AnyOf("Options", "Options of the match's game. A null counts as left out.", _CHOSEN)


def options() -> Field:
    summary = "Every option of the match's game, defaults included."
    return AnyOf("OptionsInForce", summary, _IN_FORCE)


def state() -> Field:
    return AnyOf("State", "A position in the match's game.", [nested(s.state) for s in _SCHEMAS])
