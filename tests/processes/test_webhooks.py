"""Webhooks from a real server, to receivers on loopback."""

import signal
from threading import Thread

import pytest
from redis import OutOfMemoryError
from werkzeug.serving import make_server

from doubloon.store import connect
from tests.support.client import AI, DOWN, GUEST, PASS, ok
from tests.support.manual import code_blocks
from tests.support.metrics import metric_value
from tests.support.players import Player
from tests.support.processes import Command, ExternalStore, Server, alive
from tests.support.receivers import HANG, Receiver
from tests.support.waiting import TIMEOUT_SECONDS, eventually

LOOPBACK = ["--webhook-networks", "127.0.0.1"]
# A sitecustomize.py. A request outlasts every test, and a dead deliverer's lease ends soon.
TIME_LIMITS = """
import sys
if "doubloon_workers.processes.deliverer" in sys.orig_argv:
    from doubloon_workers.webhooks import deliverer, sender
    deliverer.LEASE_SECONDS, sender.TIMEOUT_SECONDS = 1, 3600
"""


def serve(directory):
    (directory / "sitecustomize.py").write_text(TIME_LIMITS)
    return Server(directory, "--web-workers", 1, *LOOPBACK, PYTHONPATH=str(directory))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def player(server, name):
    return Player(server.api, name)


def turns_for(player, count):
    return {player.create(player.seat, GUEST).id for _ in range(count)}


def matches_in(events):
    return {it["data"]["match"] for it in events}


def test_the_manuals_receiver_plays_a_whole_match(server, player, name, monkeypatch):
    [source] = code_blocks("docs/webhooks.md", "python")
    listener = make_server("127.0.0.1", 0, None, threaded=True)
    url = f"http://127.0.0.1:{listener.port}/doubloon"
    secret = ok(player.call("PUT", "/v1/me/webhook", {"url": url}))["secret"]
    variables = {"WEBHOOK_SECRET": secret, "DOUBLOON_KEY": player.key, "DOUBLOON_URL": server.url}
    for variable, value in (variables | {"no_proxy": "*"}).items():
        monkeypatch.setenv(variable, value)
    module = {"__name__": "app"}
    exec(source, module)
    listener.app = module["app"]
    Thread(target=listener.serve_forever, daemon=True).start()
    try:
        assert listener.app.test_client().post("/doubloon", data="{}").status_code == 401
        host = Player(server.api, f"{name} host")
        table = host.create(host.seat, player.seat)
        eventually(lambda: table.get()["status"] == "playing", "the bot to join")
        table.play_out()
        eventually(lambda: player.get("/v1/me/webhook")["pending"] == 0)
    finally:
        listener.shutdown()
        module["server"].close()
    assert player.get("/v1/me/webhook")["last_failure"] is None
    eventually(lambda: metric_value(server.api, "webhook_attempts_total", outcome="delivered"))


def test_a_failed_delivery_is_retried_after_a_pause(player):
    with Receiver(lambda _: 204 if hook.calls else 500) as hook:
        hook.subscribe(player)
        turns_for(player, 1)
        hook.await_accepted(1)
    failed, retry = hook.calls
    assert (retry.id, retry.body) == (failed.id, failed.body)
    assert int(retry.headers["webhook-timestamp"]) > int(failed.headers["webhook-timestamp"])


def test_hanging_receivers_hold_up_no_other_receiver_and_no_ai(server, player, name):
    with Receiver(HANG) as hanging, Receiver() as healthy:
        stuck = [Player(server.api, f"{name} {number}") for number in range(40)]
        for it in stuck:
            hanging.subscribe(it)
            table = it.create(it.seat, AI)
        eventually(lambda: len(hanging.calls) == len(stuck))
        healthy.subscribe(player)
        matches = turns_for(player, 3)
        assert matches_in(healthy.await_accepted(3)) == matches
        ok(table.move(0, DOWN))
        assert ok(table.move(0, PASS, {"wait": TIMEOUT_SECONDS}))["turn"] == 0
        for it in stuck:
            assert it.get("/v1/me/webhook")["last_failure"] is None
            it.call("DELETE", "/v1/me/webhook")


def test_deliveries_drain_from_a_full_store(server, player):
    with Receiver(HANG) as hook, connect(server.store_url) as redis:
        hook.subscribe(player)
        matches = turns_for(player, 3)
        eventually(lambda: hook.calls)
        cap = redis.config_get("maxmemory")["maxmemory"]
        # No lower, as the archiver drops the deliveries that exceed their share of the cap.
        redis.config_set("maxmemory", redis.info("memory")["used_memory"] // 4)
        try:
            with pytest.raises(OutOfMemoryError):
                redis.set("probe", 1)
            hook.answer = 204
            hook.released.set()
            assert matches_in(hook.await_accepted(3)) == matches
            eventually(lambda: player.get("/v1/me/webhook")["pending"] == 0)
            assert player.get("/v1/me/webhook")["last_failure"]
        finally:
            redis.config_set("maxmemory", cap)


def test_every_event_arrives_after_the_deliverer_is_killed(server, player):
    with Receiver(HANG) as hook:
        hook.subscribe(player)
        matches = turns_for(player, 5)
        eventually(lambda: hook.calls)
        server.child("deliverer").kill()
        hook.answer = 204
        matches |= turns_for(player, 5)
        assert matches_in(hook.await_accepted(10)) == matches


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=repr)
def test_every_event_arrives_after_a_restart(tmp_path, number):
    with Receiver(HANG) as hook:
        with serve(tmp_path) as server:
            ada = Player(server.api, "Ada")
            hook.subscribe(ada)
            matches, children = turns_for(ada, 5), server.descendants()
            eventually(lambda: hook.calls)
            server.stop(number)
            eventually(lambda: not any(map(alive, children)), "the end of the server")
            assert server.output.partition("Ctrl-C stops it.\n")[2] == ""
        hook.answer = 204
        with serve(tmp_path):
            assert matches_in(hook.await_accepted(5)) == matches


def test_workers_elsewhere_deliver_to_the_networks_that_they_are_given(short_dir):
    with (
        ExternalStore(short_dir, "--appendonly", "yes", "--appendfsync", "always") as store,
        Server(short_dir, "--redis-url", store.url, "--ai-workers", 0, *LOOPBACK) as server,
        Receiver() as hook,
    ):
        ada, worker = Player(server.api, "Ada"), ["worker", "--redis-url", store.url]
        hook.subscribe(ada)
        matches = turns_for(ada, 1)
        with Command(short_dir, worker, "Working for"):
            eventually(lambda: ada.get("/v1/me/webhook")["last_failure"], "the refusal")
        assert hook.calls == []
        with Command(short_dir, worker, "Working for", DOUBLOON_WEBHOOK_NETWORKS="127.0.0.0/8"):
            assert matches_in(hook.await_accepted(1)) == matches
