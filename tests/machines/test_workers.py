"""The workers go on through a failover."""

import json

import pytest

from doubloon.store import keys
from tests.machines.clients import serve
from tests.machines.forwarder import Forwarder
from tests.machines.servers import HOST
from tests.support.client import AI, GUEST
from tests.support.waiting import eventually

POOLS = ["background worker", "quick worker", "search worker"]


def waiting_workers(node):
    return sum(client["cmd"].startswith("bl") for client in node.redis.client_list())


@pytest.mark.parametrize("quick_worker", ["idle", "lingering"])
def test_a_worker_whose_primary_is_demoted_logs_one_warning_at_most_and_resumes(site, quick_worker):
    old = site.node()
    new = site.replica(old)
    address = site.enter_context(Forwarder(old))
    server = serve(site, site.node().url, "--ai-workers", 1, "--queue-redis-url", address.url)
    eventually(lambda: waiting_workers(old) == len(POOLS), "the workers")
    if quick_worker == "lingering":
        server.api.create(AI, GUEST)
        eventually(lambda: old.redis.pubsub_numsub(keys.work_channel(0))[0][1], "a subscription")
    new.redis.replicaof("NO", "ONE")
    address.node = new
    old.redis.replicaof(HOST, new.port)
    eventually(lambda: waiting_workers(new) == len(POOLS), "the workers to resume")

    table = server.api.create(AI, GUEST)
    eventually(lambda: table.get()["turn"] == 1, "the AI's move")
    assert "Traceback" not in server.output
    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    of_workers = sorted((line["role"], line["level"]) for line in lines if line["role"] in POOLS)
    expected = [(pool, "warning") for pool in POOLS]
    if quick_worker == "lingering" and ("quick worker", "warning") not in of_workers:
        # It was not blocked on Redis, so its pool may find the new primary before a command fails.
        expected.remove(("quick worker", "warning"))
    assert of_workers == expected, server.output
