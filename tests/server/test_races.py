"""Many clients at once, across the web workers of a real server."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from doubloon.matches import replay
from doubloon.matches.audit import audit
from doubloon.tournaments.audit import audit_tournament
from tests.support.client import AI, DOWN, GUEST, OPEN, PASS, TAKE, bearer, ok, refusal
from tests.support.players import Player
from tests.support.tournaments import Cup
from tests.support.waiting import TIMEOUT_SECONDS, concurrently


@pytest.mark.parametrize("attempt", range(5))
def test_of_32_different_moves_at_one_seq_exactly_one_is_appended(server, attempt):
    table = server.api.create(game="vigo")
    moves = table.created["legal_moves"][:32]
    replies = concurrently([lambda move=move: table.move(0, move, seq=0) for move in moves])

    [winner] = [move for move, reply in zip(moves, replies, strict=True) if reply.is_success]
    assert [entry["command"] for entry in table.log()[1:]] == [winner]
    assert [refusal(reply) for reply in replies if reply.is_error] == [(409, "stale_seq")] * 31


@pytest.mark.parametrize("attempt", range(5))
def test_of_32_legal_moves_at_one_seq_the_same_are_retries_and_the_others_stale(server, attempt):
    table = server.api.create()
    ok(table.move(0, DOWN))
    moves = [TAKE, PASS] * 16
    replies = concurrently([lambda move=move: table.move(0, move, seq=1) for move in moves])

    [entry] = table.log()[2:]
    for move, reply in zip(moves, replies, strict=True):
        if move == entry["command"]:
            assert ok(reply)["entries"] == [entry]
        else:
            assert refusal(reply) == (409, "stale_seq")


def test_a_repeated_move_is_appended_once(server):
    table = server.api.create()
    replies = concurrently([lambda: table.move(0, DOWN, seq=0)] * 32)
    [entry] = table.log()[1:]
    assert all(ok(reply)["entries"] == [entry] for reply in replies)


def test_ten_joins_racing_for_two_seats_fill_each_once(server):
    table = server.api.create(OPEN, GUEST, OPEN)
    names = [f"Racer {number}" for number in range(10)]
    replies = concurrently([lambda name=name: table.join(name=name) for name in names])

    won = {r.json()["seat"]: name for name, r in zip(names, replies, strict=True) if r.is_success}
    assert Counter(refusal(reply) for reply in replies if reply.is_error) == {
        (409, "match_full"): 8
    }
    match = table.get()
    assert (match["status"], match["seq"]) == ("playing", 2)
    assert [seat.get("name") for seat in match["seats"]] == [won[0], None, won[2]]


def test_one_token_racing_itself_takes_one_seat(server):
    table = server.api.create(OPEN, OPEN)
    replies = concurrently([lambda: table.join(token="t" * 32)] * 10)
    assert ({ok(reply)["seat"] for reply in replies}, table.get()["seq"]) == ({0}, 1)


def test_a_token_is_useless_for_another_seat_or_match(server):
    mine, theirs = server.api.create(), server.api.create()
    assert refusal(mine.move(1, DOWN)) == (409, "not_your_turn")
    for method, route in [("POST", "/moves"), ("POST", "/resign"), ("GET", "?wait=1")]:
        body = {"move": DOWN} if route == "/moves" else None
        reply = server.api.request(
            method, theirs.path + route, json=body, headers=bearer(mine.tokens[0])
        )
        assert refusal(reply) == (401, "unauthorized")
    assert len(mine.log()) == len(theirs.log()) == 1


def test_matches_played_side_by_side_all_end_with_valid_logs(server):
    tables = [server.api.create(GUEST, AI, AI) for _ in range(8)]
    for table, match in zip(
        tables, concurrently([table.play_out for table in tables]), strict=True
    ):
        log = table.log()
        assert (audit(log).fault, replay(log).result) == (None, match["result"])


@pytest.mark.parametrize("attempt", range(5))
def test_all_who_ask_for_a_rematch_at_once_get_the_same_one(server, attempt):
    table = server.api.create(*[GUEST] * 4)
    for seat in range(3):
        ok(table.resign(seat))
    seats = [0, 1, 2, 3] * 4
    replies = [ok(it) for it in concurrently([lambda it=it: table.rematch(it) for it in seats])]

    assert {it["id"] for it in replies} == {table.get()["rematch"]}
    assert [it["seat"] for it in replies] == [(seat + 1) % 4 for seat in seats]
    assert len({it["token"] for it in replies} - {None}) == 4
    newest, before = ok(server.api.get("/v1/matches?limit=2"))["matches"]
    assert (newest["status"], newest["seq"], before["id"]) == ("playing", 3, table.id)


def test_of_entries_that_race_the_start_each_is_in_or_refused(server):
    organiser, *players = (Player(server.api, f"Entrant {number}") for number in range(17))
    cup = Cup(organiser, *players[:2], format="swiss")
    *entries, _ = concurrently([*(partial(cup.enter, it) for it in players), cup.start])
    entered = {it.name for it, reply in zip(players, entries, strict=True) if reply.is_success}
    assert {refusal(it) for it in entries if it.is_error} <= {(409, "tournament_started")}
    assert set(audit_tournament(cup.log()).tallies) == entered

    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(cup.get, wait=TIMEOUT_SECONDS)
        ok(organiser.call("DELETE", cup.path))
        assert waiting.result()["status"] == "cancelled"
