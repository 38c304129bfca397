"""Three shards hold the logs, and the job queue has a Redis of its own."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

from doubloon.redisclient.connection import primaries, require_available
from doubloon.redisclient.urls import parse
from doubloon.store import StoreError, connect, keys
from doubloon.store.operations.durability import check_durability
from doubloon.store.operations.server_checks import UnsuitableStoreError
from tests.machines.clients import Traffic, check_backups, play_every_game, run_command, serve
from tests.machines.servers import Shards, error_from
from tests.support.players import Player, ranked
from tests.support.waiting import TIMEOUT_SECONDS, eventually

# One key in each slot that the service uses.
OUR_KEYS = [
    *map(keys.prefix, keys.BUCKETS),
    keys.ACCOUNTS,
    keys.PAIRINGS,
    keys.HEARTBEAT,
    keys.TOURNAMENTS_DUE,
    keys.rated_results("deep-sea"),
]
COUNT_BOTH = "return {redis.call('INCR', KEYS[1]), redis.call('INCR', KEYS[2])}"


@pytest.fixture(scope="module")
def shards(shared_site):
    return Shards(shared_site)


@pytest.fixture
def cluster(shards):
    wipe(shards)
    with connect(shards.url) as redis:
        yield redis


def wipe(shards):
    for node in shards.primaries:
        node.redis.flushall()


def test_matches_ratings_and_tournaments_work_while_all_our_slots_move(site, shards, cluster):
    variables = {"DOUBLOON_QUEUE_REDIS_URL": site.node().url}
    server = serve(site, shards.url, **variables)
    with Traffic(server) as traffic:
        for key in OUR_KEYS:
            with shards.moving(shards.slot_of(key)) as migrate:
                while migrate(1):
                    pass
            traffic.await_moves(3)
        for node in shards.primaries:
            node.redis.script_flush()
        traffic.await_moves()
    assert all(node.redis.dbsize() for node in shards.primaries)
    assert any("errorstat_MOVED" in node.redis.info("errorstats") for node in shards.primaries)
    play_every_game(server.api)
    analysis = f"{server.api.short_match().path}/analysis"
    eventually(lambda: server.api.get(analysis).status_code == 200, "an analysis")
    check_backups(
        site, server.api, lambda: wipe(shards), DOUBLOON_REDIS_URL=shards.url, **variables
    )
    assert "Traceback" not in server.output


def test_matches_are_archived_and_deleted_and_so_is_a_player(site, shards, cluster):
    variables = {
        "DOUBLOON_QUEUE_REDIS_URL": site.node().url,
        "DOUBLOON_ARCHIVE_DIR": str(site.directory / "archive"),
    }
    api = serve(site, shards.url, "--archive-after-days", 0, **variables).api
    ada, bo = Player(api, "Ada"), Player(api, "Bo")
    old, live = ranked(ada, bo), api.create()
    log = old.log()
    eventually(lambda: not cluster.exists(keys.log(old.id)), "the archiver")
    assert old.log() == log
    run_command(
        site, "delete", "match", old.id, live.id, DOUBLOON_REDIS_URL=shards.url, **variables
    )
    run_command(site, "delete", "player", "Bo", DOUBLOON_REDIS_URL=shards.url, **variables)
    assert {api.get(path).status_code for path in (old.path, live.path, "/v1/players/Bo")} == {404}
    assert ada.get("/v1/me")["record"]["matches"] == 0


def test_a_half_moved_slot_serves_what_it_can_and_holds_the_rest_back(shards, cluster):
    count_both, (a, b) = cluster.register_script(COUNT_BOTH), ("{half}a", "{half}b")
    assert count_both([a, b]) == [1, 1]
    with ThreadPoolExecutor() as threads:
        with shards.moving(shards.slot_of(a)) as migrate:
            migrate(1)
            assert cluster.pipeline(transaction=False).incr(a).incr(b).execute() == [2, 2]
            assert cluster.pipeline().incr("{half}new").incr("{half}new").execute() == [1, 2]
            with pytest.raises(StoreError, match="still being moved"):
                count_both([a, b])
            source = shards.owner(shards.slot_of(a))
            source.redis.config_resetstat()
            held = threads.submit(cluster.pipeline().incr(a).incr(b).execute)
            eventually(lambda: source.redis.info("errorstats"), "a refusal")
        assert held.result() == [3, 3]
    assert count_both([a, b]) == [4, 4]


def test_a_pipeline_spans_the_shards_and_is_never_sent_twice(shards, cluster):
    count_both = cluster.register_script(COUNT_BOTH)

    def count_everywhere():
        with cluster.pipeline(transaction=False) as pipeline:
            for key in OUR_KEYS:
                count_both([key, f"{key}twin"], client=pipeline)
            return pipeline.execute()

    assert count_everywhere() == [[1, 1]] * len(OUR_KEYS)
    node = shards.owner(shards.slot_of(OUR_KEYS[0]))
    node.redis.client_pause(1000 * TIMEOUT_SECONDS, all=False)
    try:
        with pytest.raises(StoreError, match="Timeout"):
            count_everywhere()
    finally:
        node.redis.client_unpause()
    assert {cluster.get(key) for key in OUR_KEYS} <= {b"1", b"2"}


def test_a_scan_finds_a_key_that_moves_to_a_shard_already_scanned(shards, cluster):
    for key in OUR_KEYS:
        cluster.set(key, 1)
    by_place = {node.place: node for node in shards.primaries}
    first, _, last = (by_place[place] for place in primaries(cluster))
    moving_key = last.redis.randomkey()
    scan = cluster.scan_iter("doubloon:*", 1000)
    found = [next(scan) for _ in range(first.redis.dbsize())]
    with shards.moving(shards.slot_of(moving_key), first):
        pass
    assert sorted([*found, *scan]) == sorted(key.encode() for key in OUR_KEYS)


def test_a_scan_finds_a_key_that_dodges_it_twice(shards, cluster):
    for key in OUR_KEYS:
        cluster.set(key, 1)
    by_place = {node.place: node for node in shards.primaries}
    first, _, last = (by_place[place] for place in primaries(cluster))
    moving_key, visits = last.redis.randomkey(), count()
    slot, listed = shards.slot_of(moving_key), cluster.primaries

    def dodging():
        """For two passes, moves the key off each shard just before that shard is scanned."""
        for node, client in listed().items():
            here = by_place[str(node)]
            if next(visits) < 2 * len(by_place) and here.redis.keys(moving_key):
                with shards.moving(slot, last if here is first else first):
                    pass
            yield client

    cluster.primaries = lambda: SimpleNamespace(values=dodging)
    assert sorted(cluster.scan_iter("doubloon:*", 1000)) == sorted(map(str.encode, OUR_KEYS))


def test_the_refusal_names_each_primary_that_can_lose_writes(shards, cluster):
    safe, *unsafe = shards.primaries
    safe.redis.config_set("appendonly", "yes", "appendfsync", "always")
    with pytest.raises(UnsuitableStoreError) as refused:
        check_durability(cluster, parse(shards.url))
    safe.redis.config_set("appendonly", "no")
    assert [node for node in shards.primaries if node.place in str(refused.value)] == unsafe


def test_a_shard_killed_mid_play_loses_nothing(site):
    shards = Shards(site, replicas=1)
    server = serve(site, shards.url, "--queue-redis-url", site.node().url)
    with Traffic(server) as traffic, connect(shards.url, replicas=1) as redis:
        redis.set("{moving}stays", 1)
        with shards.moving(shards.slot_of("{moving}")):
            assert (redis.incr("{moving}stays"), redis.incr("{moving}new")) == (2, 1)
        victim = shards.primaries[0]
        victim.kill()
        with pytest.raises(StoreError):
            require_available(redis)
        eventually(lambda: victim.id not in ids_of_owners(shards.primaries[1]), "a failover")
        # The new primary has no replica until the old one is back.
        with connect(shards.url, replicas=None) as newcomer:
            eventually(lambda: "0 of the primary's 1 replicas" in error_from(newcomer.ping))
        victim.start()
        traffic.await_moves(30)


def ids_of_owners(node):
    return {owner[2] for _, _, owner, *_ in node.call("CLUSTER", "SLOTS")}
