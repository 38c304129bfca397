"""A move on a socket has exactly the result that it has in `POST /v1/moves`."""

import json

import pytest

from doubloon.api.schemas.requests import MAX_BATCH_MOVES
from tests.support.client import DOWN, GUEST, OPEN, PASS, UP, bearer, ok
from tests.support.sockets import Socket
from tests.support.waiting import TIMEOUT_SECONDS, concurrently

MISSING = "a" * 24


def cases(api, ada, bob):
    """Moves in new matches, each with the code of its problem. `ada` is the sender's credential."""
    live, waiting, over = api.create(), api.create(GUEST, OPEN), api.short_match()
    own, others = ada.create(ada.seat, GUEST), bob.create(bob.seat, GUEST)

    def move(table, seat, move, **fields):
        return {"match": table.id, "token": table.tokens[seat], "move": move, **fields}

    return [
        ({"move": DOWN}, "invalid_request"),
        ({"match": 7, "move": DOWN}, "invalid_request"),
        ({"match": MISSING, "token": "wrong", "move": 7, "extra": 1}, "not_found"),
        ({"match": "../x \n", "move": DOWN}, "not_found"),
        ({"match": live.id, "token": "wrong", "move": 7, "seq": -1}, "unauthorized"),
        ({"match": live.id, "token": over.tokens[0], "move": DOWN}, "unauthorized"),
        ({"match": live.id, "token": "", "move": DOWN}, "unauthorized"),
        ({"match": others.id, "move": 7, "seq": -1}, "forbidden"),
        (move(live, 1, {"type": "fly"}, seq=9), "invalid_request"),
        (move(live, 0, DOWN, nonce="x" * 65), "invalid_request"),
        (move(live, 0, DOWN, nonce="\ud800"), "invalid_request"),
        (move(live, 0, DOWN, seq="0"), "invalid_request"),
        (move(live, 0, DOWN, wait=1), "invalid_request"),
        (move(live, 0, None), "invalid_request"),
        (move(live, 1, PASS, seq=9), "stale_seq"),
        (move(live, 1, PASS, seq=9.0), "stale_seq"),
        (move(live, 1, PASS), "not_your_turn"),
        (move(live, 0, PASS), "illegal_move"),
        (move(live, 0, DOWN, seq=0, nonce="mine"), None),
        (move(live, 0, DOWN, seq=0, nonce="another"), None),
        (move(live, 0, UP, seq=0), "stale_seq"),
        (move(live, 1, DOWN, seq=0), "stale_seq"),
        (move(live, 0, PASS, seq=None, nonce=None), None),
        (move(live, 0, DOWN, seq=0), None),
        (move(waiting, 0, DOWN), "not_your_turn"),
        (move(over, 1, UP, seq=0), "stale_seq"),
        (move(over, 1, DOWN), "match_over"),
        (move(over, 0, DOWN, seq=0), None),
        ({"match": own.id, "move": DOWN}, None),
        ({"match": own.id, "move": PASS, "token": None}, None),
        (move(others, 0, DOWN), None),
    ]


@pytest.mark.parametrize("together", [False, True], ids=["one by one", "together"])
def test_each_move_has_the_result_that_it_has_in_a_batch(server, ada, bob, together):
    items, codes = zip(*cases(server.api, ada, bob), strict=True)
    body = json.dumps({"moves": items})
    results = ok(server.api.post("/v1/moves", content=body, headers=bearer(ada.key)))["results"]
    assert tuple(it.get("problem", {}).get("code") for it in results) == codes

    requests = [
        {"op": "move", "id": number, **item}
        for number, (item, _) in enumerate(cases(server.api, ada, bob))
    ]
    with Socket(server.port, ada.key) as socket:
        groups = [requests] if together else [[it] for it in requests]
        replies = [reply for group in groups for reply in socket.ask_together(group)]
    for request, reply, result in zip(requests, replies, results, strict=True):
        if "match" in result:
            seq = result.pop("match")["entries"][0]["seq"]
            log = ok(server.api.get(f"/v1/matches/{request['match']}/events"))["entries"]
            assert log[seq]["command"] == request["move"]
            result |= {"seq": seq, "hash": log[seq]["hash"]}
        # The error for an unknown field lists the known ones, which here are two more.
        expected = json.dumps(result).replace("Known here: ", "Known here: op, id, ")
        assert reply == {"id": request["id"], **json.loads(expected)}


def test_a_seats_token_on_the_upgrade_moves_that_seat_alone(server):
    table, other = server.api.create(), server.api.create()
    with Socket(server.port, table.tokens[0]) as socket:
        socket.ok("move", match=table.id, move=DOWN, nonce="mine")
        assert socket.refusal("move", match=other.id, move=DOWN) == (401, "unauthorized")
        assert socket.refusal("follow_mine") == (401, "unauthorized")
    assert (table.log()[1]["seat"], table.log()[1]["nonce"]) == (0, "mine")


def test_requests_of_different_kinds_take_effect_in_their_order(socket, ada):
    table = ada.create(ada.seat, GUEST)
    move = {"op": "move", "match": table.id, "move": DOWN}
    requests = [move, {"op": "authenticate", "key": ada.key}, move, b"{", {**move, "move": PASS}]
    replies = socket.ask_together(requests)
    assert [(it["status"], it.get("seq")) for it in replies] == [
        (401, None),
        (200, None),
        (200, 1),
        (400, None),
        (200, 2),
    ]


def test_more_moves_at_once_than_a_batch_holds_are_all_answered(server, socket):
    table, count = server.api.create(), 3 * MAX_BATCH_MOVES
    move = {"op": "move", "match": table.id, "token": table.tokens[0], "move": DOWN, "seq": 0}
    replies = socket.ask_together([{**move, "id": number} for number in range(count)])
    [_, made] = table.log()
    assert replies == [
        {"id": number, "status": 200, "seq": 1, "hash": made["hash"]} for number in range(count)
    ]


def test_a_move_that_races_over_sockets_and_a_route_is_made_once(server):
    table = server.api.create()

    def over_a_socket():
        with Socket(server.port, table.tokens[0]) as socket:
            return socket.ok("move", match=table.id, move=DOWN, seq=0)["hash"]

    def over_the_route():
        return ok(table.move(0, DOWN, seq=0))["hash"]

    hashes = concurrently([over_a_socket, over_the_route] * 4)
    assert hashes == [it["hash"] for it in table.log()[1:]] * 8


def test_a_moves_reply_comes_before_its_push(server, socket):
    table = server.api.create()
    socket.ok("follow", match=table.id)
    socket.push()
    socket.send("move", match=table.id, token=table.tokens[0], move=DOWN)
    assert '"status":200' in socket.connection.recv(TIMEOUT_SECONDS)
    assert socket.push()["entries"] == table.log()[1:]
