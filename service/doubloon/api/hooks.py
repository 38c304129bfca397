"""What Flask runs before and after every request."""

from flask import Flask, Request, Response, g, request

from doubloon.api.checks import check_request
from doubloon.api.headers import add_common_headers
from doubloon.api.prefix import path_prefix
from doubloon.api.request_log import RequestLog
from doubloon.api.state import AppState
from doubloon.limits.addresses import Proxies


def register(app: Flask, state: AppState) -> None:
    @app.before_request
    def start() -> None:
        # The object behind Flask's proxy, each use of which takes about a microsecond.
        current: Request = request.environ["werkzeug.request"]
        client_ip = _client_ip(current, state.proxies)
        g.request_log = RequestLog(current, client_ip)
        check_request(state, current, client_ip)

    @app.after_request
    def finish(response: Response) -> Response:
        log: RequestLog = g.request_log
        add_common_headers(response, log.method, log.id)
        if response.status_code == 201 and response.location:
            response.location = path_prefix() + response.location
        log.finish(response, state.store.metrics)
        return response

    @app.teardown_request
    def close(_error: BaseException | None) -> None:
        if log := g.pop("request_log", None):
            log.close()


def _client_ip(request: Request, proxies: Proxies) -> str:
    """The peer's address or, behind a trusted proxy, the address that the proxy reports."""
    # `request.headers` would raise and catch an exception for a missing header.
    forwarded_for = request.environ.get("HTTP_X_FORWARDED_FOR")
    peer = request.remote_addr or ""
    return proxies.client(peer, forwarded_for) if forwarded_for else peer
