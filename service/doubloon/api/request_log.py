"""Hooks that give each request an id, count it in the metrics, and log it."""

import logging
import os
import re
import time
from collections.abc import Mapping
from contextvars import Token
from typing import NamedTuple

from flask import Response, g, request

from doubloon.api import metrics, problems
from doubloon.api.headers import REQUEST_ID
from doubloon.api.state import app_state
from doubloon.log_context import log_context
from doubloon.matches.entries import MATCH_ID

_SAFE_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
# Any other is counted as "other", so that a client cannot create metric labels.
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")

logger = logging.getLogger(__name__)


class _Started(NamedTuple):
    at: float
    fields: Mapping[str, str]
    context_token: Token[Mapping[str, str]]


def start() -> None:
    """From here on, every line that is logged names the request."""
    given, rule = request.headers.get(REQUEST_ID, ""), request.url_rule
    # The path, the query and the headers are not logged: a client may put a credential in any.
    fields = {
        "request_id": given if _SAFE_ID.fullmatch(given) else os.urandom(8).hex(),
        "method": request.method if request.method in _METHODS else "other",
        "route": _as_in_openapi(rule.rule) if rule else "other",
    }
    if MATCH_ID.fullmatch(match_id := (request.view_args or {}).get("id", "")):
        fields["match"] = match_id
    g.started = _Started(time.perf_counter(), fields, log_context.set(fields))


def finish(response: Response) -> Response:
    started: _Started = g.started
    seconds, counters = time.perf_counter() - started.at, app_state().store.metrics
    route, method, status = started.fields["route"], started.fields["method"], response.status_code
    counters.count("requests", route, method, str(status))
    # A long poll lasts as long as the opponent thinks, which is not the server's latency.
    if not (request.query_string and request.args.get("wait", "0") != "0"):
        metrics.count_latency(counters, route, method, seconds)
    if logger.isEnabledFor(logging.INFO):
        fields = {"status": status, "ms": round(1000 * seconds, 1), **_error_code(response)}
        logger.info("request", extra={**fields, "address": g.client_ip})
    response.headers[REQUEST_ID] = started.fields["request_id"]
    return response


def clear_context(_error: BaseException | None) -> None:
    if started := g.pop("started", None):
        log_context.reset(started.context_token)


def _as_in_openapi(rule: str) -> str:
    return rule.replace("<", "{").replace(">", "}").replace("path:", "")


def _error_code(response: Response) -> dict[str, str]:
    return {"code": response.get_json()["code"]} if response.mimetype == problems.MEDIA_TYPE else {}
