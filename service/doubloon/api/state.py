"""What routes and hooks share: the app's state, and the current request's service context."""

from collections.abc import Callable
from typing import NamedTuple

from flask import current_app, g, request

from doubloon.api.long_poll import LongPolls
from doubloon.limits.addresses import Proxies, limit_address
from doubloon.services.context import Context, Limits
from doubloon.store import Store

EXTENSION = "doubloon"


class AppState(NamedTuple):
    store: Store
    limits: Limits
    long_polls: LongPolls
    proxies: Proxies
    access_key: str | None
    heartbeat_seconds: float
    queue_turn_seconds: int
    openapi_yaml: Callable[[], str]
    """Passed in because the description imports the routes."""


def app_state() -> AppState:
    state: AppState = current_app.extensions[EXTENSION]
    return state


def current_context() -> Context:
    """The context that `checks.check_request` made for this request."""
    context: Context = g.context
    return context


def start_context(credential: str | None) -> Context:
    state = app_state()
    g.client_ip = ip = _client_ip(state.proxies)
    g.context = context = Context(state.store, state.limits, limit_address(ip), credential)
    return context


def _client_ip(proxies: Proxies) -> str:
    """The peer's address or, behind a trusted proxy, the address that the proxy reports."""
    forwarded_for = request.headers.get("X-Forwarded-For")
    peer = request.remote_addr or ""
    return proxies.client(peer, forwarded_for) if forwarded_for else peer
