"""A store that fills up. These tests use a real server, as fakeredis has no memory limit."""

import errno

import httpx
import pytest

from doubloon.api import create_app
from doubloon.limits.policy import Policy
from doubloon.services import housekeeping
from doubloon.services.housekeeping import Housekeeping
from doubloon.store import connect, keys
from doubloon.store.operations import capacity
from doubloon_workers.processes.archiver import archive_old
from tests.support.client import AI, DOWN, GUEST, Api, bearer, ok, refusal
from tests.support.players import ranked
from tests.support.tournaments import Cup

NEW_MATCH = {"game": "deep-sea", "seats": [GUEST, GUEST]}
BLOCK_BYTES = 65_536


@pytest.fixture
def redis(real_store, monkeypatch):
    monkeypatch.setattr(capacity, "MEMORY_CACHE_SECONDS", -1)
    with connect(real_store.url) as client:
        client.flushall()
        yield client
        client.config_set("maxmemory", 0)


@pytest.fixture
def archive_dir(tmp_path):
    return tmp_path / "archive"


@pytest.fixture
def fill_to(redis):
    return lambda part: redis.config_set("maxmemory", int(redis.info()["used_memory"] / part))


@pytest.fixture
def report_memory(redis, monkeypatch):
    """Returns a function that makes INFO report `used()` bytes out of `limit`."""
    real_info = redis.info

    def report(used, limit):
        def info(section=None):
            if section == "memory":
                return {"used_memory": used(), "maxmemory": limit}
            return real_info(section)

        monkeypatch.setattr(redis, "info", info)

    return report


@pytest.fixture
def set_share(report_memory):
    """Returns a function that sizes the store so that each owner's share is this many blocks."""

    def resize(blocks, used_fraction=0):
        limit = int(blocks * BLOCK_BYTES / capacity.OWNER_SHARE)
        report_memory(lambda: used_fraction * limit, limit)

    return resize


def stored_ids(redis):
    return {key.decode().rpartition(":")[2] for key in redis.keys("*:log:*")}


def test_near_the_limit_nothing_new_is_accepted_and_matches_go_on(api, work, fill_to, ada):
    parent, live = api.short_match(), api.create(GUEST, AI)
    idempotency_key = {"Idempotency-Key": "k" * 32}
    created, ticket = (
        ok(api.post("/v1/matches", json=NEW_MATCH, headers=idempotency_key)),
        ada.queue(ticket="t"),
    )
    fill_to(0.7)
    for reply in (
        api.post("/v1/matches", json=NEW_MATCH),
        api.post(f"{parent.path}/forks", json={"at": 1, "seats": [GUEST, GUEST]}),
        ada.post("/v1/queue", game="vigo", seats=2),
        api.get(f"{parent.path}/analysis"),
    ):
        assert refusal(reply) == (503, "unavailable")
        assert "nearly out of memory" in reply.json()["detail"]
    assert ok(api.post("/v1/matches", json=NEW_MATCH, headers=idempotency_key)) == created
    assert ada.queue(ticket="t") == ticket
    assert live.play_out(work)["status"] == "finished"


def test_the_oldest_ended_matches_make_room_and_stay_in_the_lists(
    api, redis, store, fake_time, report_memory, ada, bo
):
    tables = []
    for _ in range(10):
        tables.append(ranked(ada, bo))
        fake_time.now += 1
    fake_time.now += housekeeping.GRACE_MS
    live = api.create()
    fake_time.run_workers()
    before = ok(api.get("/v1/matches")), ada.history(), ada.get("/v1/me")
    # Each stored match takes a twentieth of the memory.
    report_memory(lambda: len(stored_ids(redis)), 20)
    assert list(Housekeeping(store).make_room()) == [None] * 3
    assert stored_ids(redis) == {it.id for it in [*tables[3:], live]}
    assert (ok(api.get("/v1/matches")), ada.history(), ada.get("/v1/me")) == before
    assert list(Housekeeping(store).make_room()) == []


def test_a_full_store_still_ends_compacts_archives_and_deletes(api, redis, store, fill_to, ada, bo):
    compacted, rated, live, deleted = api.short_match(), ranked(ada, bo), api.create(), api.create()
    fill_to(2)
    assert refusal(live.move(0, DOWN)) == (503, "unavailable")
    assert ok(live.resign(0))["status"] == "finished"
    directory, store.archive.directory = store.archive.directory, None
    assert list(Housekeeping(store).make_room()) == []
    assert store.events.is_compacted(compacted.id)
    store.archive.directory = directory
    assert list(Housekeeping(store).make_room()) == [None] * 3
    assert store.removal.delete(deleted.id)[0]
    assert store.players.delete("Bo").key_hash is None
    assert (stored_ids(redis), ada.history(), ada.get("/v1/me")["record"]["wins"]) == (
        set(),
        [rated.id],
        1,
    )


def test_analyses_are_dropped_as_a_last_resort_and_computed_again(
    api, redis, store, work, monkeypatch
):
    table = api.short_match()
    archive_old(store, 0)
    api.get(f"{table.path}/analysis")
    work()
    assert api.get(f"{table.path}/analysis").status_code == 200
    monkeypatch.setattr(housekeeping, "START_FROM", 0)
    monkeypatch.setattr(housekeeping, "STOP_BELOW", 0)
    assert list(Housekeeping(store).make_room()) == []
    assert api.get(f"{table.path}/analysis").status_code == 202


def test_an_address_has_its_share_until_some_of_its_matches_end(api, other_api, store, set_share):
    set_share(3)
    first, second, _ = (api.create() for _ in range(3))
    for free in (lambda: ok(first.resign(0)), lambda: store.removal.delete(second.id)):
        reply = api.post("/v1/matches", json=NEW_MATCH)
        assert refusal(reply) == (429, "rate_limited")
        assert reply.json()["limit"] == "live_matches_per_address"
        other_api.create()
        free()
        ok(api.create().move(0, DOWN))


def test_a_key_has_one_share_at_all_addresses(api, other_api, ada, set_share):
    set_share(2)
    for client in (api, other_api):
        ok(client.post("/v1/matches", json=NEW_MATCH, headers=bearer(ada.key)))
    for reply in (
        ada.post("/v1/matches", **NEW_MATCH),
        ada.post("/v1/queue", game="vigo", seats=2),
    ):
        assert reply.json()["limit"] == "live_matches_per_key"
    api.create()


def test_a_fork_counts_by_its_size_until_it_is_deleted(api, redis, store, work, set_share):
    parent = api.create(AI, AI, AI, AI, game="sunken-city", seed="1")
    work()
    set_share(3)
    fork = ok(api.post(f"{parent.path}/forks", json={"at": 300, "seats": [GUEST] * 4}))
    assert api.post("/v1/matches", json=NEW_MATCH).json()["limit"] == "live_matches_per_address"
    store.removal.delete(fork["id"])
    assert redis.exists(*map(keys.live_blocks, keys.BUCKETS)) == 0


def test_the_matches_of_an_owner_who_fills_half_the_store_are_throttled(
    api, set_share, monkeypatch
):
    monkeypatch.setattr(capacity, "BLOCK_ENTRIES", 1)
    monkeypatch.setattr(capacity, "ENTRY_BYTES", BLOCK_BYTES)
    monkeypatch.setattr(capacity, "SLOW_MOVE_SECONDS", 3600)
    table, *others = (api.create() for _ in range(4))
    set_share(1, used_fraction=0.49)
    table.play_on(3)
    set_share(1, used_fraction=0.5)
    table.play_on(1)
    assert table.move(0, DOWN).json()["limit"] == "live_matches_per_address"
    batch = {"moves": [{"match": table.id, "token": table.tokens[0], "move": DOWN}]}
    assert ok(api.post("/v1/moves", json=batch))["results"][0]["status"] == 429
    ok(others[0].move(0, DOWN))
    ok(table.resign(0))


def test_an_organisers_other_matches_never_slow_a_tournament(ada, bo, work, set_share, monkeypatch):
    monkeypatch.setattr(capacity, "BLOCK_ENTRIES", 1)
    monkeypatch.setattr(capacity, "ENTRY_BYTES", BLOCK_BYTES)
    monkeypatch.setattr(capacity, "SLOW_MOVE_SECONDS", 3600)
    cup = Cup(ada, ada, bo)
    ok(cup.start())
    work()
    cup.join_all(*cup.matches())
    for _ in range(4):
        ada.create(ada.seat, GUEST)
    set_share(1, used_fraction=0.5)
    assert cup.table(*cup.matches()).play_on(4)["seq"] == 6


def test_waiting_tickets_count_as_the_matches_that_they_will_be(api, ada, bo, cy, set_share):
    set_share(2)
    ada.queue(ticket="a")
    bo.queue("vigo")
    assert cy.post("/v1/queue", game="vigo", seats=3).json()["limit"] == "live_matches_per_address"
    ok(ada.call("DELETE", "/v1/queue"))
    assert cy.queue("vigo")["match"]
    api.create()


def test_an_address_makes_no_more_matches_in_a_day_than_its_share_can_list(
    api, other_api, set_share
):
    set_share(1 / 64)
    for _ in range(2):
        ok(api.create().resign(0))
    assert api.post("/v1/matches", json=NEW_MATCH).json()["limit"] == "daily_matches_per_address"
    other_api.create()


def test_a_match_that_has_just_ended_is_archived_only_when_the_store_is_nearly_full(
    api, store, set_share
):
    api.short_match()
    set_share(100, used_fraction=0.6)
    assert list(Housekeeping(store).make_room()) == []
    set_share(100, used_fraction=0.7)
    assert list(Housekeeping(store).make_room()) == [None]


def test_lists_that_would_fill_the_store_lose_their_oldest_until_a_rebuild(
    api, store, fake_time, set_share, monkeypatch
):
    def listed(**query):
        return [it["id"] for it in ok(api.get("/v1/matches", params=query))["matches"]]

    monkeypatch.setattr(keys, "bucket_of", lambda _: 0)
    live, ended = api.create(), []
    for _ in range(10):
        fake_time.now += 1
        ended.insert(0, api.short_match().id)
    set_share(1, used_fraction=0.7)
    list(Housekeeping(store).make_room())
    assert listed() == [*ended, live.id]
    # The lists may take a quarter of the memory, which here is four lists of five entries.
    set_share(1000 / BLOCK_BYTES, used_fraction=0.7)
    list(Housekeeping(store).make_room())
    assert (listed(), listed(status="playing")) == (ended[:5], [live.id])
    list(store.indexes.rebuild(store.backups.match_ids()))
    assert listed() == [*ended, live.id]


def test_without_rate_limits_there_are_no_shares(store, set_share):
    set_share(1)
    app = create_app(store, policy=Policy(no_rate_limit=True))
    api = Api(transport=httpx.WSGITransport(app))
    assert len({api.create().id for _ in range(3)}) == 3


def test_archiving_stops_before_it_takes_the_disk_space_that_the_store_needs(
    api, redis, store, fill_to, monkeypatch
):
    table = api.short_match()
    fill_to(0.7)
    monkeypatch.setattr(store.archive, "free_bytes", lambda: store.capacity.total_memory().used)
    [failure] = Housekeeping(store).make_room()
    assert (failure.errno, stored_ids(redis)) == (errno.ENOSPC, {table.id})
