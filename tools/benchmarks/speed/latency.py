"""Measures a move's latency at half of full load, and how soon an idle server's AI answers."""

import asyncio
import random
import selectors
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median
from time import perf_counter
from typing import NamedTuple

from tests.support.client import GUEST
from tests.support.processes import Server
from tools.benchmarks.speed import load, store
from tools.benchmarks.speed.connection import Connection, connected
from tools.benchmarks.speed.drivers import TABLES, Tally, running, until
from tools.benchmarks.speed.paired_timing import timed
from tools.benchmarks.speed.plan import Plan
from tools.benchmarks.speed.report import Findings, Row, markdown, ms, percentile
from tools.benchmarks.speed.server import serving
from tools.benchmarks.speed.table import DEEP_SEA, Table

MAX_TAIL_RATIO = 5
MAX_ANSWER_RATIO = 10
PAUSE_SECONDS = 3
# The time for the requests of the full load to drain.
DRAIN_SECONDS = 1


class HalfLoad(NamedTuple):
    full_rate: float
    latencies: list[float]
    seconds: float


class Answers(NamedTuple):
    moves: list[float]
    """The latencies of the moves that gave the AI its turn."""
    answers: list[float]

    @property
    def ratio(self) -> float:
        return median(self.answers) / median(self.moves)


def run(plan: Plan) -> Findings:
    # epoll's timeouts are in whole milliseconds, and a late start would count as latency.
    loop = asyncio.SelectorEventLoop(selectors.SelectSelector())
    with serving() as server, asyncio.Runner(loop_factory=lambda: loop) as runner:
        half = runner.run(_half_load(server, plan))
    with serving() as server:
        answers = asyncio.run(_all_answers(server, plan))
    return Findings([judge_tail(half.latencies), judge_answers(answers)], _details(half, answers))


def judge_tail(latencies: list[float]) -> Row:
    tail, middle = percentile(latencies, 99), median(latencies)
    return Row(
        "99th-percentile move latency at half of full load",
        f"At most {MAX_TAIL_RATIO}x the median",
        f"{tail / middle:.1f}x: {ms(tail)} against {ms(middle)}",
        met=tail / middle <= MAX_TAIL_RATIO,
    )


def judge_answers(answers: dict[str, Answers]) -> Row:
    return Row(
        "From a move's reply to a `casual` AI's answer reaching the client, idle server",
        f"Median at most {MAX_ANSWER_RATIO}x a move's own latency",
        "; ".join(f"{found.ratio:.1f}x {when}" for when, found in answers.items()),
        met=all(found.ratio <= MAX_ANSWER_RATIO for found in answers.values()),
    )


class Arrivals:
    """Paces moves: unlimited at first, then as Poisson arrivals, whatever the server does."""

    def __init__(self) -> None:
        self._due: asyncio.Queue[float] = asyncio.Queue()
        self.paced = False
        self.latencies: list[float] = []

    async def make_next(self, move: Callable[[], Awaitable[None]]) -> None:
        """Times a move from when it was due, so a stall counts against every move it delays."""
        due = await self._due.get() if self.paced else None
        await move()
        if due is not None:
            self.latencies.append(perf_counter() - due)

    async def offer(self, rate: float, seconds: float) -> None:
        due = began = perf_counter()
        count = 0
        while (due := due + random.expovariate(rate)) < began + seconds:
            await asyncio.sleep(due - perf_counter())
            self._due.put_nowait(due)
            count += 1
        await until(lambda: len(self.latencies) == count)


async def _half_load(server: Server, plan: Plan) -> HalfLoad:
    tally, arrivals, seconds = Tally(), Arrivals(), 2 * plan.seconds

    async def play() -> None:
        async with connected(server.port) as connection:
            while True:
                table = await Table.create(connection)
                while not table.finished:
                    await arrivals.make_next(partial(table.move, connection))
                    tally.moves += 1
                    await table.await_scoring(connection)
                tally.finish(table.moves)

    async with running(play() for _ in range(TABLES)):
        await load.warm_up(tally, TABLES)
        full_rate = (await load.measure(server, tally, plan.seconds)).moves_per_second
        arrivals.paced = True
        await asyncio.sleep(DRAIN_SECONDS)
        await arrivals.offer(full_rate / 2, seconds)
    return HalfLoad(full_rate, arrivals.latencies, seconds)


async def _all_answers(server: Server, plan: Plan) -> dict[str, Answers]:
    async def last_job() -> None:
        store.await_last_job(server)

    pause = partial(asyncio.sleep, PAUSE_SECONDS)
    async with connected(server.port) as connection:
        return {
            "back to back": await time_answers(connection, plan.samples),
            f"after {PAUSE_SECONDS} s": await time_answers(connection, plan.paused_answers, pause),
            "with no job running": await time_answers(connection, plan.cold_answers, last_job),
        }


async def time_answers(
    connection: Connection,
    count: int,
    pause: Callable[[], Awaitable[None]] | None = None,
    level: str = "casual",
) -> Answers:
    """Times an AI's answers, each by a long poll sent as soon as the move's reply arrives."""
    terms = DEEP_SEA | {"seats": [GUEST, {"kind": "ai", "level": level}]}
    found, table = Answers([], []), await Table.create(connection, terms)
    while len(found.answers) < count:
        if table.finished:
            table = await Table.create(connection, terms)
        elif table.match["turn"] != 0:
            await table.await_next_entry(connection)
        elif (
            table.match["state"]["phase"] != "search" or table.match["state"]["divers"][1]["aboard"]
        ):
            await table.move(connection)
        else:
            if pause:
                await pause()
            own = await timed(table.move(connection))
            # The AI is not to move if the move has ended the dive.
            if table.match["turn"] == 1:
                found.answers.append(await timed(table.await_next_entry(connection)))
                found.moves.append(own)
    return found


def _details(half: HalfLoad, answers: dict[str, Answers]) -> list[str]:
    points = ", ".join(f"p{it:g} {ms(percentile(half.latencies, it))}" for it in (50, 90, 99, 99.9))
    rows = [
        (
            when.capitalize(),
            len(it.moves),
            ms(median(it.moves)),
            ms(median(it.answers)),
            ms(max(it.answers)),
        )
        for when, it in answers.items()
    ]
    return [
        f"Full load is {half.full_rate:,.0f} moves a second. {len(half.latencies):,} moves at "
        f"{len(half.latencies) / half.seconds:,.0f} a second took: {points}.",
        markdown(["AI's answers", "Samples", "Move, median", "Answer, median", "Slowest"], rows),
    ]
