"""The harness itself, on real processes."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.support import ROOT
from tests.support.processes import alive, environment
from tests.support.waiting import eventually
from tools.chaos.checks import CHECKS
from tools.chaos.faults import FAULTS
from tools.chaos.processes import is_paused

# With this seed, the first fault hangs an instance.
HANGING_SEED = 69


@contextmanager
def harness(*options, **variables):
    with subprocess.Popen(
        [sys.executable, "-m", "tools.chaos", "--minutes", "10", *map(str, options)],
        cwd=ROOT,
        env=environment(**variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def broken_run(part, moves, directory):
    options = ("--break", part, "--faults", 1, "--moves", moves)
    with harness(*options, TMPDIR=str(directory)) as process:
        report = process.stdout.read()
        assert process.wait() == 1, report
    kept = Path(re.search("The logs and the data are in (.+)", report)[1])
    assert {"faults.log", "store.log", "workers.log"} <= {path.name for path in kept.iterdir()}
    return report


def test_nothing_is_lost_in_a_short_run_with_every_kind_of_fault():
    with harness("--faults", len(FAULTS), "--moves", 2000) as process:
        report = process.stdout.read()
        assert process.wait() == 0, report
    assert f"faults of {len(FAULTS)} kinds" in report
    assert re.findall("^ok +([^:]+):", report, re.MULTILINE)[1:] == list(CHECKS)
    for counted in (
        "of them in a race",
        "on a socket",
        "tickets",
        "rated matches",
        "readers",
        "follows",
        "items",
        "tournaments finished",
        "cancelled",
        "forfeits",
        "missed deadlines",
    ):
        assert re.search(rf" [1-9][\d,]* {counted}", report), report
    assert not Path(report.partition("\n")[0].rpartition(" in ")[2]).exists()


def test_without_the_compare_moves_are_not_logged_once(short_dir):
    report = broken_run("compare", 1500, short_dir)
    assert "FAILED every acknowledged move is in its log once" in report, report
    assert "FAILED every log audits" in report, report


def test_without_the_resumption_a_socket_misses_entries(short_dir):
    report = broken_run("resume", 100, short_dir)
    failed = re.findall("^FAILED +([^:]+):", report, re.MULTILINE)
    assert failed == ["every socket was pushed each entry once, in order"], report


def test_without_the_sweeper_matches_do_not_finish(short_dir):
    report = broken_run("sweeper", 100, short_dir)
    assert "FAILED every match finishes" in report, report
    assert "ok     every acknowledged move is in its log once" in report, report


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=repr)
def test_no_process_outlives_the_harness_not_even_a_paused_one(short_dir, number):
    with harness("--seed", HANGING_SEED, TMPDIR=str(short_dir)) as process:

        def started():
            return psutil.Process(process.pid).children(recursive=True)

        eventually(lambda: any(map(is_paused, started())), "a pause")
        process_tree = started()
        process.send_signal(number)
        assert process.wait() == (1 if number == signal.SIGTERM else -number)
    assert len(process_tree) > 15
    eventually(lambda: not any(map(alive, process_tree)), "the processes to end")
