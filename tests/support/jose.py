"""Verifies receipts with another library than the one that signs them."""

import json
import warnings

from joserfc import jws
from joserfc.errors import SecurityWarning
from joserfc.jwk import KeySet

from tests.support.client import ok

KEYS = "/.well-known/jwks.json"


def verified(receipt, keys):
    """The receipt's claims."""
    with warnings.catch_warnings():
        # joserfc prefers the newer name of the algorithm.
        warnings.simplefilter("ignore", SecurityWarning)
        signed = jws.deserialize_compact(receipt, KeySet.import_key_set(keys), ["EdDSA"])
    return json.loads(signed.payload)


def signed_entry(api, receipt):
    claims = verified(receipt, ok(api.get(KEYS)))
    return claims["match"], claims["seq"], claims["hash"]


def receipt_of(table, **query):
    return ok(table.api.get(f"{table.path}/receipt", params=query))["receipt"]
