"""GET /v1/feed."""

from random import Random

import pytest

from doubloon.games import current_games
from doubloon.services import deletion, housekeeping
from doubloon.store import keys
from doubloon.store.feed import feed
from doubloon.store.log.records import now
from tests.support.client import AI, GUEST, OPEN, Table, ok, refusal
from tests.support.feed import Follower, opened
from tests.support.players import queued
from tests.support.redis_probes import keys_mentioning, watch_round_trips

pytestmark = pytest.mark.both_stores

DAY_MS = 86_400_000


def test_a_match_is_told_from_its_creation_to_its_result(api):
    follower = Follower(api)
    assert (follower.page()["items"], bool(follower.cursor)) == ([], True)
    table = api.create(GUEST, OPEN, game="vigo")
    assert follower.news() == [("created", table.id)]
    ok(table.join())
    assert follower.news() == [("started", table.id)]
    ok(table.move(0, table.get()["legal_moves"][0]))
    assert follower.news() == []
    ended = ok(table.resign(0))
    about, log = {"match": table.id, "game": "vigo"}, table.log()
    assert Follower(api).catch_up() == [
        {"type": "created", **about, "at": log[0]["at"]},
        {"type": "started", **about, "at": log[1]["at"]},
        {"type": "finished", **about, "at": log[-1]["at"], "result": ended["result"]},
    ]


def test_every_way_to_make_and_end_a_match_is_told(api, work, ada, bo):
    parent = api.short_match()
    follower = Follower(api, "latest")
    assert follower.news() == []
    fork = Table(api, ok(api.post(f"{parent.path}/forks", json={"at": 2, "seats": [GUEST] * 2})))
    assert follower.news() == opened(fork)
    assert opened(parent.play_again()) == follower.news()
    assert opened(queued(ada, bo)) == follower.news()
    declined = ada.create(ada.seat, bo.seat)
    ok(bo.post(f"{declined.path}/decline"))
    assert follower.news() == [("created", declined.id), ("aborted", declined.id)]
    of_ais = api.create(AI, AI)
    work()
    assert follower.news() == [*opened(of_ais), ("finished", of_ais.id)]


def test_an_unlisted_match_is_never_told(api, redis):
    table = api.short_match(listed=False)
    ok(table.play_again().resign(0))
    assert Follower(api).news() == []
    assert [it for it in keys_mentioning(redis, table.id) if ":feed:" in it] == []


@pytest.mark.parametrize("seed", range(3))
def test_readers_of_any_page_size_and_game_get_each_item_once_and_in_order(api, seed):
    rng, games, live, expected = Random(seed), list(current_games()), [], []
    queries = [{"limit": 1}, {"limit": 7}, {}, {"game": games[1], "limit": 2}]
    readers = [(Follower(api, **query), []) for query in queries]
    for _ in range(90):
        if live and rng.random() < 0.4:
            table = live.pop(rng.randrange(len(live)))
            ok(table.resign(0))
            expected.append(("finished", table.id, table.created["game"]))
        else:
            live.append(table := api.create(game=rng.choice(games)))
            expected += [(*it, table.created["game"]) for it in opened(table)]
        follower, seen = rng.choice(readers)
        seen += follower.page()["items"] if rng.random() < 0.5 else []
    for follower, seen in readers:
        got = [(it["type"], it["match"], it["game"]) for it in seen + follower.catch_up()]
        assert got == [it for it in expected if follower.query.get("game", it[2]) == it[2]]


def test_a_page_is_full_even_if_one_bucket_has_all_the_items(api, monkeypatch):
    monkeypatch.setattr("doubloon.services.creation.new_match_id", lambda: keys.new_match_id_in(3))
    expected = [item for _ in range(30) for item in opened(api.create())]
    follower = Follower(api, limit=59)
    page = follower.page()
    assert ([(it["type"], it["match"]) for it in page["items"]], page["more"]) == (
        expected[:59],
        True,
    )
    assert follower.news() == expected[59:]


def test_a_search_for_one_game_is_cut_short_but_moves_its_cursor(api, monkeypatch):
    monkeypatch.setattr("doubloon.services.creation.new_match_id", lambda: keys.new_match_id_in(3))
    monkeypatch.setattr(feed, "MAX_SCANNED", 50)
    for _ in range(60):
        api.create()
    wanted, follower = api.create(game="vigo"), Follower(api, game="vigo")
    page = follower.page(wait=300)
    assert (page["items"], page["more"]) == ([], True)
    assert follower.news() == opened(wanted)


def test_an_idle_poll_is_one_round_trip_and_writes_nothing(api, redis, monkeypatch):
    api.short_match()
    follower = Follower(api)
    follower.catch_up()
    before, cursor = {key: redis.dump(key) for key in redis.scan_iter()}, follower.cursor
    sent = watch_round_trips(redis, monkeypatch)
    assert follower.page() == {"items": [], "next": cursor, "more": False}
    assert len(sent) == 1
    assert {key: redis.dump(key) for key in redis.scan_iter()} == before


def test_an_item_follows_the_last_even_if_the_clock_was_set_back(api, redis):
    for bucket in keys.BUCKETS:
        redis.hset(keys.feed(bucket)[1], "last", 1000 * (now() + DAY_MS))
    follower = Follower(api, "latest")
    follower.page()
    assert opened(api.create()) == follower.news()


def test_a_cursor_expires_only_once_an_item_after_it_is_dropped(api, store):
    behind, caught_up = Follower(api), Follower(api)
    behind.page()
    old = api.create()
    caught_up.catch_up()
    store.feed.trim(now() + 7 * DAY_MS - 60_000, 0)
    assert Follower(api, behind.cursor).news() == opened(old)
    store.feed.trim(now() + 7 * DAY_MS + 1, 0)
    new = api.create()
    reply = api.get("/v1/feed", params={"after": behind.cursor})
    assert refusal(reply) == (410, "cursor_expired")
    assert caught_up.news() == Follower(api).news() == opened(new)


def test_the_feed_keeps_to_its_share_of_the_memory(api, store, redis, monkeypatch):
    monkeypatch.setattr("doubloon.services.creation.new_match_id", lambda: keys.new_match_id_in(3))
    monkeypatch.setattr(feed, "ITEMS_PER_TRIM", 3)
    tables = [api.create() for _ in range(6)]
    limit = 4 * feed.ITEM_BYTES / housekeeping.FEED_SHARE
    memory = store.capacity.total_memory()._replace(limit=limit)
    monkeypatch.setattr(store.capacity, "total_memory", lambda: memory)
    list(housekeeping.Housekeeping(store).make_room())
    assert Follower(api).news() == opened(tables[4]) + opened(tables[5])
    assert [it for it in keys_mentioning(redis, tables[3].id) if ":feed:" in it] == []


def test_a_deleted_match_leaves_the_feed_and_no_cursor_expires(api, store):
    follower = Follower(api)
    follower.page()
    first, deleted = api.create(), api.short_match()
    deletion.delete_matches(store, [deleted.id])
    assert opened(first) + opened(api.create()) == follower.news()


@pytest.mark.parametrize("saved", ["{}\n", '"{}"', " {}\r\n"])
def test_a_cursor_works_as_people_save_it(api, saved):
    cursor = Follower(api).page()["next"]
    assert opened(api.create()) == Follower(api, saved.format(cursor)).news()


def test_a_cursor_that_was_changed_is_refused(api):
    api.create()
    cursor = Follower(api).page()["next"]
    assert cursor.replace("-", "").replace("_", "").isalnum()
    swapped = cursor[:9] + ("B" if cursor[9] == "A" else "A") + cursor[10:]
    for wrong in (cursor[:-1], cursor[:-4], swapped, "0", "12", "null", "é", "===="):
        reply = api.get("/v1/feed", params={"after": wrong})
        assert (refusal(reply)[0], list(reply.json()["fields"])) == (422, ["after"]), wrong


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": 1001}, {"game": "go"}, {"wait": 301}])
def test_a_bad_parameter_is_named(api, query):
    assert list(api.get("/v1/feed", params=query).json()["fields"]) == list(query)
