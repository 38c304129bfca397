"""With default settings, no failover loses an acknowledged write."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from doubloon.redisclient.quorum import REPLICAS_KEY, TooFewReplicasError
from doubloon.runtime.process import StartupError
from doubloon.runtime.store_check import check_store
from doubloon.store import Location, connect, keys
from tests.machines.clients import Balancer, ask_until_served, run_command, serve
from tests.machines.forwarder import Forwarder
from tests.machines.servers import HOST, SentinelGroup, Shards, error_from, retry_until
from tests.support.client import AI, DOWN, GUEST, PASS, Api, frames, ok, refusal
from tests.support.sockets import Socket
from tests.support.waiting import TIMEOUT_SECONDS, eventually

SAFE = ("appendonly yes", "appendfsync always")
WRITERS = 4


@contextmanager
def creating_matches(server):
    """Yields a function that waits for more matches. At the end, each that got 201 must exist."""
    created, done = [], threading.Event()

    def create():
        while not done.is_set():
            created.append(api.create().path)
            # Without a pause, there would be thousands of matches to check.
            time.sleep(0.02)

    def await_more():
        wanted = len(created) + 5 * WRITERS
        eventually(lambda: len(created) >= wanted, "more matches")

    with Api(transport=Balancer([server])) as api, ThreadPoolExecutor(WRITERS) as threads:
        writers = [threads.submit(create) for _ in range(WRITERS)]
        try:
            await_more()
            yield await_more
            await_more()
        finally:
            done.set()
        for writer in writers:
            writer.result()
        lost = [path for path in created if api.get(path).status_code != 200]
    assert not lost, f"lost {len(lost)} of {len(created)}"


def test_a_planned_sentinel_failover_under_load(site):
    group = SentinelGroup(site, replicas=1, sentinels=1)
    with creating_matches(serve(site, group.url, "--ai-workers", 0)):
        old = group.primary
        group.fail_over()
        retry_until(lambda: old.redis.role()[0] == b"slave", "the old primary to step down")


def test_a_planned_cluster_failover_under_load(site):
    shards = Shards(site, replicas=1)
    server = serve(site, shards.url, "--ai-workers", 0, "--queue-redis-url", site.node().url)
    with creating_matches(server) as await_more:
        for replica, mode in zip(shards.nodes[3:], ([], ["FORCE"], ["TAKEOVER"]), strict=True):
            replica.call("CLUSTER", "FAILOVER", *mode)
            retry_until(lambda it=replica: it.redis.role()[0] == b"master", "the promotion")
            await_more()


def assert_refuses_writes(url, key="fact"):
    """Uses a new client, which has never seen the replicas connected."""
    with connect(url, replicas=None) as redis, pytest.raises(TooFewReplicasError):
        redis.incr(key)


def test_a_replica_with_a_broken_link_is_waited_for_as_sentinel_can_promote_it(site):
    group = SentinelGroup(site, replicas=2, sentinels=1, last_priority=1)
    primary, _, preferred = group.nodes
    with connect(group.url, replicas=None) as redis:
        assert redis.incr("fact") == 1
        preferred.break_link(primary)
        with pytest.raises(TooFewReplicasError, match="1 of the primary's 2 replicas"):
            redis.incr("fact")
        assert_refuses_writes(group.url)
        group.fail_over()
        assert (group.primary, preferred.redis.get("fact")) == (preferred, b"1")


def test_a_replica_that_sentinel_never_promotes_is_not_awaited_and_does_not_count(site):
    group = SentinelGroup(site, replicas=2, sentinels=1, last_priority=0)
    primary, candidate, unpromotable = group.nodes
    with connect(group.url, replicas=None) as redis:
        retry_until(redis.ping, "both replicas")
        unpromotable.break_link(primary)
        retry_until(lambda: redis.incr("fact"), "a write without that replica")
        unpromotable.restore_link()
        primary.await_replica(unpromotable)
        candidate.break_link(primary)
        assert_refuses_writes(group.url)


def test_a_shard_waits_for_a_replica_with_a_broken_link_but_not_for_a_dead_one(site):
    shards = Shards(site, replicas=1)
    primary, replica, spare = shards.primaries[0], shards.nodes[3], shards.add_node()
    shards.settle()
    spare.call("CLUSTER", "REPLICATE", primary.id)
    primary.await_replica(spare)
    retry_until(
        lambda: len(primary.call("CLUSTER", "REPLICAS", primary.id)) == 2, "the second replica"
    )
    key = next(it for it in "abcdefgh" if shards.owner(shards.slot_of(it)) is primary)
    replica.break_link(primary)
    assert_refuses_writes(shards.url, key)
    replica.kill()
    with connect(shards.url, replicas=None) as redis:
        retry_until(lambda: redis.set(key, 1), "a write without it")
    assert spare.redis.keys() == [key.encode()]


def test_one_address_waits_for_the_replicas_that_it_has_had_until_they_are_gone(site):
    primary = site.node()
    with connect(primary.url, replicas=None) as redis:
        assert redis.incr("fact") == 1
        assert primary.redis.keys() == [b"fact"]
        first, second = site.replica(primary), site.replica(primary)
        with second.hung():
            eventually(
                lambda: "1 of the primary's 2" in error_from(redis.ping), "the wait for both"
            )
        second.break_link(primary)
        assert_refuses_writes(primary.url)
        second.kill()
        retry_until(lambda: redis.set("fact", 2), "a write without it")
        assert first.redis.get("fact") == b"2"

        first.kill()
        eventually(lambda: not primary.replica_ports())
        with pytest.raises(StartupError, match=f"DEL {REPLICAS_KEY}"):
            check_store(Location(primary.url), allow_data_loss=True)
        run_command(site, "export", "backup", DOUBLOON_REDIS_URL=primary.url)
        primary.redis.delete(REPLICAS_KEY)
        retry_until(lambda: redis.set("fact", 3), "a write alone")


@pytest.mark.parametrize("old_primary", ["follows", "is never told"])
def test_a_failover_behind_one_address_loses_nothing_and_every_part_follows(site, old_primary):
    old = site.node()
    new, other = site.replica(old), site.replica(old)
    address = site.enter_context(Forwarder(old))
    server = serve(site, address.url)
    table = server.api.create(GUEST, AI)
    socket = site.enter_context(Socket(server.port))
    ask_until_served(socket, "follow", match=table.id, after=-1)
    with table.stream():
        eventually(lambda: old.redis.pubsub_numsub(keys.APPEND_CHANNEL)[0][1], "a subscription")
        with creating_matches(server):
            new.redis.replicaof("NO", "ONE")
            # The other replica still answers the old primary.
            eventually(lambda: server.api.get(table.path).status_code == 503, "a refusal")
            assert "has too few replicas" in server.api.get(table.path).json()["detail"]
            address.node = new
            for node in (other, old) if old_primary == "follows" else (other,):
                node.redis.replicaof(HOST, new.port)
                new.await_replica(node)
    # A stream that reads during the failover closes, and its client opens it again.
    eventually(lambda: server.api.get(table.path).is_success, "the new primary")
    with table.stream() as stream:
        eventually(lambda: new.redis.pubsub_numsub(keys.APPEND_CHANNEL)[0][1], "the subscription")
        eventually(lambda: any(it["cmd"].startswith("bl") for it in new.redis.client_list()), "RQ")
        with Api(transport=Balancer([server])) as table.api:
            ok(table.move(0, DOWN, seq=0))
            ok(table.move(0, PASS, seq=1))
            assert table.get(0, wait=TIMEOUT_SECONDS)["turn"] == 0
            log = table.log()
        assert any(frame.get("id") == "3" for frame in frames(stream.iter_lines()))
    assert socket.entries_until(len(log) - 1) == log
    eventually(lambda: server.api.get("/readyz").is_success, "the workers")


def test_a_subscription_leaves_a_demoted_primary_that_still_passes_messages_on(site):
    old = site.node()
    new = site.replica(old)
    address = site.enter_context(Forwarder(old))
    server = serve(site, address.url, "--ai-workers", 0, "--wait-replicas", 0)
    table = server.api.create(GUEST, AI)

    def subscribed_to(node):
        # Publishes, as a silent subscription would be replaced anyway.
        node.redis.publish(keys.APPEND_CHANNEL, "")
        server.api.get(table.path)
        return node.redis.pubsub_numsub(keys.APPEND_CHANNEL)[0][1]

    with table.stream():
        eventually(lambda: subscribed_to(old), "a subscription")
        old.redis.wait(1, 1000 * TIMEOUT_SECONDS)
        new.redis.replicaof("NO", "ONE")
        address.node = new
        old.redis.replicaof(HOST, new.port)
        eventually(lambda: subscribed_to(new), "the subscription to move")


def test_no_idle_connection_stays_with_the_old_primary_once_the_new_one_is_seen(site):
    old, new = site.node(), site.node()
    address = site.enter_context(Forwarder(old))
    with connect(address.url) as redis:
        pool = redis.connection_pool
        idle = pool.get_connection()
        address.node = new
        fresh = pool.get_connection()
        pool.release(fresh)
        pool.release(idle)
        redis.set("fact", 1)
    assert (old.redis.get("fact"), new.redis.get("fact")) == (None, b"1")


def test_a_demoted_primary_is_not_read_from_even_by_a_client_that_waits_for_no_replica(site):
    old, new = site.node(), site.node()
    address = site.enter_context(Forwarder(old))
    server = serve(site, address.url, "--ai-workers", 0, "--wait-replicas", 0)
    table = server.api.create()
    # The old primary never gets the new primary's data, and so keeps the match.
    old.redis.config_set("masterauth", "wrong", "masteruser", "nobody")
    old.redis.replicaof(HOST, new.port)
    eventually(lambda: server.api.get(table.path).status_code == 503, "a refusal")
    address.node = new
    eventually(lambda: server.api.get(table.path).status_code != 503, "the new primary")
    assert refusal(server.api.get(table.path)) == (404, "not_found")
    assert new.redis.exists(keys.log(server.api.create().id))


def test_a_replica_that_could_be_promoted_needs_safe_settings_too(site):
    primary = site.node(*SAFE)
    site.replica(primary, *SAFE)
    site.replica(primary, "replica-priority 0")
    check_store(Location(primary.url))
    stock = site.replica(primary)
    with pytest.raises(
        StartupError, match=f"appendfsync always` on the replica {stock.place}, and"
    ):
        check_store(Location(primary.url))
