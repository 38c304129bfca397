"""Turns marshmallow's errors into an `invalid_request` that names the fields at fault."""

from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError, fields

from doubloon.games import Json
from doubloon.games.fields import Field, flattened
from doubloon.matches.refusals import Code, RefusedError

MAX_FAULTS = 20
FAULTS_IN_DETAIL = 3
MAX_FIELD_NAME = 80


def validated(schema: Schema | Field, data: Any, under: str = "") -> Json:
    """Returns the loaded data. `under` names the field of the body that `data` came from."""
    try:
        loaded: Json = (
            schema.deserialize(data) if isinstance(schema, fields.Field) else schema.load(data)
        )
    except ValidationError as error:
        refusal = invalid({under: error.messages} if under else error.messages)
        if data == {} and not under:
            detail = f"The body is empty. {refusal.detail}"
            raise RefusedError(refusal.code, detail, **refusal.facts) from None
        raise refusal from None
    return loaded


def invalid(messages: Any) -> RefusedError:
    """An `invalid_request` error, from messages that are nested by field as marshmallow's are."""
    by_path = {_printable(path): texts for path, texts in islice(flattened(messages), MAX_FAULTS)}
    faults = [f"{path}: {' '.join(texts)}" for path, texts in by_path.items()]
    return RefusedError(Code.INVALID_REQUEST, " ".join(faults[:FAULTS_IN_DETAIL]), fields=by_path)


def _printable(path: str) -> str:
    return path[:MAX_FIELD_NAME].encode(errors="replace").decode() or "body"
