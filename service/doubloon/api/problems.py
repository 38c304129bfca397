"""Turns every error into an RFC 9457 problem document."""

import logging
from email.utils import formatdate

import orjson
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.routing import WebsocketMismatch

from doubloon.api.headers import COMMON_HEADERS, NO_STORE, REQUEST_ID
from doubloon.api.replies import json_reply
from doubloon.api.store_failures import DAMAGED_LOG, store_refusal
from doubloon.games import Json
from doubloon.games.registry import MissingGameError
from doubloon.games.toolkit import join_words
from doubloon.matches.refusals import Code, NotFoundError, RefusedError
from doubloon.store import StoreError
from doubloon.store.log.cache import DamagedLogError

MEDIA_TYPE = "application/problem+json"
RETRY_AFTER_SECONDS = 1

logger = logging.getLogger(__name__)

STATUSES = {
    Code.MALFORMED_JSON: 400,
    Code.MALFORMED_REQUEST: 400,
    Code.UNAUTHORIZED: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_FOUND: 404,
    Code.METHOD_NOT_ALLOWED: 405,
    Code.STALE_SEQ: 409,
    Code.NOT_YOUR_TURN: 409,
    Code.MATCH_OVER: 409,
    Code.MATCH_NOT_OVER: 409,
    Code.MATCH_FULL: 409,
    Code.NAME_TAKEN: 409,
    Code.TOURNAMENT_STARTED: 409,
    Code.TOURNAMENT_OVER: 409,
    Code.TOURNAMENT_FULL: 409,
    Code.TOO_FEW_ENTRANTS: 409,
    Code.CURSOR_EXPIRED: 410,
    Code.TOO_LARGE: 413,
    Code.INVALID_REQUEST: 422,
    Code.ILLEGAL_MOVE: 422,
    Code.RATE_LIMITED: 429,
    Code.INTERNAL_ERROR: 500,
    Code.UNAVAILABLE: 503,
    Code.GAME_MISSING: 503,
}
# Not from `http.HTTPStatus`, whose phrases change between Python's versions.
TITLES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    409: "Conflict",
    410: "Gone",
    413: "Content Too Large",
    414: "URI Too Long",
    417: "Expectation Failed",
    422: "Unprocessable Content",
    429: "Too Many Requests",
    431: "Request Header Fields Too Large",
    500: "Internal Server Error",
    501: "Not Implemented",
    503: "Service Unavailable",
}
HEADERS = {
    # RFC 6750 allows no challenge without a parameter.
    Code.UNAUTHORIZED: {"WWW-Authenticate": 'Bearer realm="doubloon"'},
    Code.RATE_LIMITED: {"Retry-After": str(RETRY_AFTER_SECONDS)},
    Code.UNAVAILABLE: {"Retry-After": str(RETRY_AFTER_SECONDS)},
    Code.GAME_MISSING: {"Retry-After": str(RETRY_AFTER_SECONDS)},
}

SERVER_FAULT = RefusedError(Code.INTERNAL_ERROR, "The server failed. Its log has the cause.")


def problem(refusal: RefusedError, status: int | None = None) -> Json:
    status = status or STATUSES[refusal.code]
    return {
        "type": "about:blank",
        "title": TITLES[status],
        "status": status,
        "code": refusal.code.value,
        "detail": refusal.detail,
        **refusal.facts,
    }


def error_response(error: Exception) -> Response:
    """The response to whatever a request has raised."""
    refusal = as_refusal(error)
    response = json_reply(problem(refusal), STATUSES[refusal.code], MEDIA_TYPE)
    response.headers.update(HEADERS.get(refusal.code, {}))
    if "retry_after" in refusal.facts:
        response.headers["Retry-After"] = str(refusal.facts["retry_after"])
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(_allowed(error))
    return response


def raw_problem(status: int, message: str, request_id: str) -> bytes:
    """A whole HTTP reply, for a request that Flask will not answer."""
    if status in (414, 431):
        refusal = RefusedError(Code.TOO_LARGE, f"The URL or the headers are too long: {message}")
    elif status == 500:
        refusal = SERVER_FAULT
    elif status == 503:
        refusal = RefusedError(Code.UNAVAILABLE, message)
    else:
        refusal = RefusedError(Code.MALFORMED_REQUEST, f"This is not valid HTTP: {message[:200]}")
    body = orjson.dumps(problem(refusal, status), option=orjson.OPT_APPEND_NEWLINE)
    headers = [
        ("Date", formatdate(usegmt=True)),
        ("Connection", "close"),
        ("Content-Type", MEDIA_TYPE),
        ("Content-Length", str(len(body))),
        *HEADERS.get(refusal.code, {}).items(),
        NO_STORE,
        *COMMON_HEADERS,
        (REQUEST_ID, request_id),
    ]
    head = "".join(f"{name}: {value}\r\n" for name, value in headers)
    return f"HTTP/1.1 {status} {TITLES[status]}\r\n{head}\r\n".encode() + body


def wrong_method(method: str, allowed: list[str]) -> RefusedError:
    detail = f"This route takes {join_words(allowed)}, not {method}."
    return RefusedError(Code.METHOD_NOT_ALLOWED, detail)


def as_refusal(error: Exception) -> RefusedError:
    match error:
        case RefusedError():
            return error
        case StoreError():
            return store_refusal(error)
        case DamagedLogError():
            return DAMAGED_LOG
        case MissingGameError():
            detail = f"This server lacks a game, whose matches wait until it is back. {error}"
            return RefusedError(Code.GAME_MISSING, detail, game=error.game_id, rules=error.rules)
        case NotFound():
            return NotFoundError("There is no such route. /docs lists them all.")
        case MethodNotAllowed():
            return wrong_method(request.method, _allowed(error))
        case WebsocketMismatch():
            return RefusedError(Code.MALFORMED_REQUEST, "Only /v1/socket takes a WebSocket.")
        case HTTPException(code=int(status)) if status < 500:
            return RefusedError(Code.MALFORMED_REQUEST, error.description or error.name)
    logger.error("the request failed", exc_info=error)
    return SERVER_FAULT


def _allowed(error: MethodNotAllowed) -> list[str]:
    return sorted(error.valid_methods or ())
