"""`run` on a real server, through a network that loses and changes things."""

import httpx
import pytest

from doubloon_client import ApiError, UnreachableError, VerificationError, run
from tests.client.support import (
    GAME,
    Forger,
    Network,
    answer,
    at_first,
    body,
    dive,
    lose_the_reply,
    lose_the_request,
    own_moves,
    problem,
    problem_json,
    swap_the_nonce,
)


@pytest.fixture
def play_through(player, name):
    def play(network, bot=dive):
        [match] = run(bot, GAME, name=name, url=player.url, fill_after=0, transport=network)
        return match

    return play


def refuse_the_item(status, code):
    result = {"status": status, "problem": problem_json(status, code)}
    return answer(httpx.Response(200, json={"results": [result]}))


def test_a_move_is_chosen_once_and_made_once_with_one_nonce(play_through, player, pauses):
    failures = [
        lose_the_request,
        answer(problem(429, "rate_limited", **{"Retry-After": "40"})),
        refuse_the_item(503, "unavailable"),
        refuse_the_item(409, "stale_seq"),
        lose_the_reply,
    ]
    network, asked = Network("POST", "/moves", at_first(*failures)), []
    match = play_through(network, lambda match: asked.append(match["seq"]) or dive(match))
    sent = [body(request)["moves"] for request in network.requests]
    assert sent[:5] == [sent[0]] * 5
    logged = [(it["seq"] - 1, it["nonce"]) for it in own_moves(player.log(match["id"]))]
    assert logged == [(it["seq"], it["nonce"]) for [it] in sent[4:]]
    assert asked == [seq for seq, _ in logged]
    assert (len(pauses), pauses[1]) == (4, 40)


def test_a_long_outage_is_waited_out_and_told_once(play_through, pauses, caplog):
    network = Network("GET", "/turns", at_first(*[lose_the_request] * 200))
    assert play_through(network)["status"] == "finished"
    assert sum(pauses) > 400
    assert caplog.text.count("Trying again") == 1


def test_a_ticket_whose_reply_is_lost_gives_one_match(play_through, player):
    match = play_through(Network("POST", "/queue", at_first(lose_the_reply)))
    assert ([it["id"] for it in player.own_matches()], player.tickets()) == ([match["id"]], [])


def test_a_full_queue_holds_up_no_move(player, name):
    full = answer(problem(429, "rate_limited", **{"Retry-After": "3600"}))
    network = Network("POST", "/queue", at_first(lambda request, forward: forward(request), full))

    def stop(match):
        raise EOFError

    settings = {"matches": None, "concurrency": 2, "fill_after": 0, "on_finish": stop}
    with pytest.raises(EOFError):
        run(dive, GAME, name=name, url=player.url, transport=network, **settings)
    tickets = [body(request)["ticket"] for request in network.requests]
    assert tickets.count(tickets[1]) == 1


def test_a_log_that_does_not_come_at_first_is_fetched_again(play_through):
    network = Network("GET", "/log", at_first(answer(problem(503, "unavailable"))))
    play_through(network)
    assert len(network.requests) == 2


def test_a_refusal_of_the_future_ends_the_run(play_through):
    with pytest.raises(ApiError, match="402 pay_up"):
        play_through(Network("POST", "/moves", refuse_the_item(402, "pay_up")))


def test_a_log_that_was_remade_after_the_match_ends_the_run(play_through, player):
    with pytest.raises(VerificationError, match="which the server showed earlier"):
        play_through(Forger(player))


@pytest.mark.parametrize("reply_arrives", [True, False])
def test_a_nonce_that_the_server_has_changed_ends_the_run(play_through, pauses, reply_arrives):
    def swap(request, forward):
        reply = swap_the_nonce(request, forward)
        return reply if reply_arrives else problem(503, "unavailable")

    reason = "another move or nonce" if reply_arrives else "did not send what your seat did"
    with pytest.raises(VerificationError, match=reason):
        play_through(Network("POST", "/moves", at_first(swap)))


def test_a_server_that_is_busy_at_the_start_is_waited_for(play_through, pauses):
    busy = answer(problem(429, "rate_limited", **{"Retry-After": "40"}))
    match = play_through(Network("GET", "/games", at_first(busy, lose_the_request)))
    assert (match["status"], len(pauses), pauses[0]) == ("finished", 2, 40)


def test_no_server_at_the_start_is_an_error_and_not_a_wait(name, keys, pauses):
    def refuse(request):
        raise httpx.ConnectError("refused")

    with pytest.raises(UnreachableError, match="make run"):
        run(dive, GAME, name=name, url="http://a.test", transport=httpx.MockTransport(refuse))
    assert (pauses, keys.exists()) == ([], False)


@pytest.mark.parametrize("refusal", [(503, "unavailable"), (429, "rate_limited")])
@pytest.mark.parametrize("concurrency", [1, 2])
def test_a_queue_that_closes_for_long_holds_up_no_match_and_not_the_end(
    player, name, refusal, concurrency
):
    """Even the ticket that was seated is refused when it is sent again."""

    def close_after_the_first(request, forward):
        if len(network.requests) > 1:
            return problem(*refusal, **{"Retry-After": "3600"})
        return forward(request)

    def stop(match):
        raise EOFError

    network = Network("POST", "/queue", close_after_the_first)
    settings = {"matches": 2, "concurrency": concurrency, "fill_after": 0, "on_finish": stop}
    with pytest.raises(EOFError):
        run(dive, GAME, name=name, url=player.url, transport=network, **settings)
    assert [it["status"] for it in player.own_matches()] == ["finished"]
