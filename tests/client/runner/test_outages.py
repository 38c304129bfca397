"""`run` on a real server, with requests and replies that are lost or changed."""

import httpx
import pytest

from doubloon_client import ApiError, UnreachableError, VerificationError, run
from tests.client.support import (
    GAME,
    ForgingTransport,
    Interceptor,
    body,
    dive,
    lose_reply,
    lose_request,
    once_each,
    player_moves,
    problem,
    problem_json,
    reply_with,
    swap_nonce,
)


@pytest.fixture
def play_through(player, name):
    def play(transport, bot=dive):
        [match] = run(bot, GAME, name=name, url=player.url, fill_after=0, transport=transport)
        return match

    return play


def refuse_item(status, code):
    result = {"status": status, "problem": problem_json(status, code)}
    return reply_with(httpx.Response(200, json={"results": [result]}))


def test_a_move_is_chosen_once_and_made_once_with_one_nonce(play_through, player, sleeps):
    failures = [
        lose_request,
        reply_with(problem(429, "rate_limited", **{"Retry-After": "40"})),
        refuse_item(503, "unavailable"),
        refuse_item(409, "stale_seq"),
        lose_reply,
    ]
    transport, asked = Interceptor("POST", "/moves", once_each(*failures)), []
    match = play_through(transport, lambda match: asked.append(match["seq"]) or dive(match))
    sent = [body(request)["moves"] for request in transport.requests]
    assert sent[:5] == [sent[0]] * 5
    logged = [(it["seq"] - 1, it["nonce"]) for it in player_moves(player.log(match["id"]))]
    assert logged == [(it["seq"], it["nonce"]) for [it] in sent[4:]]
    assert asked == [seq for seq, _ in logged]
    assert (len(sleeps), sleeps[1]) == (4, 40)


def test_a_long_outage_is_waited_out_and_reported_once(play_through, sleeps, caplog):
    transport = Interceptor("GET", "/turns", once_each(*[lose_request] * 200))
    assert play_through(transport)["status"] == "finished"
    assert sum(sleeps) > 400
    assert caplog.text.count("Trying again") == 1


def test_a_ticket_whose_reply_is_lost_gives_one_match(play_through, player):
    match = play_through(Interceptor("POST", "/queue", once_each(lose_reply)))
    assert ([it["id"] for it in player.own_matches()], player.tickets()) == ([match["id"]], [])


def test_a_full_queue_delays_no_move(player, name):
    full = reply_with(problem(429, "rate_limited", **{"Retry-After": "3600"}))
    transport = Interceptor(
        "POST", "/queue", once_each(lambda request, forward: forward(request), full)
    )

    def stop(match):
        raise EOFError

    settings = {"matches": None, "concurrency": 2, "fill_after": 0, "on_finish": stop}
    with pytest.raises(EOFError):
        run(dive, GAME, name=name, url=player.url, transport=transport, **settings)
    tickets = [body(request)["ticket"] for request in transport.requests]
    assert tickets.count(tickets[1]) == 1


def test_a_log_that_does_not_come_at_first_is_fetched_again(play_through):
    transport = Interceptor("GET", "/log", once_each(reply_with(problem(503, "unavailable"))))
    play_through(transport)
    assert len(transport.requests) == 2


def test_an_unknown_error_code_ends_the_run(play_through):
    with pytest.raises(ApiError, match="402 pay_up"):
        play_through(Interceptor("POST", "/moves", refuse_item(402, "pay_up")))


def test_a_log_that_was_rewritten_after_the_match_ends_the_run(play_through, player):
    with pytest.raises(VerificationError, match="which the server showed earlier"):
        play_through(ForgingTransport(player))


@pytest.mark.parametrize("reply_arrives", [True, False])
def test_a_nonce_that_the_server_has_changed_ends_the_run(play_through, sleeps, reply_arrives):
    def swap(request, forward):
        reply = swap_nonce(request, forward)
        return reply if reply_arrives else problem(503, "unavailable")

    reason = "another move or nonce" if reply_arrives else "did not send what your seat did"
    with pytest.raises(VerificationError, match=reason):
        play_through(Interceptor("POST", "/moves", once_each(swap)))


def test_a_server_that_is_busy_at_the_start_is_waited_for(play_through, sleeps):
    busy = reply_with(problem(429, "rate_limited", **{"Retry-After": "40"}))
    match = play_through(Interceptor("GET", "/games", once_each(busy, lose_request)))
    assert (match["status"], len(sleeps), sleeps[0]) == ("finished", 2, 40)


def test_no_server_at_the_start_is_an_error_and_not_a_wait(name, keys, sleeps):
    def refuse(request):
        raise httpx.ConnectError("refused")

    with pytest.raises(UnreachableError, match="make run"):
        run(dive, GAME, name=name, url="http://a.test", transport=httpx.MockTransport(refuse))
    assert (sleeps, keys.exists()) == ([], False)


@pytest.mark.parametrize("refusal", [(503, "unavailable"), (429, "rate_limited")])
@pytest.mark.parametrize("concurrency", [1, 2])
def test_a_queue_that_closes_for_long_delays_neither_a_match_nor_the_return(
    player, name, refusal, concurrency
):
    """Even the ticket that was seated is refused when it is sent again."""

    def close_after_the_first(request, forward):
        if len(transport.requests) > 1:
            return problem(*refusal, **{"Retry-After": "3600"})
        return forward(request)

    def stop(match):
        raise EOFError

    transport = Interceptor("POST", "/queue", close_after_the_first)
    settings = {"matches": 2, "concurrency": concurrency, "fill_after": 0, "on_finish": stop}
    with pytest.raises(EOFError):
        run(dive, GAME, name=name, url=player.url, transport=transport, **settings)
    assert [it["status"] for it in player.own_matches()] == ["finished"]
