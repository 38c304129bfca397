"""Times the same requests on two idle servers alternately, so that the machine's drift cancels."""

import random
import time
from collections.abc import Awaitable
from typing import Any

from tests.support.processes import Server
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.connection import Connection, connected
from tools.benchmarks.speed.table import DEEP_SEA, Table

Times = tuple[list[float], list[float]]

# A new server's first requests are slow.
WARM_UP_REQUESTS = 50


async def timed(request: Awaitable[Any]) -> float:
    began = time.perf_counter()
    await request
    return time.perf_counter() - began


async def time_moves(first: Server, second: Server, samples: int, seconds: float = 0) -> Times:
    """Uses seeded matches, so that both servers get the same moves in the same positions."""
    times: Times = ([], [])
    ends = time.perf_counter() + seconds
    while len(times[0]) < WARM_UP_REQUESTS + samples or time.perf_counter() < ends:
        async with connected(first.port) as one, connected(second.port) as other:
            await _play_twice((one, other), times)
    return times[0][WARM_UP_REQUESTS:], times[1][WARM_UP_REQUESTS:]


async def _play_twice(connections: tuple[Connection, Connection], times: Times) -> None:
    terms = DEEP_SEA | {"seed": str(random.random())}
    tables = [await Table.create(connection, terms) for connection in connections]
    while not tables[0].finished:
        move = tables[0].choice()["move"]
        for side in _either_order():
            times[side].append(await timed(tables[side].move(connections[side], move)))
        for table, connection in zip(tables, connections, strict=True):
            await table.await_scoring(connection)
        if tables[0].match["state"] != tables[1].match["state"]:
            raise BenchmarkError(f"two matches of one seed differ: {terms}")


async def time_pages(first: Server, second: Server, samples: int, size: int) -> Times:
    async def read(connection: Connection) -> None:
        if len((await connection.get(f"/v1/matches?limit={size}"))["matches"]) != size:
            raise BenchmarkError(f"a page does not have {size} matches")

    times: Times = ([], [])
    async with connected(first.port) as one, connected(second.port) as other:
        for _ in range(WARM_UP_REQUESTS + samples):
            for side in _either_order():
                times[side].append(await timed(read((one, other)[side])))
    return times[0][WARM_UP_REQUESTS:], times[1][WARM_UP_REQUESTS:]


def _either_order() -> list[int]:
    return random.sample([0, 1], 2)
