"""Parses a request's query string, and its body as JSON whatever its Content-Type."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs

import gevent
from flask import request
from gunicorn.http.errors import ParseException
from marshmallow import Schema
from werkzeug.wsgi import get_content_length, get_input_stream

from doubloon.games import Json
from doubloon.logfiles import strict_json
from doubloon.logfiles.strict_json import MAX_DEPTH, RepeatedKeyError, describe_error
from doubloon.matches.entries import printable
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services.validation import invalid, validated

MAX_BYTES = 64 * 1024
LARGE_BYTES = 256 * 1024
TIMEOUT_SECONDS = 30
MAX_CACHED_QUERIES = 128
# How much of the text an error quotes, on each side of a fault.
QUOTED_LENGTH = 16


def read_query(schema: Schema) -> Json:
    """Returns the validated parameters. One without a value counts as left out."""
    return dict(_parse_query(schema, request.query_string))


def refuse_empty_parameters() -> None:
    """For a deletion. An unset shell variable gives one, and ignoring it would delete too much."""
    if empty := [name for name, value in request.args.items() if not value]:
        raise invalid({name: ["Must have a value, or be left out."] for name in empty})


# Clients repeat a few queries, such as `wait=30`. Parsing that anew costs a move 3% more CPU.
@lru_cache(MAX_CACHED_QUERIES)
def _parse_query(schema: Schema, query: bytes) -> Json:
    parsed = parse_qs(query.decode(errors="replace"))
    # jQuery and others add this to defeat caches.
    parsed.pop("_", None)
    given = {name: set(values) for name, values in parsed.items()}
    if repeated := [name for name, values in given.items() if len(values) > 1]:
        raise invalid({name: ["Must not be given twice."] for name in repeated})
    return validated(schema, {name: values.pop() for name, values in given.items()})


def read_body(max_bytes: int = MAX_BYTES, *, checked: bool = True) -> Json:
    """Returns the JSON object that was sent. An empty body reads as an empty object.

    With `checked=False`, the caller must pass each part that it uses to `check_json`.
    """
    content = read_content(max_bytes)
    try:
        body = parse(content)
    except RefusedError as refusal:
        if refusal.code is Code.MALFORMED_JSON and (cause := _likely_cause(content)):
            raise RefusedError(refusal.code, f"{refusal.detail} {cause}") from None
        raise
    if checked:
        check_json(body)
    if isinstance(body, str):
        raise invalid({"body": ["Must be a JSON object, not a string. Was it encoded twice?"]})
    if not isinstance(body, dict):
        raise invalid({"body": ["Must be a JSON object."]})
    return body


def read_content(max_bytes: int, on_large: Callable[[], object] | None = None) -> bytes:
    """Returns the body's bytes. Calls `on_large` before reading on past LARGE_BYTES."""
    environ = request.environ
    declared, stream = get_content_length(environ) or 0, get_input_stream(environ)
    if declared > max_bytes:
        raise too_large(max_bytes)
    try:
        with gevent.Timeout(TIMEOUT_SECONDS, TimeoutError):
            # Flask's own limit would silently cut a chunked body short.
            content = stream.read((LARGE_BYTES if on_large else max_bytes) + 1)
            if on_large and len(content) > LARGE_BYTES:
                on_large()
                content += stream.read(max_bytes + 1 - len(content))
    except (ParseException, OSError):
        raise cut_off() from None
    if len(content) > max_bytes:
        raise too_large(max_bytes)
    if len(content) < declared:
        raise cut_off()
    return content


def parse(content: bytes) -> Any:
    try:
        return strict_json.loads(content)
    except RecursionError:
        raise _too_deep() from None
    except UnicodeDecodeError as error:
        raise _malformed(f"byte {error.start} is not {error.encoding.upper()}") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            return {}
        near = error.doc[max(0, error.pos - QUOTED_LENGTH) : error.pos + QUOTED_LENGTH]
        where = f"line {error.lineno}, column {error.colno}, near `{printable(near)}`"
        raise _malformed(f"{describe_error(error)} at {where}") from None
    except RepeatedKeyError as error:
        raise invalid({error.key: ["Must not be given twice."]}) from None
    except ValueError as error:
        raise _malformed(describe_error(error)) from None


def check_json(value: Any, path: tuple[str | int, ...] = ()) -> None:
    """Refuses what parses but could not be stored: lone surrogates, and too deep nesting."""
    if isinstance(value, str):
        try:
            value.encode()
        except UnicodeEncodeError:
            field = ".".join(map(str, path)) or "body"
            raise invalid({field: ["Must not hold a lone surrogate."]}) from None
    elif isinstance(value, (dict, list)):
        if len(path) >= MAX_DEPTH:
            raise _too_deep()
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not key.isascii():
                check_json(key, path)
            if not (isinstance(item, str) and item.isascii()):
                check_json(item, (*path, key))


def too_large(max_bytes: int = MAX_BYTES) -> RefusedError:
    return RefusedError(Code.TOO_LARGE, f"The body is over the limit of {max_bytes} bytes.")


def cut_off() -> RefusedError:
    detail = f"The body was cut off, had broken chunks, or took over {TIMEOUT_SECONDS} seconds."
    return RefusedError(Code.MALFORMED_REQUEST, detail)


def describe_wrapping(content: bytes) -> str | None:
    """Names what the request's headers say that an unreadable body is wrapped in."""
    if (encoding := request.content_encoding or "identity").lower() != "identity":
        return f"Its Content-Encoding is {printable(encoding)}: send it uncompressed."
    if request.mimetype.startswith("multipart/") and content.lstrip().startswith(b"--"):
        return "It is a multipart form: send the content alone, as curl's --data-binary does."
    return None


def _likely_cause(content: bytes) -> str | None:
    if wrapping := describe_wrapping(content):
        return wrapping
    charset, start = request.mimetype_params.get("charset", "utf-8"), content.lstrip()
    if not (content.isascii() or charset.lower().startswith("utf")):
        return f"Its charset is {printable(charset)}: send UTF-8."
    if start.startswith(b"'") or (start.startswith(b"{") and b":" in start and b'"' not in start):
        return "If a Windows shell changed its quotes, send a file, as with curl's -d @FILE."
    # Many tools label JSON as a form or as text, so the label counts only if the content agrees.
    if request.mimetype and not request.is_json and b"{" not in start[:8]:
        return f"It was sent as {printable(request.mimetype)}, but only JSON is read."
    return None


def _malformed(why: str) -> RefusedError:
    return RefusedError(Code.MALFORMED_JSON, f"The body is not valid JSON: {why}.")


def _too_deep() -> RefusedError:
    return invalid({"body": [f"Must not be nested more than {MAX_DEPTH} deep."]})
