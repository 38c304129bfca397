"""Play through failovers, and how clients follow the sentinels."""

import threading

import pytest

from doubloon.redisclient.quorum import TooFewReplicasError
from doubloon.store import StoreError, connect, keys
from doubloon.store.log.notifications import Notifications
from doubloon_client import run
from tests.client.support import GAME, dive
from tests.machines.clients import Balancer, Traffic, ask_until_served, check_backups, serve
from tests.machines.servers import SentinelGroup, retry_until
from tests.support.client import DOWN, SSE, Api, ok, refusal
from tests.support.sockets import Socket
from tests.support.waiting import TIMEOUT_SECONDS, eventually

UNAVAILABLE = (503, "unavailable")


def test_a_primary_killed_mid_play_loses_nothing_and_play_goes_on_without_it(site):
    group = SentinelGroup(site, replicas=2)
    server = serve(site, group.url)
    with Traffic(server) as traffic:
        first = group.primary
        group.sentinels[0].kill()
        traffic.await_moves(30)
        first.kill()
        group.await_failover(first)
        traffic.await_moves(30)
    check_backups(site, server.api, group.primary.redis.flushall, DOUBLOON_REDIS_URL=group.url)


@pytest.mark.usefixtures("keys")
def test_a_bot_plays_through_a_failover_and_is_asked_once_for_each_move(site, name):
    group = SentinelGroup(site, replicas=2, sentinels=1)
    server, first, asked = serve(site, group.url), group.primary, []

    def bot(match):
        asked.append((match["id"], match["seq"]))
        if len(asked) == 30:
            first.kill()
        return dive(match)

    # `run` returns a match only if its log holds just the moves that the bot sent.
    matches = run(bot, GAME, name=name, url=server.url, matches=8, concurrency=8, fill_after=0)
    assert group.primary is not first
    assert (len(matches), len(set(asked))) == (8, len(asked))


@pytest.mark.parametrize("mode", ["default", "pausing the primary"])
def test_a_primary_that_is_replaced_while_it_runs_loses_nothing(site, mode):
    group, pausing = SentinelGroup(site, replicas=2, sentinels=1), mode == "pausing the primary"
    server = serve(site, group.url, *(["--wait-replicas", 1] if pausing else []))
    with Traffic(server) as traffic:
        old = group.primary
        if pausing:
            # The pause is longer than the manual's, as this machine may be busy.
            old.call("CLIENT", "PAUSE", 20_000, "WRITE")
        group.fail_over()
        retry_until(lambda: old.redis.role()[0] == b"slave", "the old primary to step down")
        traffic.await_moves(30)


def test_an_unreplicated_write_is_lost_and_was_acknowledged_only_with_wait_replicas_0(site):
    group = SentinelGroup(site, replicas=1, sentinels=1)
    primary, replica = group.nodes
    no_wait = serve(site, group.url, "--ai-workers", 0, "--wait-replicas", 0)
    waits = serve(site, group.url, "--ai-workers", 0, "--wait-replicas", 1)
    acknowledged, unacknowledged = no_wait.api.create(), waits.api.create()
    reader = site.enter_context(Socket(waits.port))
    for table in (acknowledged, unacknowledged):
        ask_until_served(reader, "follow", match=table.id)
        reader.push()
    eventually(lambda: primary.redis.pubsub_numsub(keys.APPEND_CHANNEL)[0][1], "a subscription")

    replica.break_link(primary)
    assert ok(acknowledged.move(0, DOWN, seq=0))["seq"] == 1
    assert refusal(unacknowledged.move(0, DOWN, seq=0)) == UNAVAILABLE
    assert primary.redis.xlen(keys.log(unacknowledged.id)) == 2
    assert refusal(unacknowledged.move(0, DOWN, seq=0)) == UNAVAILABLE
    assert refusal(waits.api.get(f"{unacknowledged.path}/events", headers=SSE)) == UNAVAILABLE
    assert reader.refusal("follow", match=acknowledged.id, after=0) == UNAVAILABLE
    assert reader.pushes_so_far() == []

    primary.kill()
    group.await_failover(primary)
    with Api(transport=Balancer([no_wait])) as retrying:
        assert [
            ok(retrying.get(table.path))["seq"] for table in (acknowledged, unacknowledged)
        ] == [0, 0]
    site.replica(replica)
    with Api(transport=Balancer([waits])) as unacknowledged.api:
        made = ok(unacknowledged.move(0, DOWN, seq=0, nonce="another"))
    assert made["seq"] == 1
    assert reader.push()["entries"] == made["entries"]


def test_a_read_waits_for_what_another_connection_wrote_even_on_a_full_store(site):
    primary = site.node("appendonly yes")
    replica = site.replica(primary)
    with connect(primary.url, replicas=1) as redis:
        assert retry_until(lambda: redis.set("fact", 1), "the replica")
        with replica.hung():
            primary.redis.set("fact", 2)
            with pytest.raises(TooFewReplicasError):
                redis.get("fact")
        primary.redis.config_set("maxmemory", 1)
        aof_size = primary.redis.info("persistence")["aof_current_size"]
        assert (
            retry_until(lambda: redis.get("fact"), "the replica")
            == replica.redis.get("fact")
            == b"2"
        )
    assert primary.redis.info("persistence")["aof_current_size"] == aof_size
    assert primary.redis.keys() == replica.redis.keys() == [b"fact"]


def test_clients_and_subscriptions_leave_a_replaced_primary_and_need_no_sentinel_to_stay(site):
    group = SentinelGroup(site, replicas=1, sentinels=1)
    old, new = group.nodes
    with connect(group.url) as redis:
        woken = threading.Event()
        Notifications(redis).subscribe("match", lambda _: woken.set())
        assert woken.wait(TIMEOUT_SECONDS)
        group.fail_over()
        retry_until(lambda: redis.info("server")["tcp_port"] == new.port, "the client to move")
        # Without its sentinel, the old primary is never told, and stays up and silent.
        group.sentinels[0].kill()
        eventually(lambda: new.redis.publish(keys.APPEND_CHANNEL, "other"), "the subscription")
        woken.clear()
        redis.publish(keys.APPEND_CHANNEL, "match")
        assert woken.wait(TIMEOUT_SECONDS)

        # Whatever the sentinels last said, a replica is not read from.
        new.redis.replicaof(*old.place.split(":"))
        new.redis.client_kill_filter(_type="normal")
        with pytest.raises(StoreError, match="is not the primary"):
            redis.get("anything")


def test_a_sentinel_that_missed_a_failover_is_not_believed(site):
    group = SentinelGroup(site, replicas=1, sentinels=1)
    group.fail_over()
    cut_off = SentinelGroup(site, replicas=0, sentinels=1)
    with connect(f"redis+sentinel://{cut_off.sentinels[0].place},{group.place}") as redis:
        assert redis.info("server")["tcp_port"] == group.nodes[1].port
