"""Receipts on the socket."""

from tests.support.client import DOWN, PASS
from tests.support.jose import signed_entry
from tests.support.sockets import Socket


def test_a_move_that_asks_gets_the_receipt_of_its_entry(server):
    table = server.api.create()
    move = {"op": "move", "match": table.id, "receipt": True}
    requests = [{**move, "move": DOWN, "receipt": None}, *[{**move, "move": PASS}] * 2]
    with Socket(server.port, table.tokens[0]) as socket:
        plain, signed, refused = socket.ask_together(requests)
    assert ("receipt" in plain, "receipt" in refused, refused["status"]) == (False, False, 409)
    assert signed_entry(server.api, signed["receipt"]) == (table.id, 2, signed["hash"])


def test_any_entrys_receipt_can_be_asked_for(server):
    table = server.api.short_match()
    log = table.log()
    with Socket(server.port) as socket:
        for at, entry in ((None, log[-1]), (0, log[0])):
            receipt = socket.ok("receipt", match=table.id, at=at)["receipt"]
            assert signed_entry(server.api, receipt) == (table.id, entry["seq"], entry["hash"])
        assert socket.refusal("receipt", match=table.id, at=6) == (422, "invalid_request")
        assert socket.refusal("receipt", match="x") == (404, "not_found")
