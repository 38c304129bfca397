"""Measures how the time of an audit grows with the log: make bench-audit."""

import gc
import gzip
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from statistics import median
from timeit import timeit

from doubloon.games import AnyGame, Json, current_games
from doubloon.logfiles import read_log
from doubloon.matches.audit import audit
from doubloon.matches.entries import LogTooLargeError, encode
from tests.games.support import playout

RUNS = 15
SEATS = 4
MATCHES = 9
# Only this game can be made arbitrarily long, by players who do not try to win.
ENDLESS = "star-of-africa"
ROUNDS = (30, 315, 1000)


def played(game: AnyGame, style: str, seed: int, options: Json | None = None) -> bytes:
    entries = playout(game, [style] * SEATS, seed, options)
    return b"".join(encode(entry) + b"\n" for entry, _ in entries)


def logs() -> Iterator[tuple[str, bytes]]:
    for game in current_games().values():
        by_size = sorted((played(game, "casual", seed) for seed in range(MATCHES)), key=len)
        yield f"{game.name}, usual", by_size[MATCHES // 2]
    game = current_games()[ENDLESS]
    for rounds in ROUNDS:
        yield f"{game.name}, {rounds:,} rounds", played(game, "first", 0, {"max_rounds": rounds})


def accept(content: bytes) -> None:
    report = audit(read_log(content))
    if not (report.valid and report.complete):
        raise SystemExit(f"An honest log did not pass: {report}")


def refuse(content: bytes) -> None:
    with suppress(LogTooLargeError):
        audit(read_log(content))
        raise SystemExit("A file past the limit was read.")


def milliseconds(jobs: Sequence[Callable[[], None]]) -> list[float]:
    """Returns each job's median time. The jobs alternate, so other load slows them all alike."""
    runs = [[timeit(job, gc.enable, number=1) for job in jobs] for _ in range(RUNS)]
    return [1000 * median(times) for times in zip(*runs, strict=True)]


def main() -> None:
    print("| Log | Entries | kB | Audit, ms | Per entry, µs |\n|---|--:|--:|--:|--:|")
    named = dict(logs())
    bomb = gzip.compress(b" " * 2**26) * 16
    *times, refusal = milliseconds(
        [*(partial(accept, log) for log in named.values()), partial(refuse, bomb)]
    )
    for (name, content), took in zip(named.items(), times, strict=True):
        entries = content.count(b"\n")
        size = f"{entries:,} | {len(content) / 1000:,.0f}"
        print(f"| {name} | {size} | {took:.1f} | {1000 * took / entries:.0f} |")
    print(f"\nA gzip of 1 GiB is refused in {refusal:.0f} ms.")


if __name__ == "__main__":
    main()
