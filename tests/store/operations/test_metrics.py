"""On a real server, the totals never fall other than to zero."""

import pytest

from doubloon.store import connect
from doubloon.store.operations.metrics import Metrics
from tests.support.processes import ExternalStore, free_port
from tests.support.waiting import eventually

DURABLE = ["--appendonly", "yes", "--appendfsync", "always"]


def count(metrics, by):
    metrics.count("conflicts", by=by)
    metrics.flush()


def total(metrics):
    return metrics.counters().get(("conflicts",), 0)


@pytest.mark.parametrize("counted_meanwhile", [0, 1])
@pytest.mark.parametrize(("options", "kept"), [([], 0), (DURABLE, 7)], ids=["snapshot", "durable"])
def test_a_restart_keeps_all_of_a_total_or_none(tmp_path, options, kept, counted_meanwhile):
    with ExternalStore(tmp_path, *options) as first, connect(first.url) as redis:
        metrics = Metrics(redis)
        count(metrics, 5)
        redis.save()
        count(metrics, 2)
        assert total(metrics) == 7
    with ExternalStore(tmp_path, *options) as second, connect(second.url) as redis:
        metrics = Metrics(redis)
        if counted_meanwhile:
            count(metrics, counted_meanwhile)
        assert total(metrics) == kept + counted_meanwhile
        count(metrics, 3)
        assert total(metrics) == kept + counted_meanwhile + 3


def test_a_replica_that_takes_over_starts_from_zero(tmp_path):
    port, other = str(free_port()), tmp_path / "r"
    other.mkdir()
    listening = ["--bind", "127.0.0.1", "--port", port, "--repl-diskless-sync-delay", "0"]
    with (
        ExternalStore(tmp_path, *DURABLE, *listening) as primary,
        ExternalStore(other, *DURABLE, "--replicaof", "127.0.0.1", port) as replica,
        connect(primary.url) as old,
        connect(replica.url) as new,
    ):
        metrics = Metrics(old)
        count(metrics, 5)
        eventually(lambda: new.dbsize() == old.dbsize(), "the replica")
        new.replicaof("NO", "ONE")
        count(metrics, 2)
        assert (total(metrics), total(Metrics(new))) == (7, 0)


def test_a_server_that_restarts_full_gives_its_totals(tmp_path):
    with ExternalStore(tmp_path, *DURABLE) as first, connect(first.url) as redis:
        count(Metrics(redis), 5)
    with ExternalStore(tmp_path, *DURABLE) as second, connect(second.url) as redis:
        redis.config_set("maxmemory", 1)
        assert total(Metrics(redis)) == 5


def test_a_user_without_info_or_config_still_counts(tmp_path):
    with ExternalStore(tmp_path) as store, connect(store.url) as redis:
        redis.execute_command("ACL SETUSER default -info -config")
        metrics = Metrics(redis)
        count(metrics, 5)
        assert total(metrics) == 5
