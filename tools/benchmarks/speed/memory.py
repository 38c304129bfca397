"""Measures a finished match's size in the store, and whether the processes' memory grows."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial
from statistics import mean
from typing import NamedTuple

import orjson

from doubloon.games import Json
from doubloon.store import connect
from tests.support.processes import Server
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed import store
from tools.benchmarks.speed.connection import Connection, connected
from tools.benchmarks.speed.drivers import (
    BOTS,
    MATCHES_PER_BOT,
    play_match,
    send_batches,
)
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, progress
from tools.benchmarks.speed.server import client_ports, resident_bytes, serving
from tools.benchmarks.speed.table import Table
from tools.benchmarks.speed.tally import Tally, running, until

MAX_MATCH_BYTES = 10_000
AT_ONCE = 16
MAX_TRIES = 20
POINTS = 10
# Each process's cache of matches fills during the first half.
MAX_GROWTH = 0.02
WATCHED_ROLES = ("web", "quick worker", "search worker", "background worker", "sweeper")


class ObservedMatch(NamedTuple):
    """A match's entries, as they were seen while it was played."""

    path: str
    streamed: list[bytes]
    returned: list[Json]

    def agrees_with(self, log: bytes) -> bool:
        return log == b"".join(line + b"\n" for line in self.streamed) and all(
            entry == orjson.loads(self.streamed[entry["seq"]]) for entry in self.returned
        )


def run(plan: Plan) -> Findings:
    with serving() as server:
        # These matches also trigger the store's one-off allocations before the measurement.
        observed = asyncio.run(_observe_many(server.port))
        before = _settled_bytes(server)
        tally = asyncio.run(_play_many(server.port, plan.sized_matches))
        each = (_settled_bytes(server) - before) / tally.matches
        logs = asyncio.run(_download(server.port, observed))
    same = [match.agrees_with(log) for match, log in zip(observed, logs, strict=True)]
    with serving() as server:
        points = asyncio.run(_soak(server, plan.soak_moves))
        store.settle(server)
        jobs = store.await_last_job(server)
        with connect(server.store_url) as redis:
            left = store.keys_of_jobs(redis)
    rows = [
        (f"{moves:,}", *(f"{resident[role] / 1e6:.1f}" for role in WATCHED_ROLES))
        for moves, resident in points.items()
    ]
    return Findings(
        [judge_match(each, same), judge_soak(list(points.values()), left, plan.soak_moves)],
        [
            f"The store grew by {each:,.0f} bytes for each of {tally.matches:,} matches, of "
            f"{tally.moves / tally.matches:.0f} moves on average. A downloaded log has "
            f"{mean(map(len, logs)):,.0f} bytes.",
            markdown(["Moves", *(f"{role}, MB" for role in WATCHED_ROLES)], rows),
            f"Keys left by {jobs:,} jobs: {dict(left) or 'none'}.",
        ],
    )


def judge_match(each: float, same: Sequence[bool]) -> Row:
    return Row(
        "Store memory for a finished four-seat Deep Sea match",
        f"At most {MAX_MATCH_BYTES // 1000} KB; exports stay byte for byte the same",
        f"{each / 1000:.1f} KB; {sum(same)} of {len(same)} logs the same",
        met=each <= MAX_MATCH_BYTES and all(same),
    )


def judge_soak(points: Sequence[Counter[str]], left: Counter[str], moves: int) -> Row:
    halfway, last = points[len(points) // 2 - 1], points[-1]
    growth = {role: last[role] / halfway[role] - 1 for role in WATCHED_ROLES}
    most = max(growth, key=growth.__getitem__)
    return Row(
        f"Memory of web and worker processes over {moves:,} moves",
        f"Flat after warm-up (at most {MAX_GROWTH:+.0%} in the second half); "
        "finished jobs leave no keys behind",
        f"At most {growth[most]:+.1%} ({most}); {left.total()} keys",
        met=growth[most] <= MAX_GROWTH and not left,
    )


async def observe_match(port: int) -> ObservedMatch:
    async with connected(port) as connection, connected(port) as reader:
        table, returned = await Table.create(connection), []
        async with asyncio.TaskGroup() as group:
            stream = group.create_task(reader.follow(f"{table.path}/events"))
            while not table.finished:
                await table.move(connection)
                returned += table.match["entries"]
                await table.await_scoring(connection)
    lines = stream.result().split(b"\n")
    streamed = [line.removeprefix(b"data: ") for line in lines if line.startswith(b"data: ")]
    return ObservedMatch(table.path, streamed, returned)


async def _observe_many(port: int) -> list[ObservedMatch]:
    return await asyncio.gather(*(observe_match(port) for _ in range(AT_ONCE)))


async def _download(port: int, observed: list[ObservedMatch]) -> list[bytes]:
    async with connected(port) as connection:
        return [await connection.send("GET", f"{match.path}/log") for match in observed]


async def _play_many(port: int, matches: int) -> Tally:
    async def play() -> None:
        async with connected(port) as connection:
            for _ in range(matches // AT_ONCE):
                await play_match(connection, tally)

    tally = Tally()
    await asyncio.gather(*(play() for _ in range(AT_ONCE)))
    return tally


def _settled_bytes(server: Server) -> int:
    store.settle(server)
    return int(store.info(server)["used_memory"])


async def _soak(server: Server, moves: int) -> dict[int, Counter[str]]:
    def reached(mark: int) -> bool:
        return tally.moves >= mark

    tally, points = Tally(), {}
    async with AsyncExitStack() as stack:
        bots = await _spread_over_workers(server, stack)
        await stack.enter_async_context(
            running(send_batches(bot, tally, MATCHES_PER_BOT) for bot in bots)
        )
        for mark in (moves * point // POINTS for point in range(1, POINTS + 1)):
            await until(partial(reached, mark), f"{mark:,} moves")
            points[mark] = resident_bytes(server)
            progress(f"{mark:,} moves")
    return points


async def _spread_over_workers(server: Server, stack: AsyncExitStack) -> list[Connection]:
    """Returns connections spread evenly over the web workers, so that their caches fill equally."""
    opened: list[Connection] = []
    for _ in range(MAX_TRIES):
        more = [await stack.enter_async_context(connected(server.port)) for _ in range(AT_ONCE)]
        await asyncio.gather(*(connection.get("/healthz") for connection in more))
        opened += more
        held = [[it for it in opened if it.own_port in ports] for ports in client_ports(server)]
        if len(chosen := [it for some in held for it in some[: BOTS // len(held)]]) == BOTS:
            return chosen
    raise BenchmarkError("a web worker accepts no connections")
