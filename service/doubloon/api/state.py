"""What routes and hooks share: the app's state, and the current request's service context."""

from collections.abc import Callable
from typing import NamedTuple

from flask import current_app, g

from doubloon.api.waiting import Waiters
from doubloon.limits.addresses import Proxies
from doubloon.services.context import Context, Limits
from doubloon.store import Store

EXTENSION = "doubloon"


class AppState(NamedTuple):
    store: Store
    limits: Limits
    waiters: Waiters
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


def start_context(state: AppState, address: str, credential: str | None) -> Context:
    g.context = context = Context(state.store, state.limits, address, credential)
    return context
