"""Values whose shape depends on the match's game.

Client generators need a tag to tell shapes apart. An object with a `game` has one schema for each
game. Elsewhere, moves and events are told apart by their `type`.
"""

import json
from collections.abc import Callable, Mapping
from copy import copy
from functools import cache
from typing import Any

from marshmallow import Schema, fields, missing

from doubloon.api.schemas.merging import merged
from doubloon.games import AnyGame, current_games
from doubloon.games.fields import Field, choice, nested, nullable, record


class OneOf(fields.Field[Any]):
    """Documented as one of `variants`. It validates nothing: the match's game does that later."""

    def __init__(
        self, title: str, summary: str, variants: Mapping[str, Schema], tag: str = "type"
    ) -> None:
        super().__init__(required=True)
        self.title = title
        self.summary = summary
        self.variants = variants
        self.tag = tag


class Scalars(fields.Field[Any]):
    """Documented as one of `members`, each of another JSON type. It validates nothing."""

    def __init__(self, title: str, summary: str, members: list[Field]) -> None:
        super().__init__(required=True)
        self.title = title
        self.summary = summary
        self.members = members


def prefix(game: AnyGame) -> str:
    """What the names of a game's schemas start with."""
    return game.id.title().replace("-", "")


def for_game(game: AnyGame, schema: Schema, own: Mapping[str, Field]) -> Schema:
    """A schema that has a `game`, narrowed to one game, with that game's `own` fields."""
    members = {**schema.fields, "game": choice([game.id]), **own}
    return record(prefix(game) + type(schema).__name__, schema.__doc__ or "", **members)


def by_game(schema: Schema, own: Callable[[AnyGame], Mapping[str, Field]]) -> Schema:
    """Has `schema` documented as one of its narrowed forms, told apart by `game`."""
    variants = {game.id: for_game(game, schema, own(game)) for game in current_games().values()}
    type(schema).game_variants = variants  # type: ignore[attr-defined]
    return schema


def game_variants(schema: Schema) -> Mapping[str, Schema]:
    """By game id. Empty unless `schema` has been through `by_game`."""
    return getattr(schema, "game_variants", {})


def of_any_game(title: str, own: Callable[[AnyGame], Mapping[str, Schema]]) -> dict[str, Schema]:
    """Every game's variants by type. A type that several games have gets a schema of its own."""
    by_type: dict[str, list[Schema]] = {}
    for game in current_games().values():
        for kind, schema in own(game).items():
            by_type.setdefault(kind, []).append(schema)
    return {
        kind: schemas[0] if len(schemas) == 1 else _shared(title, kind, schemas)
        for kind, schemas in by_type.items()
    }


def _shared(title: str, kind: str, schemas: list[Schema]) -> Schema:
    name = f"Shared{title}{kind.title().replace('_', '')}"
    return merged(name, f"Several games have `{kind}`. This has the fields of each.", schemas)


MOVES = of_any_game("Move", lambda game: game.schemas.move.variants)


def move() -> Field:
    return OneOf("Move", "A move of the match's game.", MOVES)


def chosen_options(game: AnyGame) -> Field:
    return nested(_derived_options(game, "", _left_to_the_server), "A null counts as left out.")


def options(game: AnyGame) -> Field:
    schema = _derived_options(game, "InForce", _always_present)
    return nested(schema, "Every option, defaults included.")


@cache
def _derived_options(game: AnyGame, suffix: str, change: Callable[[Field], Field]) -> Schema:
    """A copy of a game's options schema, with `change` applied to each field."""
    schema = game.schemas.options
    members = {name: change(copy(field)) for name, field in schema.fields.items()}
    return record(type(schema).__name__ + suffix, schema.__doc__ or "", **members)


def _left_to_the_server(field: Field) -> Field:
    """Has no `default`, as generators make such a field required, or send it."""
    if (default := field.load_default) is not missing:
        value = default() if callable(default) else default
        description = f"{field.metadata.get('description', '')} `{json.dumps(value)}` if left out."
        field.metadata = {**field.metadata, "description": description.strip(), "x-default": value}
        field.load_default = missing
    return nullable(field)


def _always_present(field: Field) -> Field:
    field.required = field.required or field.load_default is not missing
    field.load_default = missing
    return field
