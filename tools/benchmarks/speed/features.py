"""Times each feature through each interface, for every game, beside release 1.0."""

import json
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from doubloon.games import current_games
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.probe.cases import FEATURES, FIXED, SOCKET, Case
from tools.benchmarks.probe.sample import Input
from tools.benchmarks.speed import feature_inputs, releases
from tools.benchmarks.speed.feature_inputs import Sizes
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.releases import CURRENT, FIRST, Release
from tools.benchmarks.speed.report import Findings, markdown, progress
from tools.benchmarks.speed.server import ROOT

UNITS = {"entries": "an entry", "data_set_entries": "an entry", "matches": "a match"}

Probe = Callable[[Case, Input, float], float]


class Timing(NamedTuple):
    now: float
    first: float | None
    """Release 1.0's seconds, if it was measured."""


Timings = dict[Input, Timing]


def run(plan: Plan) -> Findings:
    def is_wanted(case: Case) -> bool:
        return bool(re.search(plan.features, case.name, re.IGNORECASE))

    with tempfile.TemporaryDirectory(prefix="dbl") as path, ExitStack() as stack:
        games = {
            game.name: feature_inputs.make(game, plan.data_set_matches, Path(path))
            for game in current_games().values()
        }
        inputs = [given for sizes in games.values() for given in sizes]
        probes = {it: stack.enter_context(probing(it, inputs)) for it in releases.available()}

        def time(case: Case, given: Input) -> Timing:
            now = probes[CURRENT](case, given, plan.feature_seconds)
            is_in_first = FIRST in probes and case.through != SOCKET
            return Timing(
                now, probes[FIRST](case, given, plan.feature_seconds) if is_in_first else None
            )

        rows = []
        for case in filter(is_wanted, FEATURES):
            rows.append(feature_row(case, [*games.values()], {it: time(case, it) for it in inputs}))
            progress(" | ".join(rows[-1]))
        fixed = [_fixed_row(case, time(case, inputs[0])) for case in filter(is_wanted, FIXED)]
    header = ["Feature", "Through", *games, "Large input, µs", "Time against 1.0"]
    return Findings(
        [],
        [
            _inputs_table(games),
            markdown(header, rows),
            markdown(["Whatever the input", "ms", "Time against 1.0"], fixed),
            *([] if FIRST in probes else [releases.NO_HISTORY]),
        ],
    )


@contextmanager
def probing(release: Release, inputs: Sequence[Input]) -> Iterator[Probe]:
    """Starts the release's server with the inputs' matches, and its probe."""

    def probe(case: Case, given: Input, seconds: float) -> float:
        assert process.stdin
        assert process.stdout
        print(json.dumps([case.name, given, seconds]), file=process.stdin, flush=True)
        if not (answer := process.stdout.readline()):
            raise BenchmarkError(f"{case.name} failed on {given} in release {release.name!r}")
        return float(answer)

    with release.serving() as server:
        directory = server.data_dir.parent
        environment = releases.probe_environment(directory)
        subprocess.run(
            [release.doubloon, "import", "--data-dir", server.data_dir],
            input=b"".join(Path(file).read_bytes() for it in inputs for file in _files(it)),
            env=environment,
            check=True,
        )
        with subprocess.Popen(
            [release.python, "-m", "tools.benchmarks.probe", server.url, directory],
            cwd=ROOT,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            yield probe


def feature_row(case: Case, games: Sequence[Sizes], timings: Timings) -> list[str]:
    """Gives milliseconds as small / large. Against 1.0: the geometric mean, and the worst."""
    cells = [" / ".join(_ms(timings[given].now) for given in sizes) for sizes in games]
    each = against = ""
    if case.unit:
        costs = [1e6 * timings[it.large].now / getattr(it.large, case.unit) for it in games]
        each = f"{_rounded(min(costs))} to {_rounded(max(costs))} {UNITS[case.unit]}"
    if ratios := [it.now / it.first for it in timings.values() if it.first]:
        against = f"{geometric_mean(ratios):.2f}x, at worst {max(ratios):.1f}x"
    return [case.feature, case.through, *cells, each, against]


def _files(given: Input) -> list[str]:
    """The small input's match is in the large one's data set."""
    return [given.log, given.data_set] if given.matches > 1 else []


def _fixed_row(case: Case, timing: Timing) -> list[str]:
    against = f"{timing.now / timing.first:.2f}x" if timing.first else ""
    return [case.feature, _ms(timing.now), against]


def _inputs_table(games: dict[str, Sizes]) -> str:
    fields = {
        "Seats": "seats",
        "Entries of a log": "entries",
        "Matches of a list, a batch or a file": "matches",
        "Entries of a file": "data_set_entries",
    }
    rows = [
        (name, *(" / ".join(f"{getattr(it, field):,}" for it in sizes) for sizes in games.values()))
        for name, field in fields.items()
    ]
    return markdown(["Input, small / large", *games], rows)


def _ms(seconds: float) -> str:
    return _rounded(1000 * seconds)


def _rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.1f}"
