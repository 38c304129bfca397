"""The commands for logs and backups, as real processes beside real servers."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from doubloon.store import connect
from tests.support.client import AI, DOWN, TAKE, ok
from tests.support.logs import ALL_OK, finished, ndjson
from tests.support.processes import ExternalStore, Server, run
from tests.support.sample_matches import create_sample_matches, snapshot

NO_PROXY = {"no_proxy": "127.0.0.1"}


def run_checked(*arguments, cwd, status=0):
    result = run(*arguments, cwd=cwd, **NO_PROXY)
    assert result.returncode == status, result.stderr
    return result


def test_audit_and_replay_take_a_matchs_url(server, tmp_path):
    table = server.api.create(AI, AI)
    match, url = table.play_out(), server.url + table.path
    report = run_checked(
        "audit", f"{url}/log", "--head", match["hash"], "--json", cwd=tmp_path
    ).stdout
    assert json.loads(report) == ok(server.api.get(f"{table.path}/audit"))
    replayed = run_checked("replay", url.removeprefix("http://"), "--at", 9, "--json", cwd=tmp_path)
    assert json.loads(replayed.stdout) == table.get(at=9)
    for page in (f"/#/match/{table.id}", f"#/match/{table.id}/at/9"):
        assert run_checked("audit", server.url + page, "--json", cwd=tmp_path).stdout == report
    run_checked("audit", server.url + server.api.create().path, cwd=tmp_path, status=3)
    unknown = run_checked("audit", f"{server.url}/v1/matches/{'a' * 24}", cwd=tmp_path, status=2)
    assert "404: There is no match with this id." in unknown.stderr


def test_an_unreachable_server_is_reported_in_one_line(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/log"
        [line] = run_checked("audit", url, cwd=tmp_path, status=2).stderr.splitlines()
    assert "Cannot fetch it" in line


@pytest.mark.parametrize(
    ("match_id", "missing", "status", "cause"),
    [("b" * 24, 0, 1, f"is of match {'a' * 24}"), ("a" * 24, 1, 2, "broke off")],
    ids=["another match's log", "a broken download"],
)
def test_a_valid_log_from_a_url_fails_if_it_is_another_matchs_or_is_cut_off(
    tmp_path, match_id, missing, status, cause
):
    log = ndjson(finished())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", len(log) + missing)
            self.end_headers()
            self.wfile.write(log)

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{mock.server_port}/v1/matches/{match_id}"
        result = run_checked("audit", url, cwd=tmp_path, status=status)
    assert cause in result.stdout + result.stderr


def test_a_large_log_may_be_sent_in_chunks(server):
    lines = (line.ljust(20_000) for line in ndjson(finished()).splitlines())
    assert ok(server.api.post("/v1/audits", content=lines))["checks"] == ALL_OK


def test_matches_move_to_another_server_and_go_on_with_their_old_tokens(short_dir):
    old, new = short_dir / "old", short_dir / "new"
    old.mkdir()
    new.mkdir()
    with Server(old, "--ai-workers", 0, "--web-workers", 1) as server:
        tables = create_sample_matches(server.api)
        before = snapshot(server.api, tables)
        live_export = run_checked("export", "--data-dir", server.data_dir, cwd=old).stdout
    run_checked("export", new / "backup.gz", "--data-dir", "data", cwd=old)
    moved = run_checked("import", "backup.gz", "--keep-secrets", "--data-dir", "data", cwd=new)
    assert "7 added" in moved.stderr

    with Server(new, "--ai-workers", 0, "--web-workers", 1) as server:
        assert snapshot(server.api, tables) == before
        assert run_checked("export", "--data-dir", "data", cwd=new).stdout == live_export
        with connect(server.store_url) as redis:
            redis.delete(*redis.keys("*:list:*"), *redis.keys("*:outbox:*"))
        assert ok(server.api.get("/v1/matches"))["matches"] == []
        run_checked("rebuild", "--data-dir", "data", cwd=new)
        assert snapshot(server.api, tables) == before

    with Server(new, "--web-workers", 1) as server:
        for table in vars(tables).values():
            table.api = server.api
        assert tables.ai_to_move.get(seat=1, wait=10)["turn"] == 1
        ok(tables.live.move(0, TAKE))
        ok(tables.fork.move(1, DOWN))
        tables.live.play_out()
        assert ok(server.api.get(f"{tables.live.path}/audit"))["checks"] == ALL_OK


def test_an_outside_store_is_named_by_its_url(short_dir):
    log = ndjson(finished())
    (short_dir / "log").write_bytes(log)
    with ExternalStore(short_dir) as store:
        run_checked("import", "log", "--redis-url", store.url, "--allow-data-loss", cwd=short_dir)
        exported = run_checked("export", "--logs-only", "--redis-url", store.url, cwd=short_dir)
    assert exported.stdout == log.decode().replace("\u00eb", r"\u00eb")


def test_a_mistyped_name_makes_no_empty_backup_and_no_empty_store(tmp_path):
    typo = run_checked("export", "backup", "--data-dir", "dta", cwd=tmp_path, status=1)
    assert "dta holds no Doubloon data" in typo.stderr
    run_checked("import", "bakup", "--data-dir", "data", cwd=tmp_path, status=2)
    assert list(tmp_path.iterdir()) == []
