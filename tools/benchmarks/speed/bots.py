"""Measures one `run` bot against `casual`, beside release 1.0's client on release 1.0's server."""

import json
import subprocess
from contextlib import ExitStack
from statistics import median
from typing import NamedTuple

from tests.support.processes import Server
from tools.benchmarks.speed import releases
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.releases import CURRENT, FIRST, Release
from tools.benchmarks.speed.report import Findings, Row, markdown, spread
from tools.benchmarks.speed.server import ROOT

TARGET = 2
AT_ONCE = 100
MIN_MATCHES = 20


class Run(NamedTuple):
    matches_per_second: float
    cpu_seconds_per_move: float
    slowest_move_seconds: float


def run(plan: Plan) -> Findings:
    runs: dict[tuple[int, Release], list[Run]] = {}
    with ExitStack() as stack:
        servers = {it: stack.enter_context(it.serving()) for it in releases.available()}
        for release, server in servers.items():
            play(release, server, MIN_MATCHES)  # The warm-up.
        for at_once in [1, *[AT_ONCE] * plan.rounds]:
            for release, server in servers.items():
                runs.setdefault((at_once, release), []).append(play(release, server, at_once))
        runs[plan.most_bot_matches, CURRENT] = [
            play(CURRENT, servers[CURRENT], plan.most_bot_matches)
        ]
    rows = [
        (
            f"{at_once:,}",
            release.name,
            f"{median(it.matches_per_second for it in found):.0f}",
            f"{1e6 * median(it.cpu_seconds_per_move for it in found):,.0f}",
            f"{max(it.slowest_move_seconds for it in found):.2f}",
        )
        for (at_once, release), found in runs.items()
    ]
    header = ["`concurrency`", "Release", "Matches a second", "Bot's CPU a move, µs"]
    return Findings(
        [judge(runs[AT_ONCE, CURRENT], runs.get((AT_ONCE, FIRST), []))],
        [markdown([*header, "Slowest move, s"], rows)],
    )


def judge(ours: list[Run], first: list[Run]) -> Row:
    measure = f"One `run` bot in {AT_ONCE} matches against `casual`"
    target = f"{TARGET}x release 1.0"
    now = f"{median(it.matches_per_second for it in ours):.0f} matches a second"
    if not first:
        return Row(measure, target, f"{now}. {releases.NO_HISTORY}", met=False)
    ratios = [a.matches_per_second / b.matches_per_second for a, b in zip(ours, first, strict=True)]
    then = median(it.matches_per_second for it in first)
    return Row(
        measure, target, f"{spread(ratios)}: {now} against {then:.0f}", median(ratios) >= TARGET
    )


def play(release: Release, server: Server, at_once: int) -> Run:
    arguments = [server.url, str(max(at_once, MIN_MATCHES)), str(at_once)]
    output = subprocess.check_output(
        [release.python, "-m", "tools.benchmarks.probe.bot", *arguments],
        cwd=ROOT,
        env=releases.probe_environment(server.data_dir.parent),
    )
    return Run(*json.loads(output))
