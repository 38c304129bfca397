"""The `doubloon` command."""

import re
import socket

import pytest

from doubloon.games import current_games
from doubloon.store import connect
from tests.support.client import AI, refusal
from tests.support.logs import finished, ndjson
from tests.support.processes import Command, ExternalStore, Server, alive, run
from tests.support.waiting import TIMEOUT_SECONDS


def error_line(ended):
    """The one line that a failed command printed."""
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    return line


def test_a_busy_port_is_one_clear_line(server, tmp_path):
    failed = run("serve", "--port", server.port, "--data-dir", tmp_path, cwd=tmp_path)
    assert f"port {server.port} on 127.0.0.1 is already in use" in error_line(failed)


def test_a_data_directory_in_use_is_one_clear_line(server, tmp_path):
    failed = run("serve", cwd=tmp_path, DOUBLOON_PORT="0", DOUBLOON_DATA_DIR=str(server.data_dir))
    assert f"{server.data_dir} is in use by another Doubloon" in error_line(failed)
    assert server.api.get("/readyz").is_success


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["worker"]], ids=lambda c: c[0])
def test_an_unreachable_redis_is_one_clear_line_without_its_password(tmp_path, command):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        where = f"127.0.0.1:{not_listening.getsockname()[1]}"
        line = error_line(run(*command, "--redis-url", f"redis://:hunter2@{where}", cwd=tmp_path))
    assert f"cannot reach Redis at redis://{where}" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--redis-url", "hunter2"], "the Redis URL is not valid"),
        (["--data-dir", "file"], "it is not a directory"),
        (["--data-dir", "~no-such-user/../file"], "it is not a directory"),
        (["--data-dir", "data", "--store-binary", "./file"], "is no Valkey or Redis server"),
    ],
)
def test_a_bad_setting_is_one_clear_line(tmp_path, options, cause):
    (tmp_path / "file").touch()
    (tmp_path / "~no-such-user").mkdir()
    assert cause in error_line(run("serve", "--port", 0, *options, cwd=tmp_path))


def test_a_deep_data_directory_with_spaces_and_accents_works(tmp_path):
    directory = tmp_path / "Zoë's games #1 100%" / ("deep" * 30)
    directory.mkdir(parents=True)
    with Server(directory) as server:
        assert server.api.create(AI, AI).play_out()["result"]


def test_a_stock_redis_is_refused_by_all_but_export_unless_loss_is_allowed(short_dir):
    (short_dir / "log").write_bytes(ndjson(finished()))
    with ExternalStore(short_dir) as store, connect(store.url) as redis:

        def attempt(command, **variables):
            return run(*command.split(), cwd=short_dir, DOUBLOON_REDIS_URL=store.url, **variables)

        advice = "`CONFIG SET appendonly yes appendfsync always`"
        for command in ("serve --port 0", "worker", "import log"):
            assert advice in error_line(attempt(command))
        assert redis.dbsize() == 0
        assert attempt("import log", DOUBLOON_ALLOW_DATA_LOSS="1").returncode == 0
        assert advice in error_line(attempt("rebuild"))
        assert attempt("export backup").returncode == 0
        backup = (short_dir / "backup").read_text()
        assert '"matches":1' in backup.replace(" ", "")

        redis.flushall()
        for command in ("worker --check --allow-data-loss", "export backup"):
            assert "holds no Doubloon data" in error_line(attempt(command))
        assert ((short_dir / "backup").read_text(), redis.dbsize()) == (backup, 0)


def test_an_outside_redis_serves_a_server_here_and_workers_elsewhere(short_dir):
    with (
        ExternalStore(short_dir, "--appendonly", "yes", "--appendfsync", "always") as store,
        Server(short_dir, "--redis-url", store.url, "--ai-workers", 0) as server,
    ):
        assert server.output.startswith("Doubloon is ready")
        assert not server.data_dir.exists()
        table = server.api.create(AI, AI)
        assert refusal(server.api.get("/readyz")) == (503, "unavailable")
        assert table.get(wait=1)["seq"] == 0
        command = ["worker", "--redis-url", store.url]
        with Command(short_dir, command, "Working for", DOUBLOON_AI_WORKERS="0") as workers:
            assert server.api.get("/readyz").is_success
            assert table.get(wait=TIMEOUT_SECONDS)["status"] == "finished"
            children = workers.descendants()
        assert (workers.process.returncode, any(map(alive, children))) == (0, False)


@pytest.mark.parametrize("game", current_games())
def test_the_demo_plays_narrates_and_checks_a_match_and_leaves_nothing(short_dir, game):
    demo = run("demo", "--game", game, "--seed", "demo", cwd=short_dir, TMPDIR=str(short_dir))
    assert (demo.returncode, demo.stderr) == (0, "")
    narrated = re.findall(r"^ *(\d+)  (\S.+)$", demo.stdout, re.MULTILINE)
    assert [int(seq) for seq, _ in narrated] == list(range(len(narrated)))
    assert re.search("wins|share the win", narrated[-1][1])
    assert f"The log is valid: its {len(narrated)} entries" in demo.stdout
    assert list(short_dir.iterdir()) == []
