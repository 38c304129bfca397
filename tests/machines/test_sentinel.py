"""Play through failovers, and how clients follow the sentinels."""

import threading

import pytest

from doubloon.redisclient.quorum import TooFewReplicasError
from doubloon.store import StoreError, connect, keys
from doubloon.store.log.notifications import Wakeups
from tests.machines.playing import Balancer, Crowd, check_backups, serve
from tests.machines.servers import Watched, soon
from tests.support.client import DOWN, SSE, Api, ok, refusal
from tests.support.waiting import PATIENCE_SECONDS, eventually

UNAVAILABLE = (503, "unavailable")


def test_a_primary_killed_mid_play_loses_nothing_and_play_goes_on_without_it(site):
    watched = Watched(site, replicas=2)
    server = serve(site, watched.url)
    with Crowd(server) as crowd:
        first = watched.primary
        watched.sentinels[0].kill()
        crowd.play_on(30)
        first.kill()
        watched.await_successor(first)
        crowd.play_on(30)
    check_backups(site, server.api, watched.primary.redis.flushall, DOUBLOON_REDIS_URL=watched.url)


@pytest.mark.parametrize("way", ["default", "pausing the primary"])
def test_a_primary_that_is_replaced_while_it_runs_loses_nothing_by(site, way):
    watched, pausing = Watched(site, replicas=2, sentinels=1), way == "pausing the primary"
    server = serve(site, watched.url, *(["--wait-replicas", 1] if pausing else []))
    with Crowd(server) as crowd:
        old = watched.primary
        if pausing:
            # For longer than the manual says, as this machine may be busy.
            old.call("CLIENT", "PAUSE", 20_000, "WRITE")
        watched.fail_over()
        soon(lambda: old.redis.role()[0] == b"slave", "the old primary to step down")
        crowd.play_on(30)


def test_what_no_replica_has_is_lost_and_only_a_server_that_opted_out_ever_showed_it(site):
    watched = Watched(site, replicas=1, sentinels=1)
    primary, replica = watched.nodes
    careless = serve(site, watched.url, "--ai-workers", 0, "--wait-replicas", 0)
    careful = serve(site, watched.url, "--ai-workers", 0, "--wait-replicas", 1)
    told, untold = careless.api.create(), careful.api.create()

    replica.break_link(primary)
    assert ok(told.move(0, DOWN, seq=0))["seq"] == 1
    assert refusal(untold.move(0, DOWN, seq=0)) == UNAVAILABLE
    assert primary.redis.xlen(keys.log(untold.id)) == 2
    assert refusal(untold.move(0, DOWN, seq=0)) == UNAVAILABLE
    assert refusal(careful.api.get(f"{untold.path}/events", headers=SSE)) == UNAVAILABLE

    primary.kill()
    watched.await_successor(primary)
    with Api(transport=Balancer([careless])) as patient:
        assert [ok(patient.get(table.path))["seq"] for table in (told, untold)] == [0, 0]
    site.replica(replica)
    with Api(transport=Balancer([careful])) as untold.api:
        assert ok(untold.move(0, DOWN, seq=0))["seq"] == 1


def test_a_read_waits_for_what_another_connection_wrote_even_on_a_full_store(site):
    primary = site.node("appendonly yes")
    replica = site.replica(primary)
    with connect(primary.url, replicas=1) as redis:
        assert soon(lambda: redis.set("fact", 1), "the replica")
        with replica.hung():
            primary.redis.set("fact", 2)
            with pytest.raises(TooFewReplicasError):
                redis.get("fact")
        primary.redis.config_set("maxmemory", 1)
        journal = primary.redis.info("persistence")["aof_current_size"]
        assert soon(lambda: redis.get("fact"), "the replica") == replica.redis.get("fact") == b"2"
    assert primary.redis.info("persistence")["aof_current_size"] == journal
    assert primary.redis.keys() == replica.redis.keys() == [b"fact"]


def test_clients_and_subscriptions_leave_a_replaced_primary_and_need_no_sentinel_to_stay(site):
    watched = Watched(site, replicas=1, sentinels=1)
    old, new = watched.nodes
    with connect(watched.url) as redis:
        woken = threading.Event()
        Wakeups(redis).add("match", woken)
        assert woken.wait(PATIENCE_SECONDS)
        watched.fail_over()
        soon(lambda: redis.info("server")["tcp_port"] == new.port, "the client to move")
        # Without its sentinel, the old primary is never told, and stays up and silent.
        watched.sentinels[0].kill()
        eventually(lambda: new.redis.publish(keys.APPEND_CHANNEL, "other"), "the subscription")
        woken.clear()
        redis.publish(keys.APPEND_CHANNEL, "match")
        assert woken.wait(PATIENCE_SECONDS)

        # Whatever the sentinels last said, a replica is not read from.
        new.redis.replicaof(*old.place.split(":"))
        new.redis.client_kill_filter(_type="normal")
        with pytest.raises(StoreError, match="is not the primary"):
            redis.get("anything")


def test_a_sentinel_that_missed_a_failover_is_not_believed(site):
    watched = Watched(site, replicas=1, sentinels=1)
    watched.fail_over()
    cut_off = Watched(site, replicas=0, sentinels=1)
    with connect(f"redis+sentinel://{cut_off.sentinels[0].place},{watched.place}") as redis:
        assert redis.info("server")["tcp_port"] == watched.nodes[1].port
