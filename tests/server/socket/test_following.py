"""What a socket is pushed, on a real server with two web workers."""

import pytest

from doubloon.matches.players import player_id
from doubloon.store import connect, keys
from tests.support.client import AI, DOWN, GUEST, OPEN, PASS, ok
from tests.support.players import queued
from tests.support.sockets import Socket


def test_a_follow_pushes_the_match_now_and_then_each_new_entry(server, socket):
    table = server.api.create()
    assert socket.ok("follow", match=table.id)["seat"] is None
    assert socket.push() == {"push": "match", "match": table.get(), "entries": []}
    for move in (DOWN, PASS):
        ok(table.move(0, move))
        assert socket.push() == {"push": "match", "match": table.get(), "entries": table.log()[-1:]}


@pytest.mark.parametrize("after", [-1, 0, 3, 5, 9])
def test_a_follow_resumes_after_an_entry_and_ends_with_its_match(server, socket, after):
    table = server.api.short_match()
    socket.ok("follow", match=table.id, after=after)
    expected = {"push": "match", "match": table.get(), "entries": table.log()[after + 1 :]}
    assert socket.pushes_so_far() == [expected]


@pytest.mark.parametrize("game", ["deep-sea", "vigo"])
def test_a_whole_match_of_ais_arrives_with_no_gap_or_repeat(server, socket, game):
    table = server.api.create(AI, AI, AI, game=game)
    socket.ok("follow", match=table.id, after=-1)
    pushes = [socket.push()]
    while pushes[-1]["match"]["status"] != "finished" or pushes[-1].get("more"):
        pushes.append(socket.push())
    assert [entry for push in pushes for entry in push["entries"]] == table.log()
    assert pushes[-1]["match"] == table.get()


def test_a_follow_past_the_end_skips_the_entries_up_to_there(server, socket):
    table = server.api.create()
    socket.ok("follow", match=table.id, after=1)
    ok(table.move(0, DOWN))
    ok(table.move(0, PASS))
    assert socket.entries_until(2) == table.log()[2:]


def test_text_adds_labels_and_sentences(server, socket):
    table = server.api.create()
    ok(table.move(0, DOWN))
    socket.ok("follow", match=table.id, after=-1, text=True)
    push = socket.push()
    page = ok(server.api.get(f"{table.path}/events", params={"text": 1}))
    assert (push["match"], push["texts"]) == (table.get(text=1), page["texts"])


def test_only_turns_pushes_the_seats_turns_and_the_end_without_entries(server, socket):
    table = server.api.create()
    assert socket.ok("follow", match=table.id, token=table.tokens[1], only="turns")["seat"] == 1
    ok(table.move(0, DOWN))
    assert socket.pushes_so_far() == []
    ok(table.move(0, PASS))
    assert socket.push() == {"push": "match", "match": table.get()}
    socket.ok("move", match=table.id, token=table.tokens[1], move=DOWN)
    assert socket.push()["match"]["seq"] == 3
    socket.ok("move", match=table.id, token=table.tokens[1], move=PASS)
    assert socket.pushes_so_far() == []
    ok(table.resign(0))
    assert socket.push() == {"push": "match", "match": table.get()}


def test_following_the_turns_of_a_second_seat_adds_that_seat(server, socket):
    table = server.api.create()
    for token in table.tokens:
        socket.ok("follow", match=table.id, token=token, only="turns")
    socket.pushes_so_far()
    for move, turn in [(DOWN, 0), (PASS, 1)]:
        ok(table.move(0, move))
        assert socket.push()["match"]["turn"] == turn


def test_a_token_that_was_added_after_the_follow_began_works(server, socket):
    table = server.api.create(OPEN, GUEST)
    socket.ok("follow", match=table.id)
    token = ok(table.join())["token"]
    assert socket.entries_until(1) == table.log()[1:]
    assert socket.ok("move", match=table.id, token=token, move=DOWN)["seq"] == 2


def test_a_refused_follow_gets_the_routes_problem_and_leaves_an_earlier_one(server, socket, ada):
    table = server.api.create()
    socket.ok("follow", match=table.id)
    for fields, refusal in [
        ({"match": "a" * 24}, (404, "not_found")),
        ({"match": "../x \n"}, (404, "not_found")),
        ({"match": table.id, "token": "wrong"}, (401, "unauthorized")),
        ({"match": table.id, "only": "turns"}, (401, "unauthorized")),
        ({"match": table.id, "only": "turns", "token": ada.key}, (403, "forbidden")),
        ({"match": table.id, "after": -2}, (422, "invalid_request")),
    ]:
        assert socket.refusal("follow", **fields) == refusal
    ok(table.move(0, DOWN))
    assert socket.entries_until(1) == table.log()[1:]


def test_unfollow_stops_the_pushes_of_that_match_alone(server, socket):
    dropped, kept = server.api.create(), server.api.create()
    for table in (dropped, kept):
        socket.ok("follow", match=table.id)
    socket.ok("unfollow", match=dropped.id)
    socket.pushes_so_far()
    ok(dropped.move(0, DOWN))
    ok(kept.move(0, DOWN))
    assert [it["match"]["id"] for it in [socket.push(), *socket.pushes_so_far()]] == [kept.id]


def test_follow_mine_pushes_present_and_future_turns_invitations_and_ends(server, ada, bob):
    mine, invited = ada.create(ada.seat, GUEST), bob.create(bob.seat, ada.seat)
    with Socket(server.port, ada.key) as socket:
        reply = socket.ok("follow_mine")
        assert (reply["live"], reply["invitations"]) == ([mine.id], [invited.id])
        assert socket.pushes_so_far() == [
            {"push": "match", "match": mine.get()},
            {"push": "invitation", "match": invited.get()},
        ]
        later = bob.create(ada.seat, bob.seat)
        assert socket.push() == {"push": "invitation", "match": later.get()}
        ok(ada.post(f"{later.path}/join"))
        assert socket.push() == {"push": "match", "match": later.get()}
        ok(invited.resign(0))
        assert socket.push()["match"]["status"] == "aborted"
        rated = queued(ada, bob)
        ok(bob.post(f"{rated.path}/resign"))
        while (push := socket.push())["match"]["status"] != "finished":
            assert push["match"]["id"] == rated.id
        assert socket.pushes_so_far() == []


def test_a_replaced_key_stops_working_on_an_open_socket(server, socket, ada):
    table = ada.create(GUEST, ada.seat)
    assert socket.refusal("follow_mine") == (401, "unauthorized")
    assert socket.refusal("authenticate", key="wrong") == (401, "unauthorized")
    assert socket.ok("authenticate", key=ada.key)["player"] == ada.name
    socket.ok("follow_mine")
    socket.ok("follow", match=table.id, only="turns")
    new_key = ok(ada.post("/v1/me/key"))["key"]
    ok(table.move(0, DOWN))
    ok(table.move(0, PASS))
    ended = {it["following"]: it["problem"]["code"] for it in (socket.push(), socket.push())}
    assert ended == {None: "unauthorized", table.id: "unauthorized"}
    assert socket.refusal("move", match=table.id, move=DOWN) == (401, "unauthorized")
    assert socket.pushes_so_far() == []
    socket.ok("authenticate", key=new_key)
    assert socket.ok("move", match=table.id, move=DOWN)["seq"] == 3


def test_authenticating_as_another_player_ends_follow_mine(server, socket, ada, bob):
    socket.ok("authenticate", key=ada.key)
    socket.ok("follow_mine")
    socket.ok("authenticate", key=bob.key)
    socket.ok("follow_mine")
    ada.create(ada.seat, GUEST)
    bobs = bob.create(bob.seat, GUEST)
    assert [it["match"]["id"] for it in [socket.push(), *socket.pushes_so_far()]] == [bobs.id]


def test_unfollow_mine_ends_the_pushes_and_makes_the_player_absent(server, ada):
    ada.queue(seats=6)
    with Socket(server.port, ada.key) as socket, connect(server.store_url) as redis:
        socket.ok("follow_mine")
        assert redis.zscore(keys.PRESENT, player_id(ada.name)) > 0
        socket.ok("unfollow_mine")
        assert redis.zscore(keys.PRESENT, player_id(ada.name)) == 0
        ada.create(ada.seat, GUEST)
        assert socket.pushes_so_far() == []
        socket.ok("unfollow_mine")
