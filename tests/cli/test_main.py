"""The top-level command: its help, and what it does on Windows."""

import pytest

from doubloon.cli import COMMANDS, PORTABLE_COMMANDS, main
from tests.support.logs import finished, ndjson
from tests.support.processes import run

# A sitecustomize module that removes what Windows lacks.
LIKE_WINDOWS = """
import os, signal, sys
del os.fork, os.killpg, signal.SIGHUP, signal.SIGKILL, signal.SIGALRM, signal.setitimer
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
"""


@pytest.fixture
def as_on_windows(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    (tmp_path / "log").write_bytes(ndjson(finished()))
    return lambda *arguments: run(*arguments, cwd=tmp_path, PYTHONPATH=str(tmp_path))


def test_the_help_says_where_to_start_and_cuts_no_summary_short(call):
    opening, _, listed = call(main, "--help").stdout.partition("Commands:\n")
    assert "Start with `doubloon serve`" in opening
    assert [line.split()[0] for line in listed.splitlines()] == list(COMMANDS)
    assert "..." not in listed


def test_a_mistyped_command_is_refused(call):
    refused = call(main, "serv")
    assert (refused.exit_code, "No such command 'serv'" in refused.stderr) == (2, True)


@pytest.mark.parametrize("command", [["serve", "--port", "9000"], ["demo"], ["worker"]], ids=str)
def test_without_unix_a_server_says_what_to_do(as_on_windows, command):
    refused = as_on_windows(*command)
    [line] = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert f"`doubloon {command[0]}` needs Linux or macOS" in line
    assert "WSL" in line


@pytest.mark.parametrize(
    "command", [*([it, "log"] for it in PORTABLE_COMMANDS), ["--help"]], ids=str
)
def test_without_unix_logs_are_still_read(as_on_windows, command):
    done = as_on_windows(*command)
    assert (done.returncode, done.stderr) == (0, "")
