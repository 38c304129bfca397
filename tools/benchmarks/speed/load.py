"""Measures a server's throughput and CPU use under a steady load."""

import asyncio
import time
from collections.abc import Mapping
from typing import NamedTuple

from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.kinds import Kind
from tools.benchmarks.speed.server import Target
from tools.benchmarks.speed.tally import Tally, running, until

# Extra warm-up, so that the work which follows a match's end is under way when measuring starts.
DEFERRED_SECONDS = 2


class Window(NamedTuple):
    moves_per_second: float
    moves_per_cpu_second: float
    moves_per_match: float
    microseconds_by_role: Mapping[str, float] = {}
    """The CPU time of a move, by process role."""
    driver_cores: float = 0


async def warm_up(tally: Tally, kind: Kind) -> None:
    """Waits until matches are ending. Before that, the work that follows an end is missing."""
    await until(lambda: tally.matches >= kind.warm_up_matches, "the warm-up")
    await asyncio.sleep(DEFERRED_SECONDS)


async def measure(server: Target, tally: Tally, seconds: float) -> Window:
    """Measures for `seconds`, while other tasks play and update `tally`."""
    before, began, own = server.cpu_seconds(), time.perf_counter(), time.process_time()
    moves, under_way = tally.moves, set(tally.live)
    await asyncio.sleep(seconds)
    after, seconds = server.cpu_seconds(), time.perf_counter() - began
    moves, own = tally.moves - moves, time.process_time() - own
    # A match that has stalled would lighten the load unnoticed.
    await until(lambda: not under_way & tally.live, "the matches that were under way")
    if not moves:
        raise BenchmarkError(f"no move was made in {seconds:g} seconds")
    cpu = {role: used - before.get(role, 0) for role, used in after.items()}
    return Window(
        moves / seconds,
        moves / sum(cpu.values()),
        tally.moves_of_matches / tally.matches,
        {role: 1e6 * used / moves for role, used in cpu.items()},
        own / seconds,
    )


async def full_load(server: Target, kind: Kind, seconds: float) -> Window:
    tally = Tally()
    async with running(kind.players(server.port, tally)):
        await warm_up(tally, kind)
        return await measure(server, tally, seconds)
