"""Answers each line of standard input, which names a case and an input, with its median time."""

import gc
import json
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from tools.benchmarks.probe.cases import FEATURES, FIXED, Case
from tools.benchmarks.probe.sample import Input, Sample

MIN_LAPS = 3


def measure(case: Case, sample: Sample, seconds: float) -> float:
    case.run(sample)
    if case.warmed_up:
        sample.laps.clear()
        ends = perf_counter() + seconds
        while len(sample.laps) < MIN_LAPS or perf_counter() < ends:
            case.run(sample)
    return median(sample.laps)


def main() -> None:
    url, directory = sys.argv[1:]
    cases = {case.name: case for case in FEATURES + FIXED}
    samples: dict[Input, Sample] = {}
    for line in sys.stdin:
        name, fields, seconds = json.loads(line)
        if (given := Input(*fields)) not in samples:
            samples[given] = Sample(url, Path(directory), given)
            # Or collecting the samples' logs would be timed as a part of some call.
            gc.freeze()
        samples[given].laps.clear()
        print(measure(cases[name], samples[given], seconds), flush=True)


if __name__ == "__main__":
    main()
