"""A socket's messages count against the rates that requests do."""

from contextlib import ExitStack
from itertools import count

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.client import DOWN, bearer, refusal
from tests.support.processes import Server
from tests.support.sockets import Socket

RATES = {
    "requests_per_address": 20,
    "requests_per_key": 12,
    "moves_per_address": 8,
    "moves_per_key": 5,
    "entries_per_address": 10,
}
UNFOLLOW = {"op": "unfollow", "match": "x"}
NUMBERS = count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    rates = ",".join(f"{name}={amount}/24h" for name, amount in RATES.items())
    options = ["--ai-workers", 0, "--rate-limits", rates, "--trusted-proxies", "127.0.0.1"]
    with Server(tmp_path_factory.mktemp("rates"), *options) as running:
        yield running
    assert "Traceback" not in running.output


def new_address():
    return {"X-Forwarded-For": f"192.0.2.{next(NUMBERS)}"}


@pytest.fixture
def address(server):
    """The header of a new address for the test's sockets. Its requests come from another."""
    server.api.headers.update(new_address())
    return new_address()


@pytest.fixture
def connect(server, address):
    with ExitStack() as opened:
        yield lambda credential=None: opened.enter_context(
            Socket(
                server.port, additional_headers=address | (bearer(credential) if credential else {})
            )
        )


def outcomes(socket, requests, together=True):
    """Each reply's status, or the limit that refused it."""
    groups = [requests] if together else [[it] for it in requests]
    replies = [reply for group in groups for reply in socket.ask_together(group)]
    return [it.get("problem", {}).get("limit", it["status"]) for it in replies]


def retried_move(table, **fields):
    return {"op": "move", "match": table.id, "move": DOWN, "seq": 0, **fields}


def test_the_upgrade_and_each_message_cost_a_request_even_a_bad_one(server, address, connect):
    socket = connect()
    guess = {"op": "authenticate", "key": "a guess"}
    assert outcomes(socket, [*[UNFOLLOW] * 17, b"{", guess, guess]) == [
        *[200] * 17,
        *(400, 401, "requests_per_address"),
    ]
    assert socket.ask(**UNFOLLOW)["problem"]["retry_after"] > 3600
    assert refusal(server.api.get("/v1/games", headers=address)) == (429, "rate_limited")
    with pytest.raises(InvalidStatus, match="429"):
        connect()


def test_the_key_of_authenticate_pays_for_later_messages(address, connect, ada):
    socket = connect()
    socket.ok("authenticate", key=ada.key)
    assert outcomes(socket, [UNFOLLOW] * 13) == [*[200] * 12, "requests_per_key"]
    assert refusal(ada.call("GET", "/v1/me")) == (429, "rate_limited")


def test_a_message_over_its_keys_rate_costs_its_address_nothing(connect):
    assert outcomes(connect("a key"), [UNFOLLOW] * 30) == [200] * 11 + ["requests_per_key"] * 19
    assert outcomes(connect(), [UNFOLLOW] * 8) == [*[200] * 7, "requests_per_address"]


@pytest.mark.parametrize("together", [False, True], ids=["one by one", "together"])
def test_each_move_costs_a_move_and_a_refused_one_nothing(server, connect, together):
    table, untouched = server.api.create(), server.api.create()
    move, refused = retried_move(table), retried_move(untouched, token=untouched.tokens[0])
    socket = connect(table.tokens[0])
    assert outcomes(socket, [*[move] * 5, refused], together) == [*[200] * 5, "moves_per_key"]
    move["token"] = table.tokens[0]
    assert outcomes(connect(), [*[move] * 3, refused], together) == [
        *[200] * 3,
        "moves_per_address",
    ]
    assert untouched.get()["seq"] == 0


def test_moves_that_arrive_together_cost_one_request(server, connect):
    table = server.api.create()
    requests = [*[retried_move(table, token=table.tokens[0])] * 8, *[UNFOLLOW] * 19]
    assert outcomes(connect(), requests) == [*[200] * 26, "requests_per_address"]


def test_a_refused_move_refunds_no_other_message(server, connect):
    table, socket = server.api.create(), connect()
    move = retried_move(table, token=table.tokens[0])
    assert outcomes(socket, [move] * 8) == [200] * 8
    assert outcomes(socket, [*[UNFOLLOW] * 17, move]) == [*[200] * 17, "moves_per_address"]
    assert outcomes(socket, [UNFOLLOW] * 2) == [200, "requests_per_address"]


def test_a_catch_up_costs_its_entries_and_a_refused_one_nothing(server, connect):
    follow, socket = {"op": "follow", "match": server.api.short_match().id, "after": -1}, connect()
    assert outcomes(socket, [follow] * 30) == [200] * 2 + ["entries_per_address"] * 28
    assert len(socket.push()["entries"]) == 6
    assert outcomes(socket, [UNFOLLOW] * 18) == [*[200] * 17, "requests_per_address"]
