"""Creating, listing and reading matches."""

import hashlib
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from doubloon.store.log import watcher
from tests.support.client import AI, DOWN, GUEST, OPEN, PASS, TAKE, bearer, ok, refusal
from tests.support.waiting import TIMEOUT_SECONDS, eventually

pytestmark = pytest.mark.both_stores


def test_a_new_match_has_a_token_for_each_guest(api):
    seats = [{"kind": "guest", "name": "  Ada "}, {"kind": "ai", "level": "random"}, AI, GUEST]
    reply = api.post("/v1/matches", json={"game": "deep-sea", "seats": seats})
    match = reply.json()
    assert (reply.status_code, reply.headers["Location"]) == (201, f"/v1/matches/{match['id']}")
    assert [bool(token) for token in match.pop("tokens")] == [True, False, False, True]
    assert match["seats"] == [
        {"kind": "guest", "name": "Ada"},
        {"kind": "ai", "level": "random"},
        {"kind": "ai", "level": "casual"},
        {"kind": "guest"},
    ]
    assert (match["status"], match["seq"], match["turn"]) == ("playing", 0, 0)
    assert (match["legal_moves"], match["deadline"], match["result"]) == ([DOWN], None, None)
    assert ok(api.get(reply.headers["Location"])) == match


def test_options_reach_the_rules(api):
    table = api.create(options={"must_carry_to_turn": True}, seed="s")
    for seat in (0, 1):
        ok(table.move(seat, DOWN))
        match = ok(table.move(seat, PASS))
    assert (match["options"], match["legal_moves"]) == ({"must_carry_to_turn": True}, [DOWN])


def test_a_seed_gives_the_same_match_ai_seats_included(api, work):
    def moves_and_events(seed):
        table = api.create(AI, {"kind": "ai", "level": "random"}, seed=seed)
        table.play_out(work)
        return [(entry["command"], entry["draws"], entry["events"]) for entry in table.log()[1:]]

    first = moves_and_events("kraken")
    assert first == moves_and_events("kraken") != moves_and_events("squid")
    assert first[-1][2][-1]["secret"] == hashlib.sha256(b"kraken").hexdigest()


def test_a_live_match_shows_neither_its_seed_nor_its_secret_nor_a_token(api):
    table = api.create(seed="kraken")
    shown = json.dumps([ok(table.move(0, DOWN)), table.log(), ok(api.get("/v1/matches"))])
    hidden = ["kraken", hashlib.sha256(b"kraken").hexdigest(), *table.tokens]
    assert table.get()["seeded"]
    assert [text for text in hidden if text in shown] == []


def test_at_gives_the_match_as_it_was(api):
    table = api.create()
    views = [table.get(text=1)]
    for move in (DOWN, TAKE):
        ok(table.move(0, move))
        views.append(table.get(text=1))
    assert [table.get(at=seq, text=1) for seq in range(3)] == views
    assert refusal(api.get(table.path, params={"at": 3})) == (422, "invalid_request")


def test_text_adds_a_label_for_each_legal_move(api):
    table = api.create(seed="s")
    ok(table.move(0, DOWN))
    assert table.get(text=1)["labels"] == ["Take a level-1 chip", "Pass"]
    assert "labels" not in table.get()


def test_when_a_wait_runs_out_the_answer_is_the_match_as_it_is(api):
    table = api.create()
    assert table.get(after=0, wait=0.05) == table.get(1, wait=0.05) == table.get()


def test_the_list_pages_through_listed_matches_newest_first(api):
    ids = []
    for _ in range(7):
        ids.insert(0, api.create().id)
        api.create(listed=False)
        time.sleep(0.002)
    pages, cursor = [], ""
    while cursor is not None:
        page = ok(api.get("/v1/matches", params={"limit": 3, "cursor": cursor}))
        pages.append([match["id"] for match in page["matches"]])
        cursor = page["next"]
    assert pages == [ids[:3], ids[3:6], ids[6:]]
    assert ok(api.get("/v1/matches?limit=7"))["next"] is None


def test_the_list_follows_each_matchs_status(api):
    def listed(**query):
        return [match["id"] for match in ok(api.get("/v1/matches", params=query))["matches"]]

    table = api.create(GUEST, OPEN)
    assert (listed(status="waiting"), listed(status="playing")) == ([table.id], [])
    ok(table.join())
    assert (listed(status="waiting"), listed(status="playing")) == ([], [table.id])
    ok(table.resign(0))
    assert listed(status="playing") == []
    assert listed(status="finished", game="deep-sea") == listed(game="deep-sea") == [table.id]


@pytest.mark.parametrize("match_id", ["a" * 24, "nope", "%00", "%7B0%7D", "é" * 500, "*"])
@pytest.mark.parametrize(
    "route", ["GET ", "GET /events", "GET /log", "POST /join", "POST /moves", "POST /resign"]
)
def test_an_unknown_match_is_not_found_before_anything_else(api, match_id, route):
    method, tail = route.split(" ")
    url = f"/v1/matches/{match_id}{tail}?wait=x"
    reply = api.request(method, url, content=b"{", headers=bearer("wrong"))
    assert refusal(reply) == (404, "not_found")


def test_a_wait_is_ended_by_a_notification_and_needs_no_poll(api, store, monkeypatch):
    table = api.create()
    monkeypatch.setattr(watcher, "POLL_SECONDS", 300)
    watches = store.events.cache.watches
    pool = ThreadPoolExecutor()
    waiting = pool.submit(table.get, after=0, wait=2 * TIMEOUT_SECONDS)
    eventually(lambda: table.id in watches and watches[table.id].record, "the long poll to start")
    ok(table.move(0, DOWN))
    assert waiting.result(TIMEOUT_SECONDS)["seq"] == 1
