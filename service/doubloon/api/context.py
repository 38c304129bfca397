"""What the routes of one app share."""

from collections.abc import Callable
from typing import Any, NamedTuple

from flask import current_app

from doubloon.api.allowances import Allowances
from doubloon.api.long_poll import Holds
from doubloon.api.pacing import Places
from doubloon.api.validation import read_token
from doubloon.limits.policy import Policy
from doubloon.services.caller import Caller
from doubloon.store import Store

# Each use of Flask's proxy takes several calls.
_current_app: Callable[[], Any] = current_app._get_current_object  # type: ignore[attr-defined]


class Context(NamedTuple):
    store: Store
    policy: Policy
    allowances: Allowances
    holds: Holds
    uploads: Places
    downloads: Places
    replays: Places
    heartbeat_seconds: float
    queue_turn_seconds: int
    openapi_yaml: Callable[[], str]


def current() -> Context:
    context: Context = _current_app().shared
    return context


def caller() -> Caller:
    return Caller(current().store, read_token())
