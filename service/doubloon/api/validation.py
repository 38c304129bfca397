"""Checks what a client sent against a schema, and names the fields at fault."""

from functools import lru_cache
from itertools import islice
from typing import Any

from flask import request
from marshmallow import Schema, ValidationError, fields

from doubloon.api.messages import current_request
from doubloon.games import AnyGame, Json
from doubloon.games.fields import Field, flattened
from doubloon.matches.commands import Command
from doubloon.matches.refusals import Code, RefusedError

MAX_FAULTS = 20
FAULTS_IN_DETAIL = 3
MAX_FIELD_NAME = 80


def validated(shape: Schema | Field, data: Any, under: str = "") -> Json:
    """`under` names the field of the body that `data` came from."""
    try:
        loaded: Json = (
            shape.deserialize(data) if isinstance(shape, fields.Field) else shape.load(data)
        )
    except ValidationError as error:
        raise invalid({under: error.messages} if under else error.messages) from None
    return loaded


def command_from(body: Json, game: AnyGame, seat: int) -> Command:
    move = validated(game.schemas.move, body["move"], under="move")
    return Command("player", seat, move, body.get("nonce"))


def read_query(schema: Schema) -> Json:
    """A parameter without a value counts as left out."""
    return _query(schema, current_request().query_string).copy()


@lru_cache(256)
def _query(schema: Schema, _query_string: bytes) -> Json:
    """Clients repeat a few query strings, of which `request.args` is a function."""
    given = {name: set(filter(None, values)) for name, values in request.args.lists()}
    if repeated := [name for name, values in given.items() if len(values) > 1]:
        raise invalid({name: ["Must not be given twice."] for name in repeated})
    return validated(schema, {name: values.pop() for name, values in given.items() if values})


def read_token() -> str | None:
    sent: str = current_request().environ.get("HTTP_AUTHORIZATION", "")
    scheme, _, token = sent.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def invalid(messages: Any) -> RefusedError:
    """`messages` is nested as marshmallow nests them; `fields` has them by dotted path."""
    named = {_shown(path): said for path, said in islice(flattened(messages), MAX_FAULTS)}
    faults = [f"{field}: {' '.join(said)}" for field, said in named.items()]
    return RefusedError(Code.INVALID_REQUEST, " ".join(faults[:FAULTS_IN_DETAIL]), fields=named)


def _shown(path: str) -> str:
    return path[:MAX_FIELD_NAME].encode(errors="replace").decode() or "body"
