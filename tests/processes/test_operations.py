"""Logs, metrics, archiving and the operator's commands, on a real server."""

import json
import socket
from contextlib import ExitStack

import pytest

from doubloon.store import connect, keys
from tests.support.client import AI, DOWN, GUEST, Api, Table, bearer, frames, ok
from tests.support.logs import finished, ndjson
from tests.support.metrics import metric_value
from tests.support.players import Player
from tests.support.processes import Server, run
from tests.support.waiting import eventually

# A sitecustomize.py with which a `random` AI's move ends the worker, as a crash in C code would.
CRASH = """
import os, sys
if "doubloon_workers.processes.worker" in sys.orig_argv:
    import doubloon.store.work.outbox as outbox, doubloon_workers.jobs.ai_moves as jobs
    outbox.LEASE_SECONDS, original = 1, jobs.safe_move
    jobs.safe_move = lambda *given: os._exit(70) if given[2] == "random" else original(*given)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Has two web workers, logs every request, and archives matches as soon as they end."""
    directory = tmp_path_factory.mktemp("operations")
    (directory / "sitecustomize.py").write_text(CRASH)
    (directory / "data").mkdir(0o755)
    options = ["--log-level", "debug", "--archive-after-days", 0]
    with Server(directory, *options, PYTHONPATH=str(directory)) as running:
        yield running


def logged(server, **facts):
    lines = (json.loads(it) for it in server.output.splitlines() if it.startswith("{"))
    return [line for line in lines if facts.items() <= line.items()]


def test_a_requests_log_line_has_its_id_and_no_credential(server):
    api, ada = server.api, Player(server.api, "Ada")
    table = api.create(seed="a seed to keep")
    token = table.tokens[0]
    reply = table.move(1, DOWN)
    api.get(f"/v1/matches/{token}?token={token}", headers=bearer(ada.key))
    api.get(f"/{ada.key}")
    api.post("/v1/moves", json={"moves": [{"match": table.id, "token": token, "move": DOWN}]})
    for broken in (
        f"GET /?key={token} NONSENSE",
        f"GET / HTTP/1.1\r\nAuthorization Bearer {token}",
    ):
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(f"{broken}\r\n\r\n".encode())
            assert raw.recv(12) == b"HTTP/1.1 400"

    [line] = logged(server, request_id=reply.headers["X-Request-Id"])
    assert (
        line.items()
        >= {
            "role": "web",
            "method": "POST",
            "route": "/v1/matches/{id}/moves",
            "match": table.id,
            "status": 409,
            "code": "not_your_turn",
            "address": "127.0.0.1",
        }.items()
    )
    secret = ok(table.resign(0))["entries"][-1]["events"][-1]["secret"]
    assert [it for it in (*table.tokens, ada.key, "a seed", secret) if it in server.output] == []


def test_the_metrics_add_up_all_processes(server):
    api, game = server.api, {"game": "vigo"}

    def both_have_served():
        lines = logged(server, route="/v1/matches/{id}/events")
        return len({line["pid"] for line in lines}) == 2

    table, opened = api.create(**game), 0
    with ExitStack() as streams:
        while not both_have_served():
            assert opened < 500
            own = streams.enter_context(Api(server.url))
            streams.enter_context(Table(own, table.created).stream())
            opened += 1
        eventually(lambda: metric_value(api, "open_streams") == opened, "the streams to count")
    eventually(lambda: metric_value(api, "open_streams") == 0, "the streams to end")

    table = api.create(GUEST, AI, **game)
    table.play_out()
    movers = [entry["by"] for entry in table.log()[1:]]
    for by in ("player", "ai"):
        eventually(
            lambda by=by: metric_value(api, "moves_total", **game, by=by) == movers.count(by), by
        )


def test_a_match_that_kills_its_workers_is_set_aside_and_the_others_go_on(server, tmp_path):
    fatal = server.api.create({"kind": "ai", "level": "random"}, GUEST)
    server.api.create(GUEST, AI).play_out()
    [line] = eventually(lambda: logged(server, message="a match is set aside"), "the report")
    assert line["match"] == fatal.id
    assert server.output.count("exited with status 70") == 3
    server.api.create(GUEST, AI).play_out()
    listed = run("set-aside", "--data-dir", server.data_dir, cwd=tmp_path)
    assert (listed.returncode, listed.stdout.split()[0]) == (1, fatal.id)


def test_the_archiver_moves_a_match_and_nobody_else_can_read_the_data(server):
    table = server.api.short_match()
    file = server.data_dir / "archive" / table.id[:2] / f"{table.id}.ndjson.gz"
    with connect(server.store_url) as redis:
        eventually(lambda: not redis.exists(keys.log(table.id)), "the archiving")
    assert (file.exists(), len(table.log())) == (True, 6)
    assert table.id in server.api.get("/v1/matches").text
    paths = [server.data_dir, *server.data_dir.rglob("*")]
    assert [path for path in paths if path.exists() and path.stat().st_mode & 0o077] == []


def test_a_start_without_the_archive_says_so(server, tmp_path):
    server.api.short_match()
    eventually(lambda: metric_value(server.api, "matches_archived_total"), "the archiving")
    options = ["--redis-url", server.store_url, "--ai-workers", 0, "--web-workers", 1]
    with Server(tmp_path, *options) as other:
        assert "name their directory with --archive-dir" in other.output


def test_deleting_a_match_ends_its_streams(server, tmp_path):
    table = server.api.create()
    with table.stream() as reply:
        stream = frames(reply.iter_lines())
        assert next(frame for frame in stream if "data" in frame)["id"] == "0"
        deleted = run("delete", "match", table.id, "--data-dir", server.data_dir, cwd=tmp_path)
        assert deleted.returncode == 0, deleted.stderr
        assert [frame for frame in stream if "data" in frame] == []


def test_a_directory_that_holds_other_files_keeps_its_permissions(tmp_path):
    tmp_path.chmod(0o755)
    (tmp_path / "log").write_bytes(ndjson(finished("deep-sea")))
    assert run("import", "log", "--data-dir", tmp_path, cwd=tmp_path).returncode == 0
    modes = [it.stat().st_mode & 0o777 for it in (tmp_path, tmp_path / "appendonlydir")]
    assert modes == [0o755, 0o700]


def test_archiving_from_an_outside_store_needs_a_directory_that_works(server, tmp_path):
    command = ["worker", "--redis-url", server.store_url, "--archive-after-days", 1]
    (tmp_path / "file").touch()
    for more, cause in [
        ([], "needs --archive-dir"),
        (["--archive-dir", "file"], "not a directory"),
    ]:
        refused = run(*command, *more, cwd=tmp_path)
        assert (refused.returncode, cause in refused.stderr) == (1, True), refused.stderr


def test_the_embedded_store_has_no_replicas_to_wait_for(tmp_path):
    refused = run("serve", "--port", 0, "--data-dir", "d", "--wait-replicas", 1, cwd=tmp_path)
    assert (refused.returncode, "has no replicas" in refused.stderr) == (1, True)


def test_a_command_that_runs_once_needs_no_queue(server, tmp_path):
    where = ["--data-dir", server.data_dir, "--queue-redis-url", f"unix://{tmp_path}/none"]
    assert run("export", "backup", *where, cwd=tmp_path).returncode == 0
