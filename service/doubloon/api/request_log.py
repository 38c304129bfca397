"""Gives each request an id, counts it in the metrics, and logs it."""

import logging
import os
import re
import time

from flask import Request, Response

from doubloon.api import metrics, problems
from doubloon.log_context import log_context
from doubloon.matches.entries import MATCH_ID
from doubloon.store.operations.metrics import Metrics

_WAITS = re.compile(rb"(^|&)wait=(?!0?(&|$))")
_SAFE_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
# Any other is counted as "other", so that a client cannot create metric labels.
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")

logger = logging.getLogger(__name__)


class RequestLog:
    """From its creation until `close`, every line that is logged names the request."""

    def __init__(self, request: Request, client_ip: str) -> None:
        self._started = time.perf_counter()
        self._request = request
        self._client_ip = client_ip
        given, rule = request.environ.get("HTTP_X_REQUEST_ID"), request.url_rule
        self.id = given if given and _SAFE_ID.fullmatch(given) else os.urandom(8).hex()
        self.method = request.method if request.method in _METHODS else "other"
        self._route = _as_in_openapi(rule.rule) if rule else "other"
        # The path, the query and the headers are not logged: a client may put a credential in any.
        fields = {"request_id": self.id, "method": self.method, "route": self._route}
        if MATCH_ID.fullmatch(match_id := (request.view_args or {}).get("id", "")):
            fields["match"] = match_id
        self._context_token = log_context.set(fields)

    def finish(self, response: Response, counters: Metrics) -> None:
        seconds, status = time.perf_counter() - self._started, response.status_code
        counters.count("requests", self._route, self.method, str(status))
        # How long a socket or a long poll stays open is not the server's latency.
        if status != 101 and not _WAITS.search(self._request.query_string):
            metrics.count_latency(counters, self._route, self.method, seconds)
        if logger.isEnabledFor(logging.INFO):
            fields = {"status": status, "ms": round(1000 * seconds, 1), **_error_code(response)}
            logger.info("request", extra={**fields, "address": self._client_ip})

    def close(self) -> None:
        log_context.reset(self._context_token)


def _as_in_openapi(rule: str) -> str:
    return rule.replace("<", "{").replace(">", "}").replace("path:", "")


def _error_code(response: Response) -> dict[str, str]:
    return {"code": response.get_json()["code"]} if response.mimetype == problems.MEDIA_TYPE else {}
