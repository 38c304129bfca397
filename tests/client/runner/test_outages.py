"""`run` on a real server, with requests and replies that are lost or changed."""

import logging
import time

import httpx
import pytest

from doubloon_client import ApiError, UnreachableError, VerificationError, run
from tests.client.sockets import (
    ForgingTransport,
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
    invite,
    lose_request,
    once_each,
    player_moves,
    problem,
    problem_json,
    reply_with,
)
from tests.support.client import AI, GUEST
from tests.support.players import seat_of


@pytest.fixture
def play_through(player, name):
    def play(transport, bot=dive):
        [match] = run(bot, GAME, name=name, url=player.url, fill_after=0, transport=transport)
        return match

    return play


def test_a_move_is_chosen_once_and_made_once_with_one_nonce(play_through, player, caplog):
    failures = [
        cut_before,
        refuse(429, "rate_limited", retry_after=0),
        refuse(503, "unavailable", retry_after=0),
        refuse(500, "internal_error"),
        refuse(409, "stale_seq"),
        cut_after,
    ]
    caplog.set_level(logging.INFO, "doubloon_client")
    transport, asked = SocketInterceptor("move", once_each(*failures)), []
    match = play_through(transport, lambda match: asked.append(match["seq"]) or dive(match))
    sent = transport.requests
    assert (sent[:6], transport.upgrades) == ([sent[0]] * 6, 3)
    logged = [(it["seq"] - 1, it["nonce"]) for it in player_moves(player.log(match["id"]))]
    assert logged == [(it["seq"], it["nonce"]) for it in sent[5:]]
    assert asked == [seq for seq, _ in logged]
    assert "Log verified" in caplog.text


def test_no_move_is_sent_before_a_rate_limits_retry_after(player, name):
    times = []

    def limit_the_first(request, forward):
        times.append(time.monotonic())
        if len(times) == 1:
            return refuse(429, "rate_limited", retry_after=0.5)(request, forward)
        return forward(request)

    def bot(match):
        if not times:
            invite(player, seat_of(name), AI)
        return dive(match)

    invite(player, seat_of(name), AI)
    transport = SocketInterceptor("move", limit_the_first)
    run(bot, GAME, name=name, url=player.url, queue=False, matches=2, transport=transport)
    assert times[1] - times[0] >= 0.5


def test_a_match_whose_moves_are_refused_for_long_holds_up_no_other(player, name):
    down, up = (invite(player, seat_of(name), AI) for _ in range(2))

    def answer(request, forward):
        if request["match"] == down:
            return refuse(503, "unavailable", retry_after=3600)(request, forward)
        return forward(request)

    transport = SocketInterceptor("move", answer)
    [match] = run(dive, GAME, name=name, url=player.url, queue=False, transport=transport)
    assert (match["id"], [it["match"] for it in transport.requests].count(down)) == (up, 1)


def test_a_long_outage_is_waited_out_and_reported_once(play_through, sleeps, caplog):
    transport = SocketInterceptor("follow_mine", once_each(*[cut_before] * 200))
    assert play_through(transport)["status"] == "finished"
    assert sum(sleeps) > 400
    assert caplog.text.count("Trying again") == 1


def test_following_is_tried_again_after_a_refusal(play_through):
    busy = refuse(503, "unavailable", retry_after=0)
    assert play_through(SocketInterceptor("follow_mine", once_each(busy, busy)))["result"]


def test_following_begins_again_when_the_server_ends_it(play_through):
    problem = problem_json(429, "rate_limited") | {"retry_after": 0}
    ends = [{"push": "problem", "following": None, "problem": problem}]
    assert play_through(SocketInterceptor(on_push=lambda it: [ends.pop() if ends else it]))[
        "result"
    ]


def test_a_match_that_ends_while_the_socket_is_down_is_verified_and_counted(player, name):
    created = player.create_match(GAME, [seat_of(name), GUEST])

    def end_and_cut(request, forward):
        player.resign(created["id"], token=created["tokens"][1])
        cut_before(request, forward)

    transport = SocketInterceptor("move", end_and_cut)
    [match] = run(dive, GAME, name=name, url=player.url, queue=False, transport=transport)
    assert match["result"]["resigned"] == [1]


def test_a_push_that_comes_late_is_no_rollback_and_is_not_played(play_through, player):
    pushes, asked = [], []

    def repeat_the_first(push):
        pushes.append(push)
        return [push, pushes[0]]

    transport = SocketInterceptor(on_push=repeat_the_first)
    match = play_through(transport, lambda match: asked.append(match["seq"]) or dive(match))
    assert asked == [it["seq"] - 1 for it in player_moves(player.log(match["id"]))]


def test_a_ticket_whose_reply_is_lost_gives_one_match(play_through, player):
    match = play_through(SocketInterceptor("enqueue", once_each(cut_after)))
    assert ([it["id"] for it in player.own_matches()], player.tickets()) == ([match["id"]], [])


def test_a_full_queue_delays_no_move(player, name):
    full = refuse(429, "rate_limited", retry_after=3600)
    transport = SocketInterceptor(
        "enqueue", once_each(lambda request, forward: forward(request), full)
    )

    def stop(match):
        raise EOFError

    settings = {"matches": None, "concurrency": 2, "fill_after": 0, "on_finish": stop}
    with pytest.raises(EOFError):
        run(dive, GAME, name=name, url=player.url, transport=transport, **settings)
    tickets = [request["ticket"] for request in transport.requests]
    assert tickets.count(tickets[1]) == 1


def test_a_log_may_come_in_several_pushes(play_through, caplog):
    def one_by_one(push):
        if "entries" not in push:
            return [push]
        *first, last = [push | {"entries": [entry]} for entry in push["entries"]]
        return [*(it | {"more": True} for it in first), last]

    caplog.set_level(logging.INFO, "doubloon_client")
    play_through(SocketInterceptor(on_push=one_by_one))
    assert "Log verified" in caplog.text


@pytest.mark.parametrize("failure", [refuse(503, "unavailable", retry_after=0), cut_after])
def test_a_log_that_does_not_come_at_first_is_fetched_again(play_through, failure):
    transport = SocketInterceptor("follow", once_each(failure))
    play_through(transport)
    assert len(transport.requests) == 2


def test_an_unknown_error_code_ends_the_run(play_through):
    with pytest.raises(ApiError, match="402 pay_up"):
        play_through(SocketInterceptor("move", refuse(402, "pay_up")))


def test_a_log_that_was_rewritten_after_the_match_ends_the_run(play_through, player):
    with pytest.raises(VerificationError, match="which the server showed earlier"):
        play_through(ForgingTransport(player))


@pytest.mark.parametrize("reply_arrives", [True, False])
def test_a_nonce_that_the_server_has_changed_ends_the_run(play_through, sleeps, reply_arrives):
    def swap(request, forward):
        reply = swap_nonce(request, forward)
        return reply if reply_arrives else cut_before(request, forward)

    reason = "another move or nonce" if reply_arrives else "did not send what your seat did"
    with pytest.raises(VerificationError, match=reason):
        play_through(SocketInterceptor("move", once_each(swap)))


def test_a_server_that_is_busy_at_the_start_is_waited_for(play_through, sleeps):
    busy = reply_with(problem(429, "rate_limited", **{"Retry-After": "40"}))
    match = play_through(Interceptor("GET", "/games", once_each(busy, lose_request)))
    assert (match["status"], len(sleeps), sleeps[0]) == ("finished", 2, 40)


def test_no_server_at_the_start_is_an_error_and_not_a_wait(name, keys, sleeps):
    def no_server(request):
        raise httpx.ConnectError("refused")

    with pytest.raises(UnreachableError, match="make run"):
        run(dive, GAME, name=name, url="http://a.test", transport=httpx.MockTransport(no_server))
    assert (sleeps, keys.exists()) == ([], False)


@pytest.mark.parametrize("refusal", [(503, "unavailable"), (429, "rate_limited")])
@pytest.mark.parametrize("concurrency", [1, 2])
def test_a_queue_that_closes_for_long_delays_neither_a_match_nor_the_return(
    player, name, refusal, concurrency
):
    """Even the ticket that was seated is refused when it is sent again."""

    def close_after_the_first(request, forward):
        if len(transport.requests) > 1:
            return refuse(*refusal, retry_after=3600)(request, forward)
        return forward(request)

    def stop(match):
        raise EOFError

    transport = SocketInterceptor("enqueue", close_after_the_first)
    settings = {"matches": 2, "concurrency": concurrency, "fill_after": 0, "on_finish": stop}
    with pytest.raises(EOFError):
        run(dive, GAME, name=name, url=player.url, transport=transport, **settings)
    assert [it["status"] for it in player.own_matches()] == ["finished"]
