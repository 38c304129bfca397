"""What a request must pass before its route sees it."""

from collections.abc import Iterable, Mapping
from functools import cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request

from doubloon.api import access, context, page
from doubloon.limits.addresses import Proxies

NEVER_LIMITED = ("get_health", "get_readiness", "get_metrics")
# By operation, besides the request itself. A route charges the rest once it knows how much that is,
# and a cost of 0 turns away whoever could not pay it.
COSTS = {
    "make_move": {"moves": 1},
    "make_moves": {"moves": 0},
    "create_match": {"matches": 1},
    "fork_match": {"matches": 0, "entries": 0},
    "enter_queue": {"matches": 1},
    "register_player": {"players": 1},
    "get_log": {"entries": 0},
    "audit_match": {"entries": 0},
    "audit_log": {"entries": 0},
}


def admit(request: Request, shared: context.Context) -> None:
    rule = None if request.method == "OPTIONS" else request.url_rule
    operation, costs = _operation(rule.endpoint if rule else "")
    if not costs:
        return
    if operation == "get_analysis" and shared.allowances.is_new("analyses", _match_id(request)):
        costs = {**costs, "analyses": 1}
    key = shared.policy.access_key
    # First, so that those who send it as their bearer token share no key's allowance.
    refusal = access.refusal_without(key) if key and operation in access.OPERATIONS else None
    shared.allowances.spend(costs)
    if refusal:
        # A missing match comes before wrong credentials.
        if match_id := _match_id(request):
            shared.store.events.load(match_id)
        raise refusal


@cache
def _operation(endpoint: str) -> tuple[str, Mapping[str, int]]:
    """Its name, and its costs."""
    blueprint, _, operation = endpoint.rpartition(".")
    # A browser does not ask again for a script that was refused.
    if operation in NEVER_LIMITED or blueprint == page.routes.name:
        return operation, {}
    return operation, {"requests": 1, **COSTS.get(operation, {})}


def behind(proxies: Proxies, app: WSGIApplication) -> WSGIApplication:
    def with_clients_address(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if hops := environ.get("HTTP_X_FORWARDED_FOR"):
            environ["REMOTE_ADDR"] = proxies.client(environ.get("REMOTE_ADDR", ""), hops)
        return app(environ, start)

    return with_clients_address


def _match_id(request: Request) -> str | None:
    return (request.view_args or {}).get("id")
