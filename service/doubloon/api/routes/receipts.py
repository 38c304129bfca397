"""Routes for receipts, and for the keys that verify them."""

from flask import Response

from doubloon.api.operation import Operation, Routes
from doubloon.api.parsing import read_query
from doubloon.api.replies import json_reply
from doubloon.api.schemas.receipts import KEYS, RECEIPT, RECEIPT_QUERY
from doubloon.api.state import current_context
from doubloon.matches.refusals import Code
from doubloon.services import matches, receipts

routes = Routes("receipts", "Show a third party what the server has acknowledged.")


@routes.serve(
    Operation(
        "GET",
        "/v1/matches/{id}/receipt",
        RECEIPT,
        query=RECEIPT_QUERY,
        errors=[Code.FORBIDDEN],
    )
)
def get_receipt(id: str) -> Response:
    """Get the server's signature on an entry

    `doubloon audit LOG --receipt FILE --keys URL` checks that a log holds what was signed. A match
    that was imported from a data set gets none.
    """
    ctx = current_context()
    record = matches.get_record(ctx, id)
    seq = read_query(RECEIPT_QUERY).get("at")
    return json_reply({"receipt": receipts.receipt_at(ctx, record, seq)})


@routes.serve(Operation("GET", "/.well-known/jwks.json", KEYS))
def get_public_keys() -> Response:
    """Get the keys that verify receipts, past ones included"""
    return json_reply({"keys": receipts.public_keys(current_context().store)})
