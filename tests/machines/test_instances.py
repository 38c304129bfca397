"""Several servers and workers on one Redis, and what happens when that Redis fails."""

import signal
import socket
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from threading import get_ident

import gevent.socket
import pytest

from doubloon.redisclient.pools import MAX_CONNECTIONS
from doubloon.store import StoreError, connect
from doubloon.store.work.outbox import Work
from doubloon.store.work.queues import JobQueues
from tests.machines.clients import Traffic, serve
from tests.machines.servers import HOST
from tests.support.client import AI, DOWN, GUEST, PASS, ok, refusal
from tests.support.processes import Command
from tests.support.waiting import TIMEOUT_SECONDS, concurrently, eventually


def test_clients_and_streams_switch_between_two_servers_and_outlive_one(site):
    store = site.node()
    servers = [serve(site, store.url, "--ai-workers", 0) for _ in range(2)]
    worker = ["worker", "--redis-url", store.url, "--allow-data-loss"]
    workers = [site.enter_context(Command(site.directory, worker, "Working for")) for _ in range(2)]
    with Traffic(*servers) as traffic:
        traffic.await_moves(60)
        store.redis.script_flush()
        traffic.await_moves()
        servers[0].stop(signal.SIGKILL)
        workers[0].stop(signal.SIGKILL)
        traffic.await_moves()


def status(server, path):
    """Uses http.client, as httpx's pool fails under this many threads."""
    with closing(HTTPConnection(HOST, server.port, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


def test_a_hung_store_fails_more_requests_than_there_are_connections_and_then_serves(site):
    store = site.node("appendonly yes", "appendfsync always")
    server = serve(site, store.url, "--ai-workers", 0)
    table = server.api.create()
    requests = [partial(status, server, table.path)] * (MAX_CONNECTIONS + 30)
    with store.hung():
        assert set(concurrently(requests)) == {503}
    assert set(concurrently(requests)) == {200}

    store.kill()
    assert refusal(table.move(0, DOWN)) == (503, "unavailable")
    store.start()
    assert set(concurrently(requests)) == {200}


def test_a_restart_between_two_requests_fails_neither(site):
    store = site.node()
    with connect(store.url) as redis:
        blocked = [partial(redis.blpop, ["nothing"], 0.2)] * 8
        concurrently(blocked)
        store.kill()
        store.start()
        assert concurrently(blocked) == [None] * 8


def test_after_one_failure_no_older_connection_is_used(site):
    store = site.node()
    with connect(store.url) as redis:
        concurrently([partial(redis.blpop, ["nothing"], 0.2)] * 8)
        newest = store.redis.client_id()
        older = {int(it["id"]) for it in store.redis.client_list()} - {newest}
        with store.hung(), pytest.raises(StoreError):
            redis.ping()

        def own_id():
            return (
                redis.pipeline(transaction=False).blpop(["nothing"], 0.2).client_id().execute()[1]
            )

        assert len(older) > 1
        assert not older & set(concurrently([own_id] * 8))


def test_a_unix_socket_whose_backlog_is_full_is_a_store_error(short_dir, monkeypatch):
    """Web processes use gevent's sockets, which then time out."""
    monkeypatch.setattr(socket, "socket", gevent.socket.socket)
    with socket.socket(socket.AF_UNIX) as listener, ExitStack() as clients:
        listener.bind(f"{short_dir}/s")
        listener.listen(0)
        for _ in range(3):
            with pytest.raises(StoreError):
                clients.enter_context(connect(f"unix://{short_dir}/s", timeout=0.1)).ping()


def test_only_the_first_announcement_waits_for_a_hung_queue(site, caplog):
    queue = site.node()
    with connect(queue.url, timeout=1) as redis:
        jobs, senders = JobQueues(redis), []
        send = redis.execute_command
        redis.execute_command = lambda *a, **k: senders.append(get_ident()) or send(*a, **k)
        with queue.hung():
            for _ in range(20):
                jobs.notify(Work.AI)
        assert senders.count(get_ident()) == 1
        eventually(lambda: jobs.notify(Work.SCORE) or jobs[Work.SCORE].count, "a job")
    assert caplog.text.count("could not enqueue") == 1


def test_play_goes_on_while_the_queues_redis_is_wiped_restarted_or_hung(site):
    store, queue = site.node(), site.node()
    server = serve(site, store.url, "--queue-redis-url", queue.url)
    with Traffic(server) as traffic:
        queue.redis.flushall()
        traffic.await_moves()
        queue.kill()
        first = match_at_ais_turn(server.api)
        queue.start()
        assert first.get(0, wait=TIMEOUT_SECONDS)["turn"] == 0
        with queue.hung():
            second = match_at_ais_turn(server.api)
        assert second.get(0, wait=TIMEOUT_SECONDS)["turn"] == 0
        traffic.await_moves()
    assert store.redis.keys("rq:*") == []
    eventually(lambda: server.api.get("/readyz").is_success, "the workers")


def match_at_ais_turn(api):
    table = api.create(GUEST, AI)
    ok(table.move(0, DOWN))
    ok(table.move(0, PASS))
    return table
