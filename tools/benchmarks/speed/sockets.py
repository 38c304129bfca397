"""Measures the cost of thousands of idle sockets, each following a match as one of its seats."""

import asyncio
from contextlib import AsyncExitStack
from typing import NamedTuple

from tests.support.processes import Server
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed import readers
from tools.benchmarks.speed.connection import connected
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.readers import MAX_NEW_CONNECTIONS, MAX_READER_BYTES, OPENING_AT_ONCE
from tools.benchmarks.speed.report import Findings, Row
from tools.benchmarks.speed.server import Target, serving
from tools.benchmarks.speed.table import SEATS, Table
from tools.benchmarks.speed.websocket import Socket, upgraded


class Cost(NamedTuple):
    sockets: int
    resident_bytes: int
    store_clients: int
    idle_cores: float


def run(plan: Plan) -> Findings:
    readers.allow_open_files(plan.readers)
    with serving() as server:
        cost = asyncio.run(measure(server, plan.readers, 2 * plan.seconds))
    idle = f"With {cost.sockets:,} idle sockets, the server used {cost.idle_cores:.1%} of a core."
    return Findings([judge(cost)], [idle])


def judge(cost: Cost) -> Row:
    each = cost.resident_bytes / cost.sockets
    return Row(
        f"{cost.sockets:,} idle sockets",
        f"{MAX_READER_BYTES // 1000} KB each, and no Redis connection each",
        f"{each / 1000:.0f} KB each; {cost.store_clients:+} connections in all",
        met=each <= MAX_READER_BYTES and cost.store_clients <= MAX_NEW_CONNECTIONS,
    )


async def measure(server: Server, count: int, idle_seconds: float) -> Cost:
    async def follow(tables: list[Table]) -> None:
        for table in tables:
            for token in table.tokens:
                socket = await stack.enter_async_context(upgraded(Socket(server.port), server.port))
                await socket.request("follow", match=table.match["id"], token=token)
                await socket.next_push()
                sockets.append(socket)

    sockets: list[Socket] = []
    async with connected(server.port) as connection:
        tables = [await Table.create(connection) for _ in range(count // SEATS)]
    resident, clients = readers.resources(server)
    async with AsyncExitStack() as stack:
        await asyncio.gather(*(follow(tables[i::OPENING_AT_ONCE]) for i in range(OPENING_AT_ONCE)))
        used = sum(Target.of(server).cpu_seconds().values())
        await asyncio.sleep(idle_seconds)
        used = sum(Target.of(server).cpu_seconds().values()) - used
        resident_after, clients_after = readers.resources(server)
        if failures := [it.failure for it in sockets if it.failure]:
            raise BenchmarkError(f"{len(failures)} sockets did not stay open: {failures[0]}")
    return Cost(
        len(sockets), resident_after - resident, clients_after - clients, used / idle_seconds
    )
