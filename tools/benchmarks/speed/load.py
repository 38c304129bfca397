"""Measures a server's throughput and CPU use under a steady load."""

import asyncio
import time
from collections.abc import Mapping
from typing import NamedTuple

from tests.support.processes import Server
from tools.benchmarks.speed.drivers import Driver, Tally, running, until
from tools.benchmarks.speed.server import cpu_seconds

# Extra warm-up, so that the work which follows a match's end is under way when measuring starts.
DEFERRED_SECONDS = 4


class Window(NamedTuple):
    moves_per_second: float
    moves_per_cpu_second: float
    moves_per_match: float
    microseconds_by_role: Mapping[str, float] = {}
    """The CPU time of a move, by process role."""


async def warm_up(tally: Tally, matches_at_once: int) -> None:
    """Waits until matches are ending. Before that, the work that follows an end is missing."""
    await until(lambda: tally.matches >= matches_at_once / 2)
    await asyncio.sleep(DEFERRED_SECONDS)


async def measure(server: Server, tally: Tally, seconds: float) -> Window:
    """Measures for `seconds`, while other tasks play and update `tally`."""
    before, began = cpu_seconds(server), time.perf_counter()
    moves = tally.moves
    await asyncio.sleep(seconds)
    after, seconds = cpu_seconds(server), time.perf_counter() - began
    cpu = {role: used - before.get(role, 0) for role, used in after.items()}
    moves = tally.moves - moves
    by_role = {role: 1e6 * used / moves for role, used in cpu.items()}
    return Window(
        moves / seconds, moves / sum(cpu.values()), tally.moves_of_matches / tally.matches, by_role
    )


async def full_load(server: Server, driver: Driver, seconds: float) -> Window:
    tally = Tally()
    async with running(driver.players(server.port, tally)):
        await warm_up(tally, driver.matches_at_once)
        return await measure(server, tally, seconds)
