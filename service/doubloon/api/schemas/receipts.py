"""Receipts, and the keys that verify them."""

from doubloon.api.schemas.queries import number
from doubloon.games.fields import array, nested, record, text

RECEIPT_QUERY = record(
    "ReceiptQuery", "", at=number("The entry to sign. The default is the last.", 0)
)

RECEIPT = record(
    "Receipt",
    "The server's signature on an entry, and so on the whole log up to it.",
    receipt=text("A compact JWS (Ed25519) of `match`, `seq`, `hash` and `iat`."),
)

_KEY = record(
    "PublicKey",
    "An Ed25519 key as a JWK (RFC 8037).",
    kty=text(),
    crv=text(),
    x=text(),
    kid=text("Its RFC 7638 thumbprint, which a receipt's header has too."),
    alg=text(),
    use=text(),
)

KEYS = record("PublicKeys", "The server's keys, newest first.", keys=array(nested(_KEY)))
