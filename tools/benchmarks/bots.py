"""Measures one bot in hundreds of matches at once, on a throwaway server: make bench-bots."""

import logging
import os
import sys
import tempfile
import time
from itertools import accumulate, pairwise
from pathlib import Path

from doubloon_client import Client, Entry, run
from examples.bot import dive
from tests.support.processes import Server

GAME = "deep-sea"
AT_ONCE = (1, 100, 500, 1000)
MIN_MATCHES = 20


def peak_concurrency(logs: list[list[Entry]]) -> int:
    changes = sorted((log[end]["at"], step) for log in logs for end, step in ((0, 1), (-1, -1)))
    return max(accumulate(step for _, step in changes))


def measure(at_once: int) -> str:
    with tempfile.TemporaryDirectory(prefix="dbl") as path, Server(Path(path)) as server:
        os.environ["XDG_CONFIG_HOME"] = path
        count = max(at_once, MIN_MATCHES)
        began, cpu = time.perf_counter(), time.process_time()
        matches = run(
            dive, GAME, name="A", url=server.url, fill_after=0, matches=count, concurrency=at_once
        )
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
        with Client(server.url) as client:
            logs = [client.log(match["id"]) for match in matches]
    steps = [step for log in logs for step in pairwise(log)]
    waits = [entry["at"] - before["at"] for before, entry in steps if entry["by"] == "player"]
    timeouts = sum(entry["by"] == "clock" for _, entry in steps)
    return (
        f"| {at_once:,} | {peak_concurrency(logs):,} | {len(matches):,} | {seconds:.1f} "
        f"| {len(waits) / seconds:,.0f} | {max(waits) / 1000:.1f} | {timeouts} | {cpu:.1f} |"
    )


def main() -> None:
    logging.basicConfig()
    print(
        "| `concurrency` | Most live | Matches | Seconds | Bot's moves a second "
        "| Slowest move, s | Moves by the clock | Bot's CPU, s |"
    )
    print("|--:" * 8 + "|")
    for at_once in map(int, sys.argv[1:] or AT_ONCE):
        print(measure(at_once), flush=True)


if __name__ == "__main__":
    main()
