"""Measures the cost of thousands of idle event streams, against a server that has none."""

import asyncio
import resource
from contextlib import AsyncExitStack
from statistics import median
from typing import NamedTuple

from tests.support.processes import Server
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed import load, store
from tools.benchmarks.speed.connection import HOST, SSE, connected, request
from tools.benchmarks.speed.kinds import KINDS
from tools.benchmarks.speed.paired_timing import time_moves
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, ms
from tools.benchmarks.speed.server import Target, resident_bytes, serving
from tools.benchmarks.speed.table import Table
from tools.benchmarks.speed.tally import Tally, running

MAX_READER_BYTES = 50_000
MAX_SLOWDOWN = 1.2
READERS_PER_MATCH = 10
OPENING_AT_ONCE = 10
# Connection pools grow with concurrent requests, but must not grow with idle streams.
MAX_NEW_CONNECTIONS = 3 * OPENING_AT_ONCE
SPARE_FILES = 1000


class Cost(NamedTuple):
    """Each pair is the figure without the readers, and the figure with them."""

    readers: int
    resident_bytes: tuple[int, int]
    store_clients: tuple[int, int]
    move_seconds: tuple[float, float]
    move_cpu_seconds: tuple[float, float]


def run(plan: Plan) -> Findings:
    allow_open_files(plan.readers)
    with serving() as plain, serving() as watched:
        cost = asyncio.run(_measure(plain, watched, plan))
    rows = [
        ("All processes, resident", *(f"{size / 1e6:.1f} MB" for size in cost.resident_bytes)),
        ("The store's clients", *cost.store_clients),
        ("A move on an idle server, median", *map(ms, cost.move_seconds)),
        ("CPU a move, under load", *map(ms, cost.move_cpu_seconds)),
    ]
    return Findings(
        [judge(cost)], [markdown(["", "No readers", f"{cost.readers:,} readers"], rows)]
    )


def allow_open_files(connections: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, connections + SPARE_FILES), hard))


def judge(cost: Cost) -> Row:
    size, clients = (after - before for before, after in (cost.resident_bytes, cost.store_clients))
    latency, cpu = (after / before for before, after in (cost.move_seconds, cost.move_cpu_seconds))
    return Row(
        f"{cost.readers:,} idle SSE readers",
        f"At most {MAX_READER_BYTES // 1000} KB each, no Redis connection each, "
        f"and moves at most {MAX_SLOWDOWN}x slower",
        f"{size / cost.readers / 1000:.0f} KB each; {clients:+} connections in all; "
        f"a move's latency {latency:.2f}x, its CPU {cpu:.2f}x",
        met=size / cost.readers <= MAX_READER_BYTES
        and clients <= MAX_NEW_CONNECTIONS
        and max(latency, cpu) <= MAX_SLOWDOWN,
    )


class Reader(asyncio.Protocol):
    """An SSE reader that receives a match's first entry, and after that only heartbeats."""

    def __init__(self) -> None:
        self._data = b""
        self.following: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def data_received(self, data: bytes) -> None:
        if not self.following.done():
            self._data += data
            if b"\ndata: " in self._data:
                self.following.set_result(None)
            elif not b"HTTP/1.1 200".startswith(self._data[:12]):
                self.connection_lost(None)

    def connection_lost(self, error: Exception | None) -> None:
        if not self.following.done():
            self.following.set_exception(BenchmarkError(f"a stream began {self._data!r}"))


async def _measure(plain: Server, watched: Server, plan: Plan) -> Cost:
    # Both servers get the matches, and both are warm, so that only the readers differ.
    await _create(plain, plan.readers // READERS_PER_MATCH)
    paths = await _create(watched, plan.readers // READERS_PER_MATCH) * READERS_PER_MATCH
    await time_moves(plain, watched, 0)
    resident, clients = resources(watched)
    streams: list[asyncio.Transport] = []
    try:
        shares = (paths[first::OPENING_AT_ONCE] for first in range(OPENING_AT_ONCE))
        await asyncio.gather(*(_open(watched.port, share, streams) for share in shares))
        without, beside = await time_moves(plain, watched, plan.samples, plan.seconds)
        resident_after, clients_after = resources(watched)
        cpu = await _cpu_a_move(plain, watched, plan)
        if closed := sum(stream.is_closing() for stream in streams):
            raise BenchmarkError(f"the server closed {closed} streams")
    finally:
        for stream in streams:
            stream.close()
    latency = median(without), median(beside)
    return Cost(len(streams), (resident, resident_after), (clients, clients_after), latency, cpu)


async def _create(server: Server, matches: int) -> list[str]:
    async with connected(server.port) as connection:
        return [(await Table.create(connection)).path for _ in range(matches)]


async def _open(port: int, paths: list[str], streams: list[asyncio.Transport]) -> None:
    for path in paths:
        stream, reader = await asyncio.get_running_loop().create_connection(Reader, HOST, port)
        streams.append(stream)
        stream.write(request("GET", f"{path}/events", headers=SSE))
        await reader.following


def resources(server: Server) -> tuple[int, int]:
    return resident_bytes(server).total(), store.info(server)["connected_clients"]


async def _cpu_a_move(plain: Server, watched: Server, plan: Plan) -> tuple[float, float]:
    """Loads both servers at once, so that conditions are equal. Heartbeats count as CPU time."""
    kind, sides = KINDS["single"], [(Target.of(it), Tally()) for it in (plain, watched)]
    async with AsyncExitStack() as stack:
        for server, tally in sides:
            await stack.enter_async_context(running(kind.players(server.port, tally)))
        await asyncio.gather(*(load.warm_up(tally, kind) for _, tally in sides))
        without, beside = await asyncio.gather(*(load.measure(*it, plan.seconds) for it in sides))
    return 1 / without.moves_per_cpu_second, 1 / beside.moves_per_cpu_second
