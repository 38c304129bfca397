"""Flask, with a short way from a request to its view and back.

Sessions, signals and hooks such as `before_request` cost more than a move does, and are left out:
what every request needs is in `App.wsgi_app`. Routing, views, contexts and error handlers are
Flask's own.
"""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response
from flask.ctx import AppContext, RequestContext
from flask.globals import _cv_app, _cv_request
from flask.sessions import NullSession
from werkzeug.exceptions import HTTPException
from werkzeug.routing import MapAdapter, Rule
from werkzeug.utils import cached_property

from doubloon.api import checks, context, request_log
from doubloon.api.messages import COMMON_HEADERS, NO_STORE, REQUEST_ID, JsonReply, LazyRequest

PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    # The wildcard does not cover Authorization.
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Last-Event-ID, *",
    "Access-Control-Max-Age": "86400",
}
MOST_KNOWN_URLS = 4096
LONGEST_KNOWN_URL = 200


class App(Flask):
    def __init__(self, shared: context.Context) -> None:
        super().__init__(__package__, static_folder=None)
        self.shared = shared
        self._known_urls: dict[tuple[str, str, str], tuple[Rule, Any]] = {}

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = LazyRequest(environ)
        current = _RequestContext(self, request)
        outer_app, outer_request = _cv_app.set(AppContext(self)), _cv_request.set(current)
        try:
            self._route(current)
            observation = request_log.Observation(request)
            try:
                response = self._respond(request)
            except Exception as error:  # noqa: BLE001
                response = self.handle_exception(error)
            if type(response) is not JsonReply:
                response.headers.setdefault(*NO_STORE)
            if request.method == "OPTIONS":
                response.headers.update(PREFLIGHT_HEADERS)
                # A browser sends no request whose preflight failed, and so would never see the 404.
                response.status_code = 204
            body, status, headers = response.get_wsgi_response(environ)
            observation.end(response, status, self.shared.store.metrics)
            start_response(status, [*headers, *COMMON_HEADERS, (REQUEST_ID, observation.id)])
            return body
        finally:
            _cv_request.reset(outer_request)
            _cv_app.reset(outer_app)

    def _route(self, current: "_RequestContext") -> None:
        """A match's URL comes again and again, so what it led to is remembered."""
        request, environ = current.request, current.request.environ
        host, path = environ.get("HTTP_HOST", ""), environ.get("PATH_INFO", "")
        url = request.method, host, path
        # A WebSocket is routed apart.
        usual = "HTTP_UPGRADE" not in environ and len(host) + len(path) <= LONGEST_KNOWN_URL
        found: Any = self._known_urls.get(url) if usual else None
        if found is None:
            try:
                found = current.url_adapter.match(return_rule=True)
            except HTTPException as error:
                request.routing_exception = error
                return
            if len(self._known_urls) >= MOST_KNOWN_URLS:
                self._known_urls.clear()
            if usual:
                self._known_urls[url] = found
        request.url_rule, request.view_args = found

    def _respond(self, request: LazyRequest) -> Response:
        rule, arguments = request.url_rule, request.view_args or {}
        try:
            checks.admit(request, self.shared)
            if rule is None or request.method == "OPTIONS":
                outcome: Any = self.dispatch_request()
            else:
                outcome = self.view_functions[rule.endpoint](**arguments)
        except Exception as error:  # noqa: BLE001
            outcome = self.handle_user_exception(error)
        return outcome if isinstance(outcome, Response) else self.make_response(outcome)


class _RequestContext(RequestContext):
    _session = NullSession()
    _after_request_functions = ()  # type: ignore[assignment]

    def __init__(self, app: Flask, request: LazyRequest) -> None:
        self.app = app
        self.request = request

    @cached_property
    def url_adapter(self) -> MapAdapter:
        adapter = self.app.create_url_adapter(self.request)
        assert adapter, "a request always has one"
        return adapter
