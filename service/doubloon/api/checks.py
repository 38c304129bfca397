"""The checks before every request: rate limits, and the access key of a closed server."""

import hashlib
import hmac

from flask import Request

from doubloon.api import page
from doubloon.api.state import AppState, start_context
from doubloon.limits.addresses import limit_address
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import matches

NEVER_LIMITED = ("get_health", "get_readiness", "get_metrics")
# What an operation costs besides the request itself. A cost of 0 only refuses a client whose bucket
# is empty: the service charges the real amount once it knows it.
COSTS = {
    "make_move": {"moves": 1},
    "make_moves": {"moves": 0},
    "create_match": {"matches": 1},
    "fork_match": {"matches": 0, "entries": 0},
    "enter_queue": {"matches": 1},
    "register_player": {"players": 1},
    "get_feed": {"entries": 0},
    "get_tournament": {"entries": 0},
    "list_tournaments": {"entries": 0},
    "list_own_tournaments": {"entries": 0},
    "list_tournament_matches": {"entries": 0},
    "get_standings": {"entries": 0},
    "get_log": {"entries": 0},
    "audit_match": {"entries": 0},
    "audit_log": {"entries": 0},
}

ACCESS_KEY_HEADER = "X-Access-Key"
NEED_ACCESS_KEY = ("register_player", "create_match", "fork_match", "create_tournament")
_ADVICE = f"Ask its operator for it, and send it as `{ACCESS_KEY_HEADER}: KEY`."
NO_ACCESS_KEY = f"New players, matches and tournaments need this server's access key. {_ADVICE}"
WRONG_ACCESS_KEY = f"This is not the server's access key. {_ADVICE}"


def check_request(state: AppState, request: Request, client_ip: str) -> None:
    """Makes the request's context, and charges the request to its client."""
    endpoint = "" if request.method == "OPTIONS" else request.endpoint or ""
    blueprint, _, operation = endpoint.rpartition(".")
    credential = _bearer_token(request)
    needs_access_key = operation in NEED_ACCESS_KEY
    if needs_access_key and state.access_key and _is_same(credential or "", state.access_key):
        # The access key may come as the bearer token. It is then no player's key.
        needs_access_key, credential = False, None
    ctx = start_context(state, limit_address(client_ip), credential)

    # A browser does not ask again for a script that was refused, so the page is never limited.
    if operation in NEVER_LIMITED or blueprint == page.routes.name:
        return
    costs = {"requests": 1, **COSTS.get(operation, {})}
    match_id = (request.view_args or {}).get("id")
    if operation == "get_analysis" and ctx.charges.is_first_request("analyses", match_id):
        costs["analyses"] = 1
    ctx.charges.charge(costs)

    if needs_access_key and (refusal := access_refusal(state, request)):
        if match_id:
            # A missing match is reported before wrong credentials, so this may raise `not_found`.
            matches.get_match(ctx, match_id)
        raise refusal


def _bearer_token(request: Request) -> str | None:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def access_refusal(state: AppState, request: Request) -> RefusedError | None:
    """Returns None on an open server, or if the request has the access key in its header."""
    if not state.access_key:
        return None
    sent = request.headers.get(ACCESS_KEY_HEADER, "").strip()
    if not sent:
        return RefusedError(Code.UNAUTHORIZED, NO_ACCESS_KEY, needs="access_key")
    if not _is_same(sent, state.access_key):
        return RefusedError(Code.FORBIDDEN, WRONG_ACCESS_KEY, needs="access_key")
    return None


def _is_same(sent: str, key: str) -> bool:
    """Compares hashes in constant time, so that the timing does not even tell the key's length."""
    hashes = [hashlib.sha256(text.encode(errors="surrogatepass")).digest() for text in (sent, key)]
    return hmac.compare_digest(*hashes)
