"""The `doubloon arena` command, run with the arguments that a user types."""

import gzip
import json
import os
import pty
import re
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest
from click.testing import CliRunner

from doubloon.matches import replay
from doubloon.matches.audit import audit
from doubloon.training.sources import logs_in
from doubloon_workers.arena import entrants
from doubloon_workers.arena.command import arena
from tests.support import ROOT
from tests.support.manual import code_blocks
from tests.support.processes import DOUBLOON, alive, environment, run
from tests.support.waiting import TIMEOUT_SECONDS, eventually

BOTS = """\ufeff
import os, random, sys, time
from sibling import last

def chatty(match):
    print("thinking")
    match["seats"][0].clear()
    match["options"].clear()
    return random.choice(match["legal_moves"])

def throwing(match):
    return 1 / 0

def quitting(match):
    sys.exit("enough")

def silent(match):
    pass

def cheating(match):
    return {"type": "take"}

def sleeping(match):
    time.sleep(600)

def tiring(match, begun=set()):
    begun.add(match["id"])
    return match["legal_moves"][0 if len(begun) < 3 else 99]

def moody(match, mood=random.random()):
    return match["legal_moves"][int(mood * 1000 * match["seq"]) % len(match["legal_moves"])]

def dying(match):
    os._exit(3)
"""


@pytest.fixture(autouse=True)
def _bots(tmp_path, monkeypatch):
    (tmp_path / "my bots.py").write_text(BOTS, encoding="utf-8", newline="\r\n")
    (tmp_path / "sibling.py").write_text("last = lambda match: match['legal_moves'][-1]")
    (tmp_path / "broken.py").write_text("def bot(match)")
    monkeypatch.chdir(tmp_path)
    entrants.load_entrant.cache_clear()


def invoke(*arguments):
    return CliRunner().invoke(arena, ["--jobs", "1", "--matches", "4", *map(str, arguments)])


def results(*arguments):
    done = invoke("--json", *arguments)
    assert done.exit_code == 0, done.output
    return without_timings(done.stdout)


def without_timings(printed):
    players = json.loads(printed)["players"]
    return [{name: it for name, it in player.items() if "_ms" not in name} for player in players]


def test_the_table_has_a_row_for_each_player():
    heading, _, *rows = invoke("CASUAL", "random", "--matches", 20).stdout.splitlines()
    assert heading == "Deep Sea Adventure: 20 matches from seed 0, with the seats rotated"
    assert re.match(r"CASUAL +100\.0% +83\.9% to 100\.0% ", rows[0])
    assert re.match(r"random +0\.0% +0\.0% to 16\.1% ", rows[1])


def test_the_logs_escape_a_name_that_is_not_ascii(tmp_path):
    (tmp_path / "named.py").write_text("zo\u00eb = lambda match: match['legal_moves'][-1]", "utf-8")
    results("random", "named.py:zo\u00eb", "--matches", 1, "--logs", "arena.ndjson")
    assert b'"name":"zo\\u00eb"' in (tmp_path / "arena.ndjson").read_bytes()


def test_the_logs_audit_and_hold_the_rotated_seats_and_the_reported_results(tmp_path):
    players = ["casual", "random", "my bots.py:last"]
    option = "must-carry-to-turn = True"
    reported = results(*players, "--matches", 6, "--option", option, "--logs", "arena.ndjson.gz")
    logs = list(logs_in(gzip.decompress((tmp_path / "arena.ndjson.gz").read_bytes())))
    assert all(report.valid and report.complete for report in map(audit, logs))
    matches = [replay(log) for log in logs]
    assert len({match.id for match in matches}) == 6
    assert all(match.options["must_carry_to_turn"] for match in matches)
    names = [[seat.get("level") or seat["name"] for seat in match.seats] for match in matches]
    for name, player in zip(["casual", "random", "last"], reported, strict=True):
        seats = [table.index(name) for table in names]
        assert sorted(seats) == [0, 0, 1, 1, 2, 2]
        scores = [match.result["scores"][seat] for match, seat in zip(matches, seats, strict=True)]
        assert player["mean_score"] == round(sum(scores) / 6, 2)
    assert sum(player["wins"] for player in reported) == pytest.approx(6, abs=0.001)


def test_the_seeds_alone_decide_the_results_on_any_number_of_cores(tmp_path):
    arguments = ["my bots.py:chatty", "my bots.py:moody", "casual", "--matches", 8, "--json"]
    done = run("arena", *arguments, "--jobs", 2, cwd=tmp_path)
    assert "thinking" in done.stderr
    assert without_timings(done.stdout) == results(*arguments) != results(*arguments, "--seed", 8)


@pytest.mark.parametrize("source", ["sibling", "SIBLING.PY"])
def test_a_function_is_found_by_its_module_or_a_file_name_in_capitals(tmp_path, source):
    (tmp_path / "SIBLING.PY").write_text((tmp_path / "sibling.py").read_text())
    assert [player["wins"] for player in results(f"{source}:last", "casual")] == [0, 4]


@pytest.mark.parametrize("helper", ["strategy", "brain.strategy"])
def test_two_versions_of_a_bot_each_get_their_own_modules(tmp_path, helper):
    for version, index in (("v1", 0), ("v2", -1)):
        (tmp_path / version / "brain").mkdir(parents=True)
        (tmp_path / version / f"{helper.replace('.', '/')}.py").write_text(f"INDEX = {index}")
        (tmp_path / version / "late.py").write_text(f"VERSION = {version!r}")
        (tmp_path / version / "bot.py").write_text(
            f"from {helper} import INDEX\n"
            "def bot(match):\n"
            "    import late, sys\n"
            "    assert sys.modules[__name__].INDEX == INDEX\n"
            "    print(__file__.split('/')[-2], late.VERSION, INDEX)\n"
            "    return match['legal_moves'][INDEX]\n"
        )
    done = invoke("v1/bot.py:bot", "v2/bot.py:bot")
    assert set(re.findall("^v.*", done.stderr, re.MULTILINE)) == {"v1 v1 0", "v2 v2 -1"}
    assert done.exit_code == 0


def test_a_failure_keeps_the_matches_before_it_and_with_none_the_older_logs(tmp_path):
    done = invoke("my bots.py:tiring", "random", "--json", "--logs", "kept.ndjson")
    assert (done.exit_code, json.loads(done.stdout)["matches"]) == (1, 2)
    assert "with seed 2" in done.stderr
    assert invoke("my bots.py:throwing", "random", "--logs", "kept.ndjson").exit_code == 1
    assert len(list(logs_in(tmp_path / "kept.ndjson"))) == 2


def test_the_manuals_commands_run(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    [script] = code_blocks("docs/ai.md", "sh", under="The arena")
    commands = [line.split()[2:] for line in script.splitlines() if " arena " in line]
    played = [results(*arguments, "--matches", 1) for arguments in commands]
    assert [players[0]["player"] for players in played] == ["expert", "examples/bot.py:dive"]
    assert [audit(log).valid for log in logs_in(tmp_path / "arena.ndjson.gz")] == [True]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("throwing", r"failed:\n.*my bots.py\", line \d+, in throwing.*ZeroDivisionError"),
        ("quitting", "SystemExit: enough"),
        ("silent", "gave no move: None is no move of Deep Sea Adventure"),
        ("cheating", "which is illegal: you must roll before you search"),
        ("sleeping", r"took over 0.2 s, the limit of --move-seconds.*time.sleep\(600\)"),
    ],
)
def test_a_bot_that_fails_stops_the_arena_and_is_told_where_and_why(bot, cause):
    done = invoke(f"my bots.py:{bot}", "random", "--seed", 6, "--move-seconds", 0.2)
    assert done.exit_code == 1
    assert f"{bot}, in seat 0 of the match with seed 6, after entry 0" in done.stderr
    assert re.search(cause, done.stderr, re.DOTALL)
    assert "play.py" not in done.stderr


def test_a_bot_that_ends_its_process_does_not_hang_the_arena(tmp_path):
    done = run("arena", "my bots.py:dying", "random", "--jobs", 2, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "Error: a process died in a match; --jobs 1 may show why\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["godlike", "casual"], "no player 'godlike': name random, casual, expert"),
        (["my bots.py", "casual"], "or FILE.py:FUNCTION"),
        (["missing.py:bot", "casual"], "there is no file missing.py"),
        (["missing:bot", "casual"], "No module named 'missing'"),
        (["my bots.py:time", "casual"], "my bots.py has no function 'time'"),
        (["broken.py:bot", "casual"], "SyntaxError"),
        (["casual"], "takes 2 to 6 seats, not 1"),
        (["--option", "depth=3"], "Its options are: must_carry_to_turn"),
        (["--option", "must_carry_to_turn"], "as NAME=VALUE"),
        (["--option", "must_carry_to_turn=" + "[" * 9999], "Must be true or false"),
        (["--matches", "0"], "--matches"),
        (["--move-seconds", "nan"], "must be a number"),
        (["--logs", "missing/logs.ndjson"], "cannot write missing/logs.ndjson"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(arguments, cause):
    done = invoke(*arguments)
    assert done.exit_code in (1, 2)
    assert cause in done.stderr
    assert "Playing" not in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=repr)
def test_a_terminal_shows_progress_and_a_stop_leaves_no_process(tmp_path, number):
    terminal, child_end = pty.openpty()
    command = [DOUBLOON, "arena", "random", "random", "--matches", "999999", "--jobs", "2"]
    with subprocess.Popen(
        [*command, "--json", "--logs", "kept.ndjson"],
        stdout=subprocess.PIPE,
        stderr=child_end,
        env=environment(),
        start_new_session=True,
    ) as process:
        os.close(child_end)
        shown = b""
        while not re.search(rb"\[[#-]+\] +[1-9]\d*/999999", shown):
            shown += os.read(terminal, 1000)
        children = psutil.Process(process.pid).children()
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
        with suppress(OSError):
            while more := os.read(terminal, 1000):
                shown += more
        printed, _ = process.communicate(timeout=TIMEOUT_SECONDS)
    os.close(terminal)
    eventually(lambda: not any(map(alive, children)), "the processes to end")
    if number != signal.SIGKILL:
        assert (process.returncode, b"Traceback" in shown) == (130, False)
        kept = list(logs_in(tmp_path / "kept.ndjson"))
        assert len(kept) == json.loads(printed)["matches"]
