"""The headers of every response: CORS, caching and content sniffing."""

from flask import Response

REQUEST_ID = "X-Request-Id"
NO_STORE = ("Cache-Control", "no-store")
COMMON_HEADERS = (
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", f"Location, Retry-After, {REQUEST_ID}"),
    ("X-Content-Type-Options", "nosniff"),
)
PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    # The wildcard does not cover Authorization.
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Last-Event-ID, *",
    "Access-Control-Max-Age": "86400",
}


def add_common_headers(response: Response, method: str, request_id: str) -> None:
    headers = response.headers
    # Unlike `in` and `setdefault`, this builds no exception for a missing header.
    if not headers.getlist(NO_STORE[0]):
        headers.add(*NO_STORE)
    for name, value in COMMON_HEADERS:
        headers.add(name, value)
    headers.add(REQUEST_ID, request_id)
    if method == "OPTIONS":
        headers.update(PREFLIGHT_HEADERS)
        # Even for an unknown route: after a failed preflight, a browser would never see the 404.
        response.status_code = 204
