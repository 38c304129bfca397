"""Processes die, and nothing acknowledged is lost."""

import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

from doubloon.matches.audit import audit
from doubloon.store import connect
from tests.support import ROOT
from tests.support.client import AI, DOWN, GUEST, PASS, Table, frames, ok
from tests.support.logs import EXPERT
from tests.support.processes import ROLES, Server, alive, environment
from tests.support.waiting import TIMEOUT_SECONDS, eventually

# A sitecustomize.py that makes the worker create a marker file and hang in its first AI move.
HANG_ONCE = """
import pathlib, sys, time
if "doubloon_workers.processes.worker" in sys.orig_argv:
    import doubloon_workers.jobs.ai_moves as jobs
    marker, choose = pathlib.Path(__file__).with_name("mid-job"), jobs.safe_move

    def hang_once(*arguments):
        if not marker.exists():
            marker.touch()
            time.sleep(600)
        return choose(*arguments)

    jobs.safe_move = hang_once
"""


def ready(server):
    with suppress(httpx.TransportError):
        return server.api.get("/readyz").is_success
    return False


def test_the_embedded_store_puts_every_write_on_disk_and_evicts_nothing(server):
    with connect(server.store_url) as redis:
        settings = redis.config_get("appendonly", "appendfsync", "maxmemory-policy", "port")
    assert settings == {
        "appendonly": "yes",
        "appendfsync": "always",
        "maxmemory-policy": "noeviction",
        "port": "0",
    }


def test_secrets_are_private_even_in_a_data_directory_that_was_not(tmp_path):
    aof_dir = tmp_path / "data/appendonlydir"
    aof_dir.mkdir(parents=True)
    aof_dir.chmod(0o755)
    with Server(tmp_path) as server:
        server.api.create()
        paths = [aof_dir, *aof_dir.iterdir()]
        assert len(paths) > 1
        assert [path for path in paths if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("role", ROLES)
def test_a_child_that_dies_is_restarted_and_the_match_goes_on(server, role):
    table = server.api.create(GUEST, EXPERT if role == "search worker" else AI)
    acknowledged = ok(table.move(0, DOWN))["entries"]
    victim = server.child(role)
    processes = [victim, *victim.children()]
    victim.kill()
    eventually(lambda: not any(map(alive, processes)) and server.child(role), "the restart")
    # Each web worker reconnects to the store separately, so one good reply is not enough.
    eventually(lambda: all(ready(server) for _ in range(20)), "readiness")
    table.play_out()
    assert table.log()[1:2] == acknowledged
    assert re.search(f"the {role}( server)? was killed by signal 9; restarting it", server.output)


def test_a_worker_killed_mid_job_delays_the_match_but_does_not_stall_it(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(HANG_ONCE)
    with Server(tmp_path, PYTHONPATH=str(tmp_path)) as server:
        table = server.api.create(AI, AI)
        eventually((tmp_path / "mid-job").exists, "the job to start")
        assert table.get()["seq"] == 0
        server.child("quick worker").kill()
        assert table.get(wait=TIMEOUT_SECONDS)["status"] == "finished"
        assert audit(table.log()).fault is None


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=repr)
def test_a_restart_loses_nothing_and_no_child_lingers(tmp_path, number):
    with Server(tmp_path) as server:
        finished, live = server.api.create(AI, AI), server.api.create(GUEST, GUEST, AI)
        finished.play_out()
        ok(live.move(0, DOWN))
        before = [finished.log(), live.log(), ok(server.api.get("/v1/matches"))]
        children = server.descendants()
        assert len(children) == 11
        assert server.stop(number) == (-number if number == signal.SIGKILL else 0)
        assert server.output.partition("Ctrl-C stops it.\n")[2] == ""

    with Server(tmp_path, port=server.port) as server:
        assert not any(map(alive, children))
        finished, live = Table(server.api, finished.created), Table(server.api, live.created)
        assert [finished.log(), live.log(), ok(server.api.get("/v1/matches"))] == before
        ok(live.move(0, PASS))
        live.play_out()
        assert audit(live.log()).fault is None


def test_a_kill_9_of_make_run_leaves_no_process(tmp_path):
    command = [
        *("make", "run", "--assume-old=.venv/.run"),
        f"BIN={Path(sys.executable).parent}",
        f"ARGS=--port 0 --data-dir {tmp_path}",
    ]
    with subprocess.Popen(command, cwd=ROOT, env=environment(), stdout=subprocess.PIPE) as make:
        assert any(b"Ctrl-C stops it" in line for line in make.stdout)
        children = psutil.Process(make.pid).children(recursive=True)
        make.kill()
    eventually(lambda: not any(map(alive, children)), "the processes to end")


def test_work_that_was_due_at_a_crash_is_done_after_the_restart(tmp_path):
    with Server(tmp_path, "--ai-workers", 0) as server:
        created = server.api.create(AI, AI).created
        server.stop(signal.SIGKILL)
    with Server(tmp_path) as server:
        assert Table(server.api, created).get(wait=TIMEOUT_SECONDS)["status"] == "finished"


def test_stopping_ends_open_streams_cleanly(tmp_path):
    with Server(tmp_path) as server, server.api.create().stream() as reply:
        stream = frames(reply.iter_lines())
        assert next(frame for frame in stream if "data" in frame)["id"] == "0"
        assert server.stop() == 0
        assert [frame for frame in stream if "data" in frame] == []
