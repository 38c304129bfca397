"""Reads a request's body as JSON, whatever its Content-Type, within stated limits."""

import json
import socket
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

import gevent
from flask import request
from gunicorn.http.errors import ParseException

from doubloon.api.messages import current_request
from doubloon.api.validation import invalid
from doubloon.games import Json
from doubloon.logfiles.strict_json import (
    DECODER,
    MAX_DEPTH,
    RepeatedKeyError,
    describe_error,
    plain_object,
    surely_sound,
)
from doubloon.matches.refusals import Code, RefusedError

MOST_BYTES = 64 * 1024
SMALL_BYTES = 256 * 1024
MOST_SECONDS = 30


def read_body(most: int = MOST_BYTES, *, checked: bool = True) -> Json:
    """The JSON object that was sent. No body at all reads as an empty object.

    Unless it is `checked`, the caller must put each part that it uses through `check_json`.
    """
    body = parse(read_content(most))
    if checked:
        check_json(body)
    if not isinstance(body, dict):
        raise invalid({"body": ["Must be a JSON object."]})
    return body


def parse(content: bytes) -> Any:
    if (value := plain_object(content)) is not None:
        return value
    try:
        # json's own detection, which knows byte-order marks and UTF-16.
        text = content.decode(json.detect_encoding(content), "surrogatepass")
        if not text.strip():
            return {}
        value = DECODER.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except UnicodeDecodeError as error:
        raise _malformed(f"byte {error.start} is not {error.encoding.upper()}") from None
    except json.JSONDecodeError as error:
        raise _malformed(
            f"{describe_error(error)} at line {error.lineno}, column {error.colno}"
        ) from None
    except RepeatedKeyError as error:
        raise invalid({error.key: ["Must not be given twice."]}) from None
    except ValueError as error:
        raise _malformed(describe_error(error)) from None
    return value


def _malformed(why: str) -> RefusedError:
    return RefusedError(Code.MALFORMED_JSON, f"The body is not valid JSON: {why}.")


def too_large(most: int = MOST_BYTES) -> RefusedError:
    return RefusedError(Code.TOO_LARGE, f"The body is over the limit of {most} bytes.")


def cut_off() -> RefusedError:
    detail = f"The body was cut off, had broken chunks, or took over {MOST_SECONDS} seconds."
    return RefusedError(Code.MALFORMED_REQUEST, detail)


def read_content(most: int, beyond_small: Callable[[], object] | None = None) -> bytes:
    """`beyond_small` is called before more than SMALL_BYTES are read."""
    environ = current_request().environ
    if type(source := environ["wsgi.input"]) is BytesIO and not beyond_small:
        # It has all arrived, so there is no time to keep.
        content = source.getvalue()
        if len(content) <= most and str(len(content)) == environ.get("CONTENT_LENGTH"):
            return content
    if (request.content_length or 0) > most:
        raise too_large(most)
    try:
        with gevent.Timeout(MOST_SECONDS, TimeoutError):
            # Flask's own limit would silently cut a chunked body short.
            content = request.stream.read((SMALL_BYTES if beyond_small else most) + 1)
            if beyond_small and len(content) > SMALL_BYTES:
                beyond_small()
                content += request.stream.read(most + 1 - len(content))
    except (ParseException, OSError):
        # Where the next request would start is now unknown.
        if client := environ.get("gunicorn.socket"):
            with suppress(OSError):
                client.shutdown(socket.SHUT_RD)
        raise cut_off() from None
    if len(content) > most:
        raise too_large(most)
    if len(content) < (request.content_length or 0):
        raise cut_off()
    return content


def check_json(value: Any) -> None:
    if not surely_sound(value):
        _check_each_part(value, ())


def _check_each_part(value: Any, path: tuple[str | int, ...]) -> None:
    if isinstance(value, str):
        try:
            value.encode()
        except UnicodeEncodeError:
            field = ".".join(map(str, path)) or "body"
            raise invalid({field: ["Must not hold a lone surrogate."]}) from None
    elif isinstance(value, dict | list):
        if len(path) >= MAX_DEPTH:
            raise _too_deep()
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_each_part(key, path)
            _check_each_part(item, (*path, key))


def _too_deep() -> RefusedError:
    return invalid({"body": [f"Must not be nested more than {MAX_DEPTH} deep."]})
