"""The OpenAPI description, made from the routes and their schemas."""

import inspect
import re
from collections.abc import Callable
from functools import cache
from itertools import groupby

import orjson
import yaml

from doubloon import __version__
from doubloon.api import problems
from doubloon.api.openapi.examples import MATCH_ID, PLAYER, Examples
from doubloon.api.operation import Operation
from doubloon.api.routes import BLUEPRINTS
from doubloon.api.schemas.conversion import Components
from doubloon.api.schemas.replies import PROBLEM
from doubloon.games import Json, current_games
from doubloon.matches.refusals import Code

__all__ = ["openapi_document", "openapi_yaml"]

INTRODUCTION = """\
A board game server for clients and bots. Create a match, then send one of its `legal_moves` with \
your seat's token until it is `finished`.

A body is read as JSON whatever its Content-Type. Unknown fields in a request are refused; \
replies may gain fields. Errors are RFC 9457 problem documents with a stable `code`. Where several \
apply, the first of these wins: `not_found`, `unauthorized` or `forbidden`, `invalid_request`, a \
retry or `stale_seq`, `match_over`, `not_your_turn`, `illegal_move`."""

SCHEMES = {
    "seatToken": {"type": "http", "scheme": "bearer", "description": "A seat's token."},
    "playerKey": {"type": "http", "scheme": "bearer", "description": "A player's key."},
}
SECURITY: dict[str, list[Json]] = {
    "none": [],
    "optional": [{}, {"seatToken": []}, {"playerKey": []}],
    "seat": [{"seatToken": []}, {"playerKey": []}],
    "key": [{"playerKey": []}],
}


@cache
def openapi_yaml() -> str:
    # Through JSON, so that YAML sees plain types and no object twice.
    plain = orjson.loads(orjson.dumps(openapi_document()))
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    # Unfolded lines come out the same from either dumper.
    return yaml.dump(plain, Dumper=dumper, sort_keys=False, allow_unicode=True, width=1_000_000)


def openapi_document() -> Json:
    components, examples = Components(), Examples()
    paths: Json = {}
    for routes in BLUEPRINTS:
        for operation, view in routes.operations:
            described = _operation(operation, view, components, examples)
            methods = paths.setdefault(operation.path, {})
            methods[operation.method.lower()] = {"tags": [routes.name], **described}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Doubloon", "version": __version__, "description": INTRODUCTION},
        "servers": [{"url": "/"}],
        "tags": [{"name": routes.name, "description": routes.description} for routes in BLUEPRINTS],
        "paths": paths,
        "components": {
            "securitySchemes": SCHEMES,
            "examples": {
                code.value: {"summary": code.value, "value": problems.problem(refusal)}
                for code, refusal in examples.refusals.items()
            },
            "schemas": components.named(),
        },
    }


def _operation(
    operation: Operation, view: Callable[..., object], components: Components, examples: Examples
) -> Json:
    name = view.__name__
    summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
    described: Json = {"operationId": name, "summary": summary}
    if description:
        described["description"] = " ".join(description.split())
    described["security"] = SECURITY[operation.credentials]
    if parameters := _parameters(operation, components):
        described["parameters"] = parameters
    if operation.body is not None:
        schema = components.convert(operation.body, sent=True)
        described["requestBody"] = {
            "required": any(field.required for field in operation.body.fields.values()),
            "content": {"application/json": {"schema": schema, "example": examples.bodies[name]}},
        }
    if operation.text_body:
        text = {"schema": {"type": "string"}, "example": examples.bodies[name]}
        described["requestBody"] = {"required": True, "content": {operation.text_body: text}}
    described["responses"] = {
        str(operation.status): _success(operation, name, components, examples),
        **{str(status): {"description": why} for status, why in operation.other_replies.items()},
        **_errors(operation, components),
    }
    return described


def _parameters(operation: Operation, components: Components) -> list[Json]:
    in_path: Json = {
        "id": {"schema": {"type": "string"}, "example": MATCH_ID},
        "name": {"schema": {"type": "string"}, "example": PLAYER},
        "game": {"schema": {"type": "string", "enum": list(current_games())}},
    }
    return [
        *(
            {"in": "path", "name": name, "required": True, **in_path[name]}
            for name in re.findall(r"\{(\w+)\}", operation.path)
        ),
        *([] if operation.query is None else components.parameters(operation.query)),
        *({"in": "header", **header} for header in operation.headers),
    ]


def _success(operation: Operation, name: str, components: Components, examples: Examples) -> Json:
    content: Json = {}
    if operation.reply is not None:
        schema = components.convert(operation.reply)
        content["application/json"] = {"schema": schema, "example": examples.replies[name]}
    if operation.text_reply:
        content[operation.text_reply] = {
            "schema": {"type": "string"},
            "example": examples.texts[name],
        }
    description = "The document." if operation.reply is None else operation.reply.__doc__
    return {"description": description, "content": content}


def _errors(operation: Operation, components: Components) -> Json:
    codes = {*operation.errors, Code.METHOD_NOT_ALLOWED, Code.INTERNAL_ERROR}
    if "{" in operation.path:
        codes.add(Code.NOT_FOUND)
    if operation.credentials != "none":
        codes.add(Code.UNAUTHORIZED)
    if operation.credentials == "seat":
        codes.add(Code.FORBIDDEN)
    if operation.query is not None:
        codes.add(Code.INVALID_REQUEST)
    if operation.body is not None:
        codes.add(Code.MALFORMED_JSON)
    if operation.body is not None or operation.text_body:
        codes |= {Code.MALFORMED_REQUEST, Code.TOO_LARGE, Code.INVALID_REQUEST}
    if operation.uses_store:
        codes.add(Code.UNAVAILABLE)
    ordered = [code for code in problems.KINDS if code in codes]
    return {
        str(status): _error(list(group), components)
        for status, group in groupby(ordered, lambda code: problems.KINDS[code].status)
    }


def _error(codes: list[Code], components: Components) -> Json:
    examples = {code.value: {"$ref": f"#/components/examples/{code}"} for code in codes}
    error: Json = {
        "description": ", ".join(f"`{code}`" for code in codes),
        "content": {
            problems.MEDIA_TYPE: {"schema": components.convert(PROBLEM), "examples": examples}
        },
    }
    if headers := problems.HEADERS.get(codes[0]):
        error["headers"] = {
            name: {"schema": {"type": "string"}, "example": value}
            for name, value in headers.items()
        }
    return error
