"""Plays the example bot against `casual`, from queueing to the last verified log, and prints JSON.

Its arguments are the server's URL, the number of matches, and `concurrency`.
"""

import json
import logging
import secrets
import sys
import time
from itertools import pairwise

from doubloon_client import Client, run
from examples.bot import dive
from tools.benchmarks.probe.sample import expect


def main() -> None:
    url, (count, at_once) = sys.argv[1], map(int, sys.argv[2:])
    # Otherwise `run` prints two lines for each match.
    logging.basicConfig()
    name = secrets.token_hex(8)
    began, cpu = time.perf_counter(), time.process_time()
    matches = run(
        dive, "deep-sea", name=name, url=url, fill_after=0, matches=count, concurrency=at_once
    )
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    expect([match["status"] for match in matches], ["finished"] * count)
    with Client(url) as client:
        steps = [step for match in matches for step in pairwise(client.log(match["id"]))]
    expect([entry for _, entry in steps if entry["by"] == "clock"], [])
    waits = [entry["at"] - before["at"] for before, entry in steps if entry["by"] == "player"]
    print(json.dumps([count / seconds, cpu / len(waits), max(waits) / 1000]))


if __name__ == "__main__":
    main()
