"""The operator's key, without which a closed server takes no new player and no new match."""

import hashlib
import hmac

from flask import request

from doubloon.api.validation import read_token
from doubloon.matches.refusals import Code, RefusedError

HEADER = "X-Access-Key"
NEEDS = "access_key"
OPERATIONS = ("register_player", "create_match", "fork_match")
_HOW = f"Ask its operator for it, and send it as `{HEADER}: KEY`."
NO_KEY = f"New players and matches need this server's access key. {_HOW}"
WRONG_KEY = f"This is not the server's access key. {_HOW}"


def refusal_without(access_key: str) -> RefusedError | None:
    if _same(read_token() or "", access_key):
        # Or the route would take it for a player's key.
        del request.environ["HTTP_AUTHORIZATION"]
        return None
    sent = request.headers.get(HEADER, "").strip()
    if not sent:
        return RefusedError(Code.UNAUTHORIZED, NO_KEY, needs=NEEDS)
    if not _same(sent, access_key):
        return RefusedError(Code.FORBIDDEN, WRONG_KEY, needs=NEEDS)
    return None


def _same(sent: str, key: str) -> bool:
    """By their hashes, so that the time it takes does not tell the key's length either."""
    return hmac.compare_digest(_hash(sent), _hash(key))


def _hash(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()
