"""Flask's request and response, which put off their work until somebody needs it."""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Request, Response, request

REQUEST_ID = "X-Request-Id"
NO_STORE = ("Cache-Control", "no-store")
COMMON_HEADERS = (
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", f"Location, Retry-After, {REQUEST_ID}"),
    ("X-Content-Type-Options", "nosniff"),
)

current_request: Callable[[], Request] = request._get_current_object  # type: ignore[attr-defined]
"""For what every move runs, as each use of Flask's proxy takes several calls."""


class LazyRequest(Request):
    def __init__(self, environ: WSGIEnvironment) -> None:
        self.environ = environ
        self.method = environ["REQUEST_METHOD"].upper()
        self.remote_addr = environ.get("REMOTE_ADDR")
        self.query_string = environ.get("QUERY_STRING", "").encode("latin-1")

    def __getattr__(self, name: str) -> Any:
        if "headers" not in vars(self):
            super().__init__(self.environ, populate_request=False)
        return object.__getattribute__(self, name)


class JsonReply(Response):
    """A 200. It becomes a whole Response when any part of one is used."""

    def __init__(self, content: bytes) -> None:
        self._content = content

    def __getattr__(self, name: str) -> Any:
        if "headers" not in vars(self):
            whole = Response(self._content, content_type="application/json")
            whole.headers.set(*NO_STORE)
            self.__dict__ = vars(whole) | vars(self)
        return object.__getattribute__(self, name)

    def get_wsgi_response(
        self, environ: WSGIEnvironment
    ) -> tuple[Iterable[bytes], str, list[tuple[str, str]]]:
        if len(vars(self)) > 1 or environ["REQUEST_METHOD"] == "HEAD":
            return super().get_wsgi_response(environ)
        length = ("Content-Length", str(len(self._content)))
        return [self._content], "200 OK", [("Content-Type", "application/json"), length, NO_STORE]
