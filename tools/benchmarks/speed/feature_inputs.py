"""Makes the inputs of the table of features, with `doubloon arena`."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from doubloon.games import AnyGame
from tests.support.processes import DOUBLOON
from tools.benchmarks.probe.sample import Input

# No test or tuning uses seeds from here on.
FIRST_SEED = 700_000
CANDIDATES_FOR_LONGEST = 20


class Sizes(NamedTuple):
    small: Input
    large: Input


def make(game: AnyGame, matches: int, directory: Path) -> Sizes:
    """Small is the data set's shortest match. Large is a long one at a full table, or the set."""
    fewest = ["casual", *["random"] * (game.min_seats - 1)]
    data_set = _play(game, fewest, FIRST_SEED, matches)
    full = _play(game, ["random"] * game.max_seats, FIRST_SEED + matches, CANDIDATES_FOR_LONGEST)

    def saved(size: str, seats: int, log: bytes, logs: list[bytes]) -> Input:
        one, several = (directory / f"{game.id}-{size}{end}.ndjson" for end in ("", "-set"))
        one.write_bytes(log)
        several.write_bytes(b"".join(logs))
        entries = sum(map(_length, logs))
        return Input(game.id, seats, str(one), _length(log), str(several), len(logs), entries)

    shortest = min(data_set, key=_length)
    return Sizes(
        saved("small", game.min_seats, shortest, [shortest]),
        saved("large", game.max_seats, max(full, key=_length), data_set),
    )


def _play(game: AnyGame, players: list[str], seed: int, matches: int) -> list[bytes]:
    options = ["--game", game.id, "--seed", str(seed), "--matches", str(matches), "--logs", "-"]
    played = subprocess.run(
        [DOUBLOON, "arena", *players, *options], capture_output=True, check=True
    )
    start = b'{"seq":0,'
    return [start + log for log in played.stdout.split(start)[1:]]


def _length(log: bytes) -> int:
    return log.count(b"\n")
