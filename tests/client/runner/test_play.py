"""One match with a seat's token, on a real server."""

import logging

import httpx
import pytest

from doubloon.matches import match_view, replay
from doubloon_client import (
    Client,
    IllegalMoveError,
    InternalError,
    NotYourTurnError,
    VerificationError,
    play,
)
from tests.client.sockets import (
    SocketInterceptor,
    cut_after,
    cut_before,
    refuse,
    swap_nonce,
)
from tests.client.support import (
    GAME,
    Interceptor,
    dive,
    once_each,
    player_moves,
    problem,
    reply_with,
)
from tests.support.client import AI, DOWN, GUEST
from tests.support.logs import reseeded


@pytest.fixture
def guest(server):
    with Client(server.url) as client:
        yield client


def played(guest, bot=dive, transport=None, **terms):
    match = guest.create_match(GAME, [GUEST, AI], **terms)
    token = match["tokens"][0]
    return play(bot, match["id"], seat=0, token=token, url=guest.url, transport=transport)


def test_a_seeded_match_gets_no_nonce_and_so_repeats(guest):
    logs = [guest.log(played(guest, seed="same")["id"]) for _ in range(2)]
    assert {entry["nonce"] for entry in logs[0]} == {""}
    assert [it["events"] for it in logs[0][1:]] == [it["events"] for it in logs[1][1:]]


def test_a_move_is_made_once_with_its_one_nonce_whatever_is_lost(guest, sleeps):
    transport = SocketInterceptor("move", once_each(cut_before, cut_after))
    moves = player_moves(guest.log(played(guest, transport=transport)["id"]))
    sent = transport.requests
    assert sent[0] == sent[1] == sent[2]
    assert [it["nonce"] for it in moves] == [it["nonce"] for it in sent[2:]]
    assert len({it["nonce"] for it in moves}) == len(moves)


def test_a_server_that_is_busy_at_the_start_is_waited_for(guest, sleeps):
    busy = reply_with(problem(503, "unavailable", **{"Retry-After": "40"}))
    match = played(guest, transport=Interceptor("GET", "", once_each(busy)))
    assert (match["status"], sleeps) == ("finished", [40])


def test_a_fork_is_played_and_verified(guest):
    fork = guest.fork(played(guest)["id"], 6, [AI, GUEST])
    match = play(dive, fork["id"], seat=1, token=fork["tokens"][1], url=guest.url)
    assert match["status"] == "finished"


def test_a_rematch_that_kept_a_guests_seat_is_played_and_verified(guest):
    old = guest.create_match(GAME, [GUEST, GUEST])
    guest.resign(old["id"], token=old["tokens"][0])
    other, mine = (guest.rematch(old["id"], token=it) for it in old["tokens"])

    def bot(position):
        guest.resign(other["id"], token=other["token"])
        return dive(position)

    match = play(bot, mine["id"], seat=mine["seat"], token=mine["token"], url=guest.url)
    assert (match["status"], guest.log(match["id"])[0]["events"][0]["format"]) == ("finished", 2)


def test_a_server_that_logs_a_nonce_of_its_own_is_caught(guest):
    with pytest.raises(VerificationError, match="entry 1 has another move or nonce"):
        played(guest, transport=SocketInterceptor("move", once_each(swap_nonce)))


def test_an_illegal_move_is_raised(guest):
    with pytest.raises(IllegalMoveError, match=r'The bot chose \{"type": "take"\}'):
        played(guest, lambda match: {"type": "take"})


def test_the_wrong_seat_is_an_error_and_not_a_wait(guest):
    match = guest.create_match(GAME, [GUEST, GUEST, AI])
    with pytest.raises(ValueError, match=r"seats \[0, 1\]"):
        play(dive, match["id"], seat=2, token=match["tokens"][1], url=guest.url)
    with pytest.raises(NotYourTurnError):
        play(dive, match["id"], seat=0, token=match["tokens"][1], url=guest.url)


def test_a_move_that_the_bot_never_sent_is_named(guest):
    match = guest.create_match(GAME, [GUEST, AI])
    token = match["tokens"][0]

    def overtaken(position):
        if position["seq"] == 0:
            guest.move(match["id"], DOWN, seq=0, nonce="n", token=token)
        return dive(position)

    transport = SocketInterceptor("move", once_each(refuse(409, "stale_seq")))
    with pytest.raises(VerificationError, match=r"did not send what your seat did in entry 1\."):
        play(overtaken, match["id"], seat=0, token=token, url=guest.url, transport=transport)


def test_a_seat_that_was_played_before_is_not_called_verified(guest, caplog):
    caplog.set_level(logging.INFO, "doubloon_client")
    match = guest.create_match(GAME, [GUEST, AI])
    guest.move(match["id"], DOWN, seq=0, token=match["tokens"][0])
    play(dive, match["id"], seat=0, token=match["tokens"][0], url=guest.url)
    assert "does not cover the whole match, so it cannot tell who sent entry 1 " in caplog.text
    assert "Log verified" not in caplog.text


def test_the_bot_may_resign_with_a_client_of_its_own(guest, caplog):
    caplog.set_level(logging.INFO, "doubloon_client")
    match = guest.create_match(GAME, [GUEST, AI])
    token = match["tokens"][0]

    def resigning(position):
        guest.resign(match["id"], token=token)
        return dive(position)

    play(resigning, match["id"], seat=0, token=token, url=guest.url)
    assert "rank 2 of 2 with a score of 0. Log verified" in caplog.text


def test_a_replaced_secret_is_reported_with_its_entries(caplog):
    log = reseeded()

    def serve(request):
        ending = request.url.path.endswith("/log")
        return httpx.Response(200, json=log if ending else match_view(replay(log)))

    play(
        dive, "a" * 24, seat=0, token="t", url="http://a.test", transport=httpx.MockTransport(serve)
    )
    assert "the server replaced the secret at entries 10 and 20" in caplog.text


def test_a_damaged_match_is_not_retried_for_ever(guest, sleeps):
    damaged = SocketInterceptor("move", refuse(500, "internal_error"))
    with pytest.raises(InternalError):
        played(guest, transport=damaged)
    assert 9 < sum(sleeps) < 16
