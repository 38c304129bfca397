"""`run` on a real server: the queue, invitations, and bots that misbehave."""

import logging
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from doubloon_client import (
    Client,
    IllegalMoveError,
    InvalidRequestError,
    TooLargeError,
    UnauthorizedError,
    UnreachableError,
    VerificationError,
    run,
)
from tests.client.sockets import SocketInterceptor
from tests.client.support import GAME, Interceptor, dive, invite, player_moves, start_example_bot
from tests.support.client import AI, GUEST, OPEN
from tests.support.players import seat_of
from tests.support.waiting import TIMEOUT_SECONDS, eventually


def test_run_plays_as_many_matches_as_asked_and_so_many_at_once(player, name, caplog):
    caplog.set_level(logging.INFO, "doubloon_client")
    concurrently, reported = set(), []

    def bot(match):
        concurrently.add(len(player.turns(limit=1)["live"]))
        return dive(match)

    settings = {"matches": 3, "concurrency": 2, "fill_after": 0, "fill_level": "random"}
    finished = run(bot, GAME, name=name, url=player.url, on_finish=reported.append, **settings)
    assert reported == finished
    assert sorted(it["id"] for it in finished) == sorted(it["id"] for it in player.own_matches())
    assert [(it["status"], it["rated"]) for it in finished] == [("finished", True)] * 3
    assert max(concurrently) == 2
    assert player.tickets() == []
    assert caplog.text.count("against ai:random") == caplog.text.count("Log verified") == 3
    nonces = [move["nonce"] for it in finished for move in player_moves(player.log(it["id"]))]
    assert len(set(nonces)) == len(nonces)


def test_run_takes_the_invitations_that_it_accepts_and_declines_the_rest(player, name, rival):
    unwanted = invite(rival, seat_of(name), AI, AI)
    other_game = invite(rival, seat_of(name), AI, game="vigo")
    wanted = invite(rival, seat_of(name), AI, listed=False)
    settings = {"queue": False, "accept": lambda match: len(match["seats"]) == 2}
    [match] = run(dive, GAME, name=name, url=player.url, **settings)
    assert match["id"] == wanted
    assert player.match(unwanted)["status"] == "aborted"
    assert [it["id"] for it in player.invitations()] == [other_game]


def test_the_bot_always_gets_the_fields_of_a_plain_match(player, name, rival):
    fields, seen = set(player.match(invite(rival, seat_of(name), AI))), []

    def bot(match):
        seen.append(set(match))
        return dive(match)

    # Without the push of the first turn, the bot gets the reply to its join.
    transport = SocketInterceptor(on_push=lambda it: [it] * (it["match"]["seq"] != 1))
    run(bot, GAME, name=name, url=player.url, queue=False, transport=transport)
    assert {frozenset(it) for it in seen} == {frozenset(fields)}


def test_matches_that_may_wait_for_days_do_not_block_a_rated_match(player, name, rival):
    unstarted = invite(rival, seat_of(name), OPEN, turn_seconds=60)
    unclocked = invite(rival, GUEST, seat_of(name))
    foreign = invite(player, seat_of(name), AI, game="vigo")
    [match] = run(dive, GAME, name=name, url=player.url, fill_after=0)
    assert match["rated"]
    assert sorted(player.turns()["live"]) == sorted([unstarted, unclocked, foreign])
    assert player_moves(player.log(foreign)) == []


def test_run_stays_for_a_match_whose_clock_is_running(player, name):
    short = player.create_match(GAME, [seat_of(name), GUEST])
    clocked = invite(player, seat_of(name), AI, turn_seconds=600)

    def bot(match):
        if player.match(short["id"])["status"] == "playing":
            player.resign(short["id"], token=short["tokens"][1])
        return dive(match)

    finished = run(bot, GAME, name=name, url=player.url, queue=False)
    assert [it["id"] for it in finished] == [short["id"], clocked]


def test_run_resumes_and_counts_the_match_of_a_killed_run(player, name):
    left = eventually(lambda: player.enqueue(GAME, 2, ticket="t", fill_after=0)["match"])
    player.enqueue(GAME, 6)
    [match] = run(dive, GAME, name=name, url=player.url, fill_after=0)
    assert [match["id"]] == [left] == [it["id"] for it in player.own_matches()]
    assert player.tickets() == []


@pytest.mark.parametrize("pushed", [(), ("finished",)])
def test_a_match_that_ends_before_the_bots_first_turn_is_counted(player, name, rival, pushed):
    def resign_at_once(request, forward):
        reply = forward(request)
        if live := rival.turns()["live"]:
            rival.resign(live[0])
        return reply

    rival.enqueue(GAME, 2)
    transport = SocketInterceptor(
        "enqueue",
        resign_at_once,
        lambda it: [it] * ("entries" in it or it["match"]["status"] in pushed),
    )
    [match] = run(pytest.fail, GAME, name=name, url=player.url, transport=transport)
    assert match["seq"] == 1


def test_a_chosen_move_goes_out_while_the_bot_thinks_of_the_next(player, name):
    for _ in range(2):
        invite(player, seat_of(name), GUEST)
    asked = []

    def slow(match):
        asked.append(match["id"])
        if len(asked) == 2:
            eventually(lambda: player_moves(player.log(asked[0])), "the first move")
            raise EOFError
        return dive(match)

    with pytest.raises(EOFError):
        run(slow, GAME, name=name, url=player.url, queue=False)


def test_a_slow_bot_is_given_a_match_with_a_clock_before_those_without(player, name, monkeypatch):
    monkeypatch.setattr("doubloon_client.runner.moves.LINGER_SECONDS", 0)
    for _ in range(3):
        invite(player, seat_of(name), GUEST)
    asked, urgent, pushed = [], [], []

    def bot(match):
        asked.append(match["id"])
        if urgent:
            raise SystemExit
        urgent.append(invite(player, seat_of(name), GUEST, turn_seconds=600))
        eventually(lambda: urgent[0] in pushed, "the push")
        return dive(match)

    transport = SocketInterceptor(on_push=lambda it: pushed.append(it["match"]["id"]) or [it])
    with pytest.raises(SystemExit):
        run(bot, GAME, name=name, url=player.url, queue=False, transport=transport)
    assert asked[1:] == urgent


def test_a_move_after_the_timeout_is_no_error(player, name, caplog):
    invite(player, seat_of(name), AI, turn_seconds=1)

    def late_at_first(match):
        if match["seq"] == 0:
            player.match(match["id"], after=match["seq"], wait=TIMEOUT_SECONDS)
        return dive(match)

    [match] = run(late_at_first, GAME, name=name, url=player.url, queue=False)
    assert player.log(match["id"])[1]["by"] == "clock"
    assert f"The clock played for you in match {match['id']}, in entries 1 and 2." in caplog.text


def test_a_match_is_verified_though_the_seat_has_resigned(player, name, monkeypatch):
    monkeypatch.setattr("doubloon_client.runner.tracked_match.RESIGNED_RECHECK_SECONDS", 0.1)
    created = player.create_match(GAME, [seat_of(name), GUEST, GUEST])

    def resigning(match):
        player.resign(match["id"])
        return dive(match)

    transport = Interceptor("GET", created["id"], lambda request, forward: forward(request))
    with ThreadPoolExecutor() as pool:
        settings = {"name": name, "url": player.url, "queue": False, "transport": transport}
        running = pool.submit(run, resigning, GAME, **settings)
        eventually(lambda: len(transport.requests) > 1 or running.done(), "a second look")
        player.resign(created["id"], token=created["tokens"][1])
        [match] = running.result(TIMEOUT_SECONDS)
    assert match["result"]["resigned"] == [0, 1]


@pytest.mark.parametrize(
    ("bot", "error"),
    [
        (lambda match: 1 / 0, ZeroDivisionError),
        (lambda match: None, TypeError),
        (lambda match: {"type": {"roll"}}, TypeError),
        (lambda match: {"type": "take"}, IllegalMoveError),
        (lambda match: {"type": "fly"}, InvalidRequestError),
        (lambda match: {"type": "\ud800"}, InvalidRequestError),
        (lambda match: {"type": "x" * 300_000}, TooLargeError),
    ],
)
def test_a_faulty_bot_ends_the_run_naming_the_position_and_leaves_no_ticket(
    player, name, bot, error
):
    position = player.create_match(GAME, [GUEST, seat_of(name)])
    tickets = []

    def let_the_bot_move(request, forward):
        reply = forward(request)
        tickets.extend(player.tickets())
        for seq, move in enumerate([{"type": "roll", "direction": "down"}, {"type": "pass"}]):
            player.move(position["id"], move, seq=seq, token=position["tokens"][0])
        return reply

    transport = SocketInterceptor("enqueue", let_the_bot_move)
    with pytest.raises(error, match=f"in match {position['id']} at seq 2"):
        run(bot, GAME, name=name, url=player.url, transport=transport)
    assert (len(tickets), player.tickets()) == (1, [])


def test_a_callbacks_own_outage_is_not_swallowed(player, name, rival):
    def ask_elsewhere(match):
        raise UnreachableError

    invite(rival, seat_of(name), AI)
    with pytest.raises(RuntimeError, match="given to `run` failed"):
        run(dive, GAME, name=name, url=player.url, queue=False, accept=ask_elsewhere)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_and_sigterm_withdraw_its_tickets(player, name, tmp_path, number):
    output = tmp_path / "output"
    bot = start_example_bot(player.url, output, name=name, matches=None, concurrency=3)
    try:
        eventually(lambda: len(player.tickets()) == 3, "the tickets")
        bot.send_signal(number)
        assert bot.wait(TIMEOUT_SECONDS) in (-number, 128 + number)
    finally:
        bot.kill()
    assert player.tickets() == []
    assert "Tickets withdrawn from the queue: 3." in output.read_text()


def test_a_wrong_game_lists_the_right_ones_before_anybody_is_registered(server, name, keys):
    with pytest.raises(ValueError, match=r"no game 'deepsea'.*deep-sea"):
        run(dive, "deepsea", name=name, url=server.url)
    assert not keys.exists()


def test_a_number_of_seats_that_the_game_does_not_allow_is_an_error(server, name):
    with pytest.raises(InvalidRequestError, match="seats"):
        run(dive, GAME, name=name, url=server.url, seats=9)


def test_run_needs_a_name_or_a_key(server, name, keys, monkeypatch):
    monkeypatch.setenv("DOUBLOON_URL", server.url)
    with pytest.raises(UnauthorizedError, match="Give `run` a name"):
        run(dive, GAME)
    with Client() as client:
        monkeypatch.setenv("DOUBLOON_KEY", client.register(name)["key"])
    [match] = run(dive, GAME, fill_after=0)
    assert name in [seat.get("name") for seat in match["seats"]]
    assert not keys.exists()


@pytest.mark.parametrize("invited", [False, True])
def test_a_move_made_before_the_bot_first_saw_its_own_match_is_caught(player, name, rival, invited):
    moved_at = []

    def move_first(request, forward):
        reply = forward(request)
        if len(transport.requests) == 1:
            [match] = eventually(lambda: player.turns(wait=1)["matches"])
            moved = player.move(match["id"], dive(match), seq=match["seq"])
            moved_at.append(moved["seq"])
            return httpx.Response(200, json=moved) if invited else reply
        return reply

    if invited:
        invite(rival, seat_of(name), AI)

    def is_newer(push):
        return push["push"] == "invitation" or (moved_at and push["match"]["seq"] >= moved_at[0])

    class JoinInterceptor(Interceptor, SocketInterceptor):
        pass

    transport = (
        JoinInterceptor("POST", "/join", move_first)
        if invited
        else SocketInterceptor("enqueue", move_first)
    )
    transport.on_push = lambda push: [push] if is_newer(push) else []
    settings = {"queue": not invited, "fill_after": 0, "transport": transport}
    with pytest.raises(VerificationError, match="did not send what your seat did in entry"):
        run(dive, GAME, name=name, url=player.url, **settings)
