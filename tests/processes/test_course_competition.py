"""Twelve example bots, four of them faulty, play a round robin while the server is killed."""

import csv
import json
import signal
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from itertools import permutations

from tests.client.support import EXAMPLES, GAME
from tests.support.client import ok
from tests.support.processes import DOUBLOON, Server, environment, run
from tests.support.tournaments import PATH, points_and_forfeits, split_file
from tests.support.waiting import TIMEOUT_SECONDS, eventually

SOUND = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "José", "李明"]
NAMES = [*SOUND, "Absent", "Declining", "Slow", "Crashing"]
# Long enough for a sound bot on a loaded machine.
CLOCK_SECONDS = 12
# Half of each bot's 22 matches, so that the one that crashes has some behind it and some to come.
AT_ONCE = 11

BOT = f"""
import os, sys, time
from bot import dive, run

name, tournament = sys.argv[1:]
begun = set()

def slowly(match):
    time.sleep({CLOCK_SECONDS} * 10)
    return dive(match)

def crashing(match):
    begun.add(match["id"])
    if len(begun) == {AT_ONCE} + 2:
        os._exit(1)
    return dive(match)

run(
    dict(Slow=slowly, Crashing=crashing).get(name, dive),
    {GAME!r},
    name=name,
    tournament=tournament,
    accept=lambda match: name != "Declining",
)
"""


def test_twelve_bots_finish_a_round_robin_across_a_restart(tmp_path, keys):
    stack, variables = ExitStack(), {}

    def doubloon(*arguments):
        done = run(*arguments, cwd=tmp_path, **variables)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def start(label, *command, **more):
        with (tmp_path / f"{label}.out").open("w") as output:
            settings = environment(**variables | more)
            process = subprocess.Popen(
                command,
                cwd=EXAMPLES,
                env=settings,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    def output_of(label):
        return (tmp_path / f"{label}.out").read_text()

    def state():
        return ok(server.api.get(f"{PATH}/{cup}"))

    with stack:
        server = stack.enter_context(Server(tmp_path))
        sheet = doubloon("player", "add", "Teacher", *NAMES, "--data-dir", server.data_dir)
        key_of = {it["name"]: it["key"] for it in csv.DictReader(sheet.splitlines())}
        variables |= {"DOUBLOON_URL": server.url, "DOUBLOON_KEY": key_of["Teacher"]}
        (tmp_path / "class.txt").write_text("\n".join(NAMES))
        cup = doubloon(
            *("tournament", "create", "Cup", "--game", GAME, "--class-list", "class.txt"),
            *("--join-seconds", CLOCK_SECONDS, "--turn-seconds", CLOCK_SECONDS),
            *("--max-concurrent", AT_ONCE),
        ).strip()
        bots = {
            it: start(it, sys.executable, "-B", "-c", BOT, it, cup, DOUBLOON_KEY=key_of[it])
            for it in NAMES
        }
        eventually(lambda: len(state()["entrants"]) == len(NAMES), "the entries")
        bots["Absent"].kill()

        follower = start("follower", DOUBLOON, "tournament", "start", cup, "--follow")
        eventually(lambda: "round 1" in output_of("follower"), "the start")
        eventually(lambda: state()["progress"]["finished"] >= 30, "30 results")
        server.stop(signal.SIGKILL)
        eventually(lambda: "Trying again" in output_of("follower"), "the outage")
        server = stack.enter_context(Server(tmp_path, port=server.port))

        assert follower.wait(5 * TIMEOUT_SECONDS) == 0, output_of("follower")
        for name in [*SOUND, "Declining"]:
            assert bots[name].wait(TIMEOUT_SECONDS) == 0, output_of(name)
        assert bots["Crashing"].poll() == 1
        assert output_of("follower").endswith(doubloon("tournament", "standings", cup))
        doubloon("tournament", "standings", cup, "--csv", "standings.csv")
        doubloon("tournament", "logs", cup, "cup.ndjson")
    doubloon("audit", "cup.ndjson")

    _, logs = split_file((tmp_path / "cup.ndjson").read_bytes())
    assert sorted(map(names_of, logs.values())) == sorted(permutations(NAMES, 2))
    with (tmp_path / "standings.csv").open(encoding="utf-8-sig") as file:
        rows = [
            (it.pop("name"), {column: json.loads(cell) for column, cell in it.items()})
            for it in csv.DictReader(file)
        ]
    expected = standings_from(logs)
    assert dict(rows) == expected
    assert [row["rank"] for _, row in rows] == sorted(it["rank"] for it in expected.values())

    assert {it: expected[it]["forfeits"] for it in SOUND} == dict.fromkeys(SOUND, 0)
    for name in ("Absent", "Declining"):
        assert (expected[name]["points"], expected[name]["forfeits"]) == (0, 22)
    assert 0 < expected["Crashing"]["forfeits"] <= 22 - 2
    slows = [log for log in logs.values() if "Slow" in names_of(log)]
    assert [shares(it)["Slow"] for it in slows if set(SOUND) & set(names_of(it))] == [0] * 16
    assert any(event["type"] == "turn_timed_out" for log in slows for event in log[-1]["events"])


def names_of(log):
    return tuple(seat["name"] for seat in log[0]["command"]["seats"])


def shares(log):
    return {name: points for name, (points, _) in points_and_forfeits({"": log}).items()}


def standings_from(logs):
    """The rules of docs/tournaments.md for two seats, with none of the server's code."""
    totals = points_and_forfeits(logs)
    wins, buchholz, sonneborn_berger = Counter(), Counter(), Counter()
    for share in map(shares, logs.values()):
        for name, rival in permutations(share):
            wins[name] += share[name] > 0
            buchholz[name] += totals[rival][0]
            sonneborn_berger[name] += totals[rival][0] * share[name]
    merit = {
        name: (points, buchholz[name], sonneborn_berger[name], wins[name], -forfeits)
        for name, (points, forfeits) in totals.items()
    }
    return {
        name: {
            "rank": 1 + sum(it > merit[name] for it in merit.values()),
            "points": points,
            "matches": 22,
            "wins": wins[name],
            "forfeits": forfeits,
            "byes": 0,
            "buchholz": buchholz[name],
            "sonneborn_berger": sonneborn_berger[name],
            "withdrawn": False,
        }
        for name, (points, forfeits) in totals.items()
    }
