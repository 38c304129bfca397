"""What `run` and `play` keep of a server that signs one thing and then shows another."""

import json
from pathlib import Path

import httpx
import pytest

from doubloon.matches.receipts import Signer
from doubloon_client import VerificationError, play, run
from doubloon_client.runner.receipts import Receipt, claims_of
from tests.client.sockets import ForgingTransport, SocketInterceptor, refuse
from tests.client.support import (
    GAME,
    Interceptor,
    audit_named_in,
    command_in,
    crash,
    dive,
    once_each,
    player_moves,
    problem,
)
from tests.support.client import AI, GUEST
from tests.support.players import seat_of

LIAR = Signer(b"l" * 32)


class LyingTransport(ForgingTransport):
    """Signs the true moves and the rewritten end with a key of its own, and then withdraws it."""

    def __init__(self, client):
        super().__init__(client)
        self._keys = [LIAR.public_key]

    def answer(self, request, forward):
        reply = forward(request)
        if request["op"] == "move" and "receipt" in reply:
            reply["receipt"] = LIAR.sign(request["match"], reply["seq"], reply["hash"], 0)
        elif request["op"] == "receipt":
            reply["receipt"] = self._sign_end(request["match"])
        return reply

    def handle_request(self, request):
        match request.url.path.split("/")[2:]:
            case ["jwks.json"]:
                return httpx.Response(200, json={"keys": self._keys})
            case ["matches", match_id, "receipt"]:
                return httpx.Response(200, json={"receipt": self._sign_end(match_id)})
        return super().handle_request(request)

    def _sign_end(self, match_id):
        self._keys, end = [], self._log(match_id)[-1]
        return LIAR.sign(match_id, end["seq"], end["hash"], 0)


class WithholdingTransport(SocketInterceptor):
    """Refuses the end's receipt on the socket, and gives `replies` to the first requests for it."""

    def __init__(self, *replies):
        super().__init__("receipt", refuse(503, "unavailable"))
        self._replies = list(replies)

    def handle_request(self, request):
        if self._replies and request.url.path.endswith("/receipt"):
            return self._replies.pop(0)
        return super().handle_request(request)


@pytest.fixture(params=["run", "play"])
def finish_match(request, player, name):
    def finish(transport=None):
        if request.param == "run":
            player.create_match(GAME, [seat_of(name), AI])
            return run(dive, GAME, name=name, url=player.url, queue=False, transport=transport)[0]
        made = player.create_match(GAME, [GUEST, AI])
        token = made["tokens"][0]
        return play(dive, made["id"], seat=0, token=token, url=player.url, transport=transport)

    return finish


def failure(attempt, message="which the server showed earlier"):
    with pytest.raises(VerificationError, match=message) as caught:
        attempt()
    return caught.value


def saved(error):
    """The log, and what each receipt says."""
    _, _, log, _, receipts, *_ = command_in(error)
    entries = [json.loads(it) for it in Path(log).read_text().splitlines()]
    return entries, [claims_of(Receipt(0, it)) for it in Path(receipts).read_text().split()]


def test_a_sound_match_comes_with_its_ends_receipt_and_leaves_no_files(finish_match, keys):
    match = finish_match()
    assert claims_of(Receipt(0, match["receipt"])) == (match["id"], match["seq"], match["hash"])
    assert not keys.with_name("evidence").exists()


def test_a_rewritten_log_is_saved_with_the_receipts_and_the_withdrawn_key(finish_match, player):
    error = failure(lambda: finish_match(LyingTransport(player)))
    shown, (*moves, end) = saved(error)
    true = player.log(end.match)
    assert [it.hash for it in moves] == [it["hash"] for it in player_moves(true)]
    assert end.hash == shown[-1]["hash"] != true[-1]["hash"]
    assert json.loads(Path(command_in(error)[-1]).read_text()) == {"keys": [LIAR.public_key]}


@pytest.mark.parametrize(
    ("transport", "finding"),
    [(LyingTransport, "The server signed two histories"), (ForgingTransport, "another history")],
)
def test_the_command_in_the_error_proves_it(finish_match, player, transport, finding):
    done = audit_named_in(failure(lambda: finish_match(transport(player))))
    assert (done.returncode, finding in done.stdout) == (1, True), done.stdout + done.stderr


def test_the_receipts_of_an_earlier_run_are_saved_too(player, name, short_match):
    def start(bot, transport=None):
        run(bot, GAME, name=name, url=player.url, queue=False, transport=transport)

    match = player.create_match(GAME, [seat_of(name), GUEST])
    with pytest.raises(EOFError):
        start(lambda it: crash() if it["seq"] else dive(it))
    player.resign(match["id"], token=match["tokens"][1])
    error = failure(lambda: start(short_match()[1], ForgingTransport(player, only=match["id"])))
    assert [it.hash for it in saved(error)[1]] == [it["hash"] for it in player.log(match["id"])[1:]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seq": 0}, "receipt for entry 1 of match .* names entry 0"),
        ({"match_id": "b" * 24}, f"receipt for entry 1 .* names entry 1 of match {'b' * 24}"),
        ({"entry_hash": "0" * 64}, "lacks the hash 0000.*, which the server signed for entry 1"),
        ("a.b.c", "receipt for entry 1 .* is garbled"),
        (7, "receipt for entry 1 .* is garbled"),
    ],
)
def test_a_receipt_that_is_not_for_the_acknowledged_entry_fails(finish_match, change, message):
    def misname(request, forward):
        reply = forward(request)
        true = {"match_id": request["match"], "seq": 1, "entry_hash": reply["hash"], "at": 0}
        receipt = LIAR.sign(**true | change) if isinstance(change, dict) else change
        return reply | {"receipt": receipt}

    error = failure(lambda: finish_match(SocketInterceptor("move", once_each(misname))), message)
    assert None not in saved(error)[1]


@pytest.mark.parametrize(
    "reply",
    [problem(403, "forbidden"), problem(500, "internal_error"), httpx.Response(200, json={})],
)
def test_a_match_whose_end_gets_no_receipt_is_verified_with_a_warning(finish_match, caplog, reply):
    match = finish_match(WithholdingTransport(reply))
    assert "receipt" not in match
    assert f"no receipt for the end of match {match['id']}" in caplog.text


def test_a_busy_server_is_asked_again_for_the_receipt(finish_match, sleeps):
    assert finish_match(WithholdingTransport(problem(503, "unavailable")))["receipt"]


def test_run_needs_no_request_for_the_ends_receipt(server, name):
    transport = Interceptor("GET", "/receipt", crash)
    assert run(dive, GAME, name=name, url=server.url, fill_after=0, transport=transport)[0][
        "receipt"
    ]


def test_without_the_keys_the_command_names_their_url(finish_match, player):
    class Keyless(ForgingTransport):
        def handle_request(self, request):
            hidden = request.url.path.endswith("jwks.json")
            return problem(404, "not_found") if hidden else super().handle_request(request)

    error = failure(lambda: finish_match(Keyless(player)))
    assert command_in(error)[-1] == f"{player.url}/.well-known/jwks.json"


def test_receipts_that_cannot_be_saved_are_in_the_error(finish_match, player, keys):
    keys.with_name("evidence").touch()
    error = failure(lambda: finish_match(ForgingTransport(player)))
    cause, move, end = error.__notes__[-1].splitlines()
    move, end = (claims_of(Receipt(0, it.split()[-1])) for it in (move, end))
    log = player.log(end.match)
    assert "cannot be saved" in cause
    assert (move.hash, end.hash) == (player_moves(log)[-1]["hash"], log[-1]["hash"])
