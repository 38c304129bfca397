"""Gives each request an id, counts it, and writes its line of the log."""

import logging
import os
import re
import time
from functools import cache

import orjson
from flask import Request, Response

from doubloon.api import metrics
from doubloon.log_context import log_context
from doubloon.matches.entries import MATCH_ID
from doubloon.store.operations.metrics import Metrics

_PLAIN_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")

logger = logging.getLogger(__name__)


class Observation:
    """Of one request, from when it has been routed. Whatever is logged meanwhile names it."""

    def __init__(self, request: Request) -> None:
        given = request.environ.get("HTTP_X_REQUEST_ID")
        self.id: str = given if given and _PLAIN_ID.fullmatch(given) else os.urandom(8).hex()
        self._request = request
        self._route = _route(request.url_rule.rule) if request.url_rule else "other"
        self._method = request.method if request.method in _METHODS else "other"
        # The path, the query and the headers are left out: a client may put a credential in any.
        facts = {"request_id": self.id, "method": self._method, "route": self._route}
        if request.view_args and MATCH_ID.fullmatch(match_id := request.view_args.get("id", "")):
            facts["match"] = match_id
        self._began, self._outer_context = time.perf_counter(), log_context.set(facts)

    def end(self, response: Response, status_line: str, meter: Metrics) -> None:
        seconds, request, status = time.perf_counter() - self._began, self._request, status_line[:3]
        meter.count("requests", self._route, self._method, status)
        # The time of a held request is its opponent's, not ours.
        if not (request.query_string and request.args.get("wait", "0") != "0"):
            metrics.count_latency(meter, self._route, self._method, seconds)
        if logger.isEnabledFor(logging.INFO):
            facts = {"status": int(status), "ms": round(1000 * seconds, 1), **_code(response)}
            logger.info("request", extra={**facts, "address": request.remote_addr})
        log_context.reset(self._outer_context)


@cache
def _route(rule: str) -> str:
    return rule.replace("<", "{").replace(">", "}").replace("path:", "")


def _code(response: Response) -> dict[str, str]:
    is_problem = response.mimetype == "application/problem+json"
    return {"code": orjson.loads(response.get_data())["code"]} if is_problem else {}
