"""The whole compose file at work: Valkey, two APIs, a worker and nginx."""

import json
import re
import shutil
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

from doubloon.games import current_games
from doubloon.logfiles.decoder import MAX_LOG_BYTES
from doubloon.runtime.embedded_store.memory import default_store_memory
from doubloon.store.operations.durability import DURABLE_SETTINGS
from tests.deployment.stack import Stack
from tests.support import ROOT
from tests.support.client import AI, DOWN, GUEST, PASS, bearer, frames, ok, refusal
from tests.support.players import Player
from tests.support.processes import alive
from tests.support.sockets import Socket
from tests.support.waiting import TIMEOUT_SECONDS, eventually

CLIENT = "127.8.2.1"


@contextmanager
def up(host, image, replicas, **variables):
    with Stack(host, image, **variables) as stack:
        valkey = stack.create("valkey").start().await_health()
        apis = [stack.create("api").start() for _ in range(replicas)]
        worker = stack.create("worker").start()
        stack.dns.replicas = [api.address for api in apis]
        proxy = stack.create("proxy").start()
        # In the order in which Compose stops them.
        containers = [proxy, *apis, worker, valkey]
        for container in containers:
            container.await_health()
        yield SimpleNamespace(
            stack=stack,
            containers=containers,
            valkey=valkey,
            apis=apis,
            worker=worker,
            proxy=proxy,
            api=stack.client(proxy, "8080", address=CLIENT),
        )


@pytest.fixture(scope="module")
def running(host, image):
    with up(host, image, replicas=2) as running:
        yield running


@pytest.fixture
def site(running):
    """The running stack. Whatever a test stops is started again after it."""
    yield running
    restart_stopped(running)


def restart_stopped(site):
    stopped = [it for it in reversed(site.containers) if it.process.poll() is not None]
    for container in stopped:
        container.start()
        if container is site.valkey:
            container.await_health()
    for container in site.containers if stopped else []:
        container.await_health()


def stop_cleanly(site):
    for container in site.containers:
        processes = container.processes()
        assert container.stop() == 0, container.output
        assert not any(map(alive, processes))


def valkey_cli(site, *words):
    done = site.valkey.run("valkey-cli", "-h", "127.0.0.1", "-p", "6379", *words, check=True)
    return done.stdout.decode().split()


def open_socket(site, credential=None):
    port, host = site.stack.ports["8080"], site.proxy.address
    return Socket(port, credential, host, source_address=(CLIENT, 0))


def documented(command):
    """The command line that docker/README.md runs in an API's container."""
    manual = (ROOT / "docker/README.md").read_text()
    return re.search(rf"docker compose exec -T api (doubloon {command}[^<>]*)", manual)[1].split()


def test_a_match_is_played_through_both_replicas_and_streamed_live(site):
    table = site.api.create(GUEST, AI)
    with table.stream() as stream:
        events = (frame for frame in frames(stream.iter_lines()) if "id" in frame)
        match = table.get(0, wait=300)
        match = ok(table.move(0, match["legal_moves"][0]))
        # The match still waits for our move, so these events were not buffered until the end.
        early = [next(events) for _ in range(match["seq"] + 1)]
        assert table.play_out()["status"] == "finished"
        assert [json.loads(frame["data"]) for frame in [*early, *events]] == table.log()
    assert ok(site.api.get(f"{table.path}/audit"))["valid"]
    for api in site.apis:
        assert '"POST"' in api.output


def test_sockets_move_and_follow_through_the_proxy_under_their_clients_address(site):
    table = site.api.create()
    with open_socket(site, table.tokens[0]) as mover, open_socket(site) as reader:
        reader.ok("follow", match=table.id)
        reader.push()
        for move in (DOWN, PASS):
            made = mover.ok("move", match=table.id, move=move)
            assert [it["hash"] for it in reader.push()["entries"]] == [made["hash"]]
        assert mover.refusal("move", match=table.id, move=DOWN) == (409, "not_your_turn")
    request_id = mover.connection.response.headers["X-Request-Id"]
    [outer] = eventually(lambda: site.proxy.logged(request_id))
    [inner] = eventually(
        lambda: [it for api in site.apis for it in api.logged(request_id) if "address" in it]
    )
    assert (outer["status"], outer["address"], inner["address"]) == ("101", CLIENT, CLIENT)


def test_the_page_the_reference_and_the_rules_are_served(site):
    for page in "/", "/docs":
        reply = site.api.get(page)
        assert (reply.status_code, reply.headers["Content-Type"][:9]) == (200, "text/html")
        files = re.findall(r'(?:src|href)="([^":]+\.(?:js|css))"', reply.text)
        assert files
        assert {site.api.get(reply.url.join(file)).status_code for file in files} == {200}
    for game in current_games():
        assert ok(site.api.get(f"/v1/games/{game}"))["how_to_play"]


def test_an_audit_of_32_mib_gets_through(site):
    log = site.api.get(f"{site.api.short_match().path}/log").content
    assert ok(site.api.post("/v1/audits", content=log.ljust(MAX_LOG_BYTES)))["valid"]


def test_the_servers_own_refusal_of_a_body_gets_through(site):
    reply = site.api.post("/v1/matches", content=bytes(256 * 2**10))
    assert refusal(reply) == (413, "too_large")
    assert "proxy" not in reply.json()["detail"]


def test_the_proxy_and_the_api_log_a_request_with_its_id_and_its_client(site):
    request_id = site.api.get("/v1/games").headers["X-Request-Id"]
    [outer] = eventually(lambda: site.proxy.logged(request_id))
    [inner] = eventually(lambda: [line for api in site.apis for line in api.logged(request_id)])
    assert outer["address"] == inner["address"] == CLIENT


def test_the_metrics_are_at_the_api_and_not_at_the_proxy(site):
    assert "doubloon_" in site.stack.client(site.apis[0], "8000").get("/metrics").text
    assert refusal(site.api.get("/metrics")) == (404, "not_found")


def test_every_process_runs_as_the_unprivileged_user(host, site):
    assert {it.uids().real for each in site.containers for it in each.processes()} == {host.user}


def test_the_store_is_durable_and_in_its_volume(site):
    for name, value in {
        **DURABLE_SETTINGS,
        "dir": str(site.stack.volume("store").resolve()),
    }.items():
        assert valkey_cli(site, "config", "get", name) == [name, value]


def test_the_stores_memory_is_capped(site):
    cap = int(valkey_cli(site, "config", "get", "maxmemory")[1])
    # Outside a container, the script does not see the limit of its own control group.
    assert default_store_memory() <= cap <= psutil.virtual_memory().total // 4


def test_the_stores_check_fails_on_an_error_reply(site):
    valkey_cli(site, "acl", "setuser", "default", "-ping")
    try:
        assert not site.valkey.healthy()
    finally:
        valkey_cli(site, "acl", "setuser", "default", "+ping")


def test_without_the_worker_its_check_and_the_apis_fail(site):
    assert site.worker.stop() == 0
    eventually(lambda: not site.worker.healthy(), "the worker's check to fail")
    eventually(lambda: not site.apis[0].healthy(), "the API's check to fail")
    assert site.valkey.healthy()


def test_a_killed_store_fails_the_checks_and_comes_back_with_every_move(site):
    table = site.api.create()
    ok(table.move(0, DOWN))
    log = table.log()
    site.valkey.kill()
    assert not any(it.healthy() for it in (site.valkey, site.worker, *site.apis))
    assert refusal(table.move(0, PASS)) == (503, "unavailable")
    restart_stopped(site)
    assert table.log() == log
    ok(table.move(0, PASS))


def test_the_store_repairs_a_torn_tail_and_does_not_start_without_its_manifest(site):
    table = site.api.create()
    log, aof_dir = table.log(), site.stack.volume("store") / "appendonlydir"
    site.valkey.kill()
    with max(aof_dir.glob("*.incr.aof")).open("ab") as file:
        file.write(b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$1\r\na\r\n$9\r\nto" + bytes(4096))
    manifest, aside = aof_dir / "appendonly.aof.manifest", aof_dir / "aside"
    manifest.rename(aside)
    assert site.valkey.start().process.wait(TIMEOUT_SECONDS) == 1
    assert "manifest is missing" in site.valkey.output.splitlines()[-1]
    aside.rename(manifest)
    restart_stopped(site)
    assert "bytes of a torn write" in site.valkey.output
    assert table.log() == log
    ok(table.move(0, DOWN))


def test_play_goes_on_without_one_replica(site):
    table = site.api.create()
    assert site.apis[0].stop() == 0
    assert not site.apis[0].healthy()
    for seat, move in [(0, DOWN), (0, PASS), (1, DOWN), (1, PASS)]:
        ok(table.move(seat, move))


def test_all_stop_despite_an_open_stream_and_a_backup_restores_into_a_new_volume(site):
    ada = Player(site.api, "Ada")
    table = site.api.create()
    ok(table.move(0, DOWN))
    log = table.log()
    backup = site.apis[0].run(*documented("export"), check=True).stdout
    with table.stream():
        stop_cleanly(site)
    shutil.rmtree(site.stack.volume("store"))
    site.stack.volume("store")
    restart_stopped(site)
    assert refusal(site.api.get(table.path)) == (404, "not_found")

    site.apis[1].run(*documented("import"), input=backup, check=True)
    *restored, last = table.log()
    assert (restored, last["command"]["type"]) == (log, "reseed")
    ok(table.move(0, PASS))
    assert ok(site.api.get("/v1/me", headers=bearer(ada.key)))["name"] == "Ada"


def test_sigterm_ends_a_stream_and_a_socket_cleanly(site):
    with site.api.create().stream() as stream, open_socket(site) as socket:
        events = frames(stream.iter_lines())
        next(events)
        assert [api.stop() for api in site.apis] == [0, 0]
        # A stream that is cut off raises here.
        list(events)
        assert socket.close_code() == 1001
    assert not site.proxy.healthy()


def test_the_settings_close_the_server_limit_it_and_fill_the_archive(host, image):
    settings = {
        "DOUBLOON_ACCESS_KEY": "open-sesame",
        "DOUBLOON_ARCHIVE_AFTER_DAYS": "0",
        "DOUBLOON_RATE_LIMITS": "players_per_address=1/h",
        "DOUBLOON_STORE_MEMORY_MB": "100",
    }
    with up(host, image, replicas=1, **settings) as site:
        assert valkey_cli(site, "config", "get", "maxmemory")[1] == str(100 * 2**20)
        assert refusal(site.api.post("/v1/matches", json={})) == (401, "unauthorized")
        site.api.headers["X-Access-Key"] = "open-sesame"
        Player(site.api, "Ada")
        assert refusal(site.api.post("/v1/players", json={"name": "Bo"})) == (429, "rate_limited")

        table = site.api.short_match()
        log = table.log()
        eventually(lambda: not valkey_cli(site, "keys", f"*:log:{table.id}"), "its archiving")
        assert list(site.stack.volume("archive").rglob(f"{table.id}*"))
        assert table.log() == log
        assert table.id.encode() in site.apis[0].run(*documented("export"), check=True).stdout
        assert not [it for it in site.containers if "open-sesame" in it.output]
