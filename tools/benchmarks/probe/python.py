"""Cases through the public Python names, without a server."""

import gzip
from contextlib import suppress

from doubloon import logfiles, matches, training
from doubloon.matches import audit as auditing
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.probe.sample import Sample, expect

PLAYOUT_MOVES = 1000


def play(sample: Sample) -> None:
    start = position = training.Position.new(sample.given.game, sample.given.seats)
    with sample.timed():
        for _ in range(PLAYOUT_MOVES):
            position = start if position.over else position
            position = position.play(sample.rng.choice(position.legal_moves), sample.rng)


def replay(sample: Sample) -> None:
    with sample.timed():
        match = matches.replay(logfiles.read_log(sample.content))
    expect(match.hash, sample.log[-1]["hash"])


def audit(sample: Sample) -> None:
    with sample.timed():
        report = auditing.audit(logfiles.read_log(sample.content))
    expect((report.valid, report.complete), (True, True))


def steps(sample: Sample) -> None:
    with sample.timed():
        found = list(training.steps(sample.given.log))
    expect(len(found), sum(entry["seat"] is not None for entry in sample.log))


def refuse_gzip_bomb(sample: Sample) -> None:
    bomb = gzip.compress(b" " * 2**26) * 16
    with sample.timed(), suppress(logfiles.UnreadableLogError):
        auditing.audit(logfiles.read_log(bomb))
        raise BenchmarkError("a file past the limit was read")
