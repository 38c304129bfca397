"""Bots that `exec:COMMAND` seats."""

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from doubloon.matches import match_view, replay
from doubloon.training.sources import logs_in
from tests.support import ROOT
from tests.support.manual import code_blocks
from tests.support.processes import DOUBLOON, alive, environment, find_program
from tests.support.waiting import TIMEOUT_SECONDS, eventually
from tests.workers.arena.support import invoke, report, results

DIVE = """'{"type":"roll","direction":"down"}'"""
# It leaves a child behind, and heeds neither signals nor the end of its input.
STUBBORN = "trap '' INT TERM HUP; sleep 600 & echo $$ $! >> pids; wait"


def shell(script):
    return f"exec:sh -c {shlex.quote(script)}"


def python(answer):
    Path("my bot.py").write_text(
        "import json, random, sys\n"
        "for line in sys.stdin:\n"
        "    match = json.loads(line)\n"
        "    move = json.dumps(random.Random(match['random_seed']).choice(match['legal_moves']))\n"
        f"    {answer}\n"
    )
    return f"exec:{shlex.quote(sys.executable)} -S 'my bot.py'"


def started():
    return [int(pid) for pid in Path("pids").read_text().split()] if Path("pids").exists() else []


def have_ended(pids):
    return not any(alive(it) for it in psutil.process_iter() if it.pid in pids)


def test_the_manuals_example_beats_random(tmp_path, monkeypatch):
    node = find_program("node")
    monkeypatch.setenv("PATH", f"{Path(node).parent}:{os.environ['PATH']}")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    [command] = code_blocks("docs/arena.md", "sh", under="Bots in any language")
    assert report(*shlex.split(command)[2:], "--matches", 100)["test"]["verdict"] == "better"


def test_a_program_is_sent_the_match_and_its_stderr_is_shown(tmp_path, capfd):
    results(python("print(move); sys.stderr.write(line)"), "random", "--matches", 1, "--logs", "l")
    first, *_ = map(json.loads, capfd.readouterr().err.splitlines())
    [log] = logs_in(tmp_path / "l")
    assert 0 <= first.pop("random_seed") < 2**31
    assert first == json.loads(json.dumps(match_view(replay(log[:1]))))


def test_paired_a_program_that_uses_the_random_seed_wins_half_in_a_process_of_its_own(capfd):
    # One write, as unbuffered prints of the two processes could mix.
    bot = python(r"print(move); import os; os.write(2, b'%d\n' % os.getpid())")
    players = results(bot, bot, "--paired", "--matches", 10)
    assert [(it["wins"], it["name"][-3:]) for it in players] == [(5, " #1"), (5, " #2")]
    pids = set(map(int, capfd.readouterr().err.split()))
    assert (len(pids), have_ended(pids)) == (2, True)


def test_windows_line_ends_a_bom_and_blank_lines_change_nothing():
    plain = results(python("print(move)"), "random")
    answer = r"sys.stdout.buffer.write(f'\ufeff\r\n\ufeff {move}\r\n\r\n'.encode())"
    assert results(python(answer), "random") == plain


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "exited with status 3 before it gave a move"),
        ("kill -KILL $$", "was killed by signal 9"),
        ("read m; echo thinking", "printed `thinking`, not JSON"),
        (r"read m; printf '\377\033[2J\n'", "printed `\ufffd\\x1b[2J`, not JSON"),
        (r"read m; printf '{\n}\n'", "as one line of JSON"),
        ("read m; echo 3", "gave no move: 3 is no move of Deep Sea Adventure"),
        (f"read m; echo {'[' * 1010}{']' * 1010}", "gave no move"),
        ("""read m; printf '{"type":"take"}'""", "which is illegal"),
        ("cat /dev/zero", "printed a line of over 65,536 bytes"),
        (f"read m; printf '%s\\n' {DIVE} {DIVE}; cat", "after its last move"),
        (f"read m; printf {DIVE}; sleep 600", "took over 0.3 s, the limit of --move-seconds. A"),
    ],
    ids=lambda text: text[:30],
)
def test_a_program_that_fails_is_told_why_and_its_match_is_logged(monkeypatch, script, cause):
    seconds = 0.3 if "took over" in cause else TIMEOUT_SECONDS
    monkeypatch.setattr("doubloon_workers.arena.play.START_SECONDS", 0)
    done = invoke(shell(script), "random", "--move-seconds", seconds, "--logs", "log")
    assert (done.exit_code, cause in done.stderr) == (1, True), done.stderr
    assert "in seat 0 of the match with seed 0" in done.stderr
    assert [replay(log).turn for log in logs_in("log")] == [0]


def test_a_slow_start_is_not_held_against_a_program_but_gets_a_hint(monkeypatch):
    monkeypatch.setattr("doubloon_workers.arena.programs.HINT_SECONDS", 0.01)
    done = invoke(shell("sleep 0.3; exit 4"), "random", "--move-seconds", 0.05)
    assert "Waiting for the first move" in done.stderr
    assert "exited with status 4" in done.stderr


def test_a_script_that_cannot_start_is_told_about_its_first_line(tmp_path):
    (tmp_path / "bot").write_bytes(b"#!/bin/sh\r\nexit\r\n")
    (tmp_path / "bot").chmod(0o755)
    assert "write ./bot" in invoke("exec:bot", "random").stderr
    assert "#!/bin/sh, without a CR" in invoke("exec:./bot", "random").stderr


@pytest.mark.parametrize(
    ("number", "jobs"), [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGKILL, 1)]
)
def test_a_stop_leaves_no_process_of_a_program(number, jobs):
    command = [DOUBLOON, "arena", shell(f"read m; {STUBBORN}"), "random", "--jobs", str(jobs)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, env=environment(), start_new_session=True
    ) as process:
        eventually(lambda: len(started()) == 2 * jobs, "the programs to start")
        family = {it.pid for it in psutil.Process(process.pid).children(recursive=True)}
        os.killpg(process.pid, number)
        _, errors = process.communicate(timeout=TIMEOUT_SECONDS)
    assert family > set(started())
    eventually(lambda: have_ended(family), "the processes to end")
    assert b"Traceback" not in errors
    assert process.returncode == (130 if number == signal.SIGINT else -number)
