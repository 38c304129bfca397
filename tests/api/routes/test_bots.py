"""One loop for many matches: a player's turns, and moves in a batch."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from doubloon.api import long_poll
from doubloon.redisclient import group_commit
from doubloon.store import StoreError
from tests.support.client import DOWN, GUEST, PASS, TAKE, bearer, ok, refusal
from tests.support.redis_probes import watch_round_trips
from tests.support.waiting import TIMEOUT_SECONDS, eventually

pytestmark = pytest.mark.both_stores


def ids_to_move(player, **query):
    return [match["id"] for match in player.turns(**query)["matches"]]


def outcomes(reply):
    results = ok(reply)["results"]
    return [(it["status"], it["problem"]["code"] if "problem" in it else None) for it in results]


def test_turns_are_whole_matches_with_the_nearest_deadline_first(ada, bo):
    untimed = ada.create(ada.seat, GUEST)
    slow = ada.create(ada.seat, GUEST, turn_seconds=3600, listed=False)
    quick = ada.create(ada.seat, GUEST, turn_seconds=60, game="vigo")
    not_yet = ada.create(GUEST, ada.seat)
    invitation = bo.create(ada.seat, bo.seat)

    turns = ada.turns(text=1)
    assert turns["matches"] == [table.get(text=1) for table in (quick, slow, untimed)]
    assert turns["live"] == sorted(table.id for table in (untimed, slow, quick, not_yet))
    assert turns["invitations"] == [invitation.id]
    assert ids_to_move(ada, limit=2) == [quick.id, slow.id]
    assert [ada.turns(limit=limit)["more"] for limit in (2, 3)] == [True, False]
    assert ids_to_move(bo) == []


def test_an_outage_can_change_which_turn_is_most_urgent(ada, fake_time):
    slow = ada.create(ada.seat, GUEST, turn_seconds=60)
    fake_time.advance(59)
    quick = ada.create(ada.seat, GUEST, turn_seconds=5)
    assert ids_to_move(ada) == [slow.id, quick.id]
    fake_time.outage(3600)
    assert ids_to_move(ada) == [quick.id, slow.id]


def test_a_match_is_among_the_turns_exactly_while_it_is_ones_turn(ada):
    table = ada.create(ada.seat, GUEST, GUEST)
    for seat, move, mine in [(0, DOWN, True), (0, PASS, False), (1, DOWN, False)]:
        ok(table.move(seat, move))
        assert ids_to_move(ada) == [table.id] * mine
    for seat, move in [(1, PASS), (2, DOWN), (2, PASS)]:
        ok(table.move(seat, move))
    assert ids_to_move(ada) == [table.id]
    ok(table.resign(0))
    assert ids_to_move(ada) == ada.turns()["live"] == []


def test_the_tag_changes_with_invitations_and_live_matches_alone(ada, bo):
    tags = [ada.turns()["tag"]]
    table = bo.create(bo.seat, ada.seat)
    tags.append(ada.turns(tag=tags[-1], wait=300)["tag"])
    ok(ada.post(f"{table.path}/join"))
    tags.append(ada.turns(tag=tags[-1], wait=300)["tag"])
    assert len(set(tags)) == 3
    ok(table.move(0, DOWN))
    assert ada.turns(tag=tags[-1], wait=0.05)["tag"] == tags[-1]


@pytest.mark.parametrize(("replaced", "status"), [(False, 200), (True, 401)])
def test_a_notification_ends_a_wait_for_a_turn(ada, store, monkeypatch, replaced, status):
    table = ada.create(GUEST, ada.seat)
    ok(table.move(0, DOWN))
    monkeypatch.setattr(long_poll, "POLL_SECONDS", 300)
    read_active, reads = store.active_matches, []

    def counted(player):
        reads.append(read_active(player))
        return reads[-1]

    monkeypatch.setattr(store, "active_matches", counted)
    waiting = ThreadPoolExecutor().submit(ada.call, "GET", "/v1/me/turns", wait=2 * TIMEOUT_SECONDS)
    eventually(lambda: len(reads) >= 2, "the long poll to start")
    if replaced:
        ok(ada.post("/v1/me/key"))
    ok(table.move(0, PASS))
    reply = waiting.result(TIMEOUT_SECONDS)
    assert (reply.status_code, table.id in reply.text) == (status, not replaced)


def test_each_move_of_a_batch_succeeds_or_fails_alone(api, ada):
    mine, guests, over = ada.create(ada.seat, GUEST), api.create(), api.short_match()
    as_guest = {"match": guests.id, "token": guests.tokens[0]}
    cases = [
        ({"match": mine.id, "move": TAKE}, 422, "illegal_move"),
        ({"match": mine.id, "move": DOWN, "seq": 0, "nonce": "n"}, 200, None),
        ({"match": mine.id, "move": DOWN, "seq": 0}, 200, None),
        ({"match": mine.id, "move": PASS, "seq": 0}, 409, "stale_seq"),
        ({"match": "a" * 24, "move": 7}, 404, "not_found"),
        ({"match": guests.id, "move": 7}, 403, "forbidden"),
        ({"match": mine.id, "token": guests.tokens[0], "move": PASS}, 401, "unauthorized"),
        ({"match": over.id, "token": over.tokens[0], "move": DOWN}, 409, "match_over"),
        ({"match": guests.id, "token": guests.tokens[1], "move": DOWN}, 409, "not_your_turn"),
        ({**as_guest, "move": {"type": "fly"}}, 422, "invalid_request"),
        ({**as_guest, "move": DOWN, "nonce": "\ud800"}, 422, "invalid_request"),
        ({**as_guest, "move": DOWN, "extra": 1}, 422, "invalid_request"),
        ({"move": DOWN}, 422, "invalid_request"),
        ("a move", 422, "invalid_request"),
        (None, 422, "invalid_request"),
        ({**as_guest, "move": DOWN}, 200, None),
        ({"match": mine.id, "move": PASS, "seq": 1}, 200, None),
    ]
    body = json.dumps({"moves": [item for item, *_ in cases]})
    reply = api.post("/v1/moves", content=body, headers=bearer(ada.key))

    assert outcomes(reply) == [tuple(outcome) for _, *outcome in cases]
    assert [(it["command"], it["nonce"]) for it in mine.log()[1:]] == [(DOWN, "n"), (PASS, "n")]
    assert len(guests.log()) == 2
    assert reply.json()["results"][-1]["match"] == {**mine.get(), "entries": mine.log()[2:]}


def test_a_batch_needs_no_key_if_its_moves_have_tokens(api):
    table = api.create()
    moves = [{"match": table.id, "move": DOWN, "token": token} for token in (None, table.tokens[0])]
    assert outcomes(api.post("/v1/moves", json={"moves": moves})) == [
        (401, "unauthorized"),
        (200, None),
    ]


def test_a_batch_has_up_to_256_moves(ada):
    move = {"match": ada.create(ada.seat, GUEST).id, "move": DOWN, "seq": 0}
    assert refusal(ada.post("/v1/moves", moves=[move] * 257)) == (422, "invalid_request")
    assert ada.turns()["matches"][0]["seq"] == 0
    assert outcomes(ada.post("/v1/moves", moves=[])) == []
    assert outcomes(ada.post("/v1/moves", moves=[move, *[None] * 255]))[0] == (200, None)


def test_a_store_failure_during_a_batch_still_reports_the_moves_that_were_stored(ada, monkeypatch):
    tries, call_all = [], group_commit.call_all

    def once(*arguments):
        tries.append(arguments)
        if len(tries) > 1:
            raise StoreError("the store is unreachable")
        return call_all(*arguments)

    match_id = ada.create(ada.seat, GUEST).id
    monkeypatch.setattr(group_commit, "call_all", once)
    moves = [{"match": match_id, "move": move} for move in (DOWN, PASS, DOWN, PASS)]
    assert (
        outcomes(ada.post("/v1/moves", moves=moves)) == [(200, None)] + [(503, "unavailable")] * 3
    )
    assert len(tries) == 2


def test_a_batch_waits_only_once_for_a_store_that_cannot_look_its_key_up(ada, store, monkeypatch):
    tries = []

    def unreachable(key):
        tries.append(key)
        raise StoreError("the store is unreachable")

    moves = [{"match": ada.create(ada.seat, GUEST).id, "move": DOWN} for _ in range(4)]
    monkeypatch.setattr(store.players, "name_for", unreachable)
    assert outcomes(ada.post("/v1/moves", moves=moves)) == [(503, "unavailable")] * 4
    assert len(tries) == 1


def test_a_batchs_moves_in_different_matches_share_a_round_trip(api, redis, monkeypatch):
    tables = [api.create() for _ in range(3)]
    moves = [
        {"match": table.id, "token": table.tokens[0], "move": move}
        for move in (DOWN, PASS)
        for table in tables
    ]
    sent = watch_round_trips(redis, monkeypatch)
    assert outcomes(api.post("/v1/moves", json={"moves": moves})) == [(200, None)] * 6
    assert sent == [["EVALSHA"] * 3] * 2
